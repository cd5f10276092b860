import statistics
from collections import Counter

import numpy as np
import pandas as pd

from nearmark import Function

from . import hints
from .helpers import nearest
from .inputs import ODD_NUMBERS, WORDS, add_sizes_and_extremes, problem, tally

LINE = [[0], [1], [2], [6], [7], [9], [10]]

classify = Function(
    "knn_classify",
    points=5,
    objectives=["O3"],
    public=[
        (LINE, [2, 0, 0, 2, 1, 1, 2], [[0.2], [7.2], [9.8]], 3),
        ([[0, 0], [1, 1], [5, 5], [6, 4]], ["cat", "cat", "eel", "horse"], [[7, 4], [0, 1]], 1),
        ([[0, 0], [4, 4], [5, 3]], [0, 1, 1], [[1, 0]], 3),
        (LINE, [2, 0, 0, 2, 1, 1, 1], [[0.2], [9.8]], 7),
    ],
    forbid=["sklearn.neighbors"],
)


def clear_vote(labels, distances):
    """A single winner, though not a unanimous one."""
    return 0 < tally(labels, np.ones(len(labels)))[1] < 1


add_sizes_and_extremes(classify, range(4), clear_vote)


@classify.hidden("labels that are strings, negative or large")
def other_labels(rng):
    for values in (WORDS, ODD_NUMBERS, WORDS[:2]):
        yield problem(rng, (20, 3), 5, values, clear_vote)


def each_among_the_winners(predictions, X_train, y_train, X_query, k):
    votes = [Counter(y_train[nearest(X_train, query, k)[1]]) for query in X_query]
    return all(v[label] == max(v.values()) for v, label in zip(votes, predictions, strict=True))


@classify.hidden("tied votes", accept=each_among_the_winners)
def ties(rng):
    def tied_with_a_loser(labels, distances):
        counts = sorted(Counter(labels).values())
        return len(counts) > 2 and counts[0] < counts[-2] == counts[-1]

    for k in (5, 7):
        yield problem(rng, (20, 2), k, range(4), tied_with_a_loser, queries=6, exact=1)


def neighbour_labels(X_train, y_train, X_query, k):
    return [y_train[nearest(X_train, query, k)[1]] for query in X_query]


def commonest(labels):
    return Counter(labels).most_common(1)[0][0]


@classify.reference
def knn_classify(X_train, y_train, X_query, k):
    predictions = []
    for query in X_query:
        _, rows = nearest(X_train, query, k)
        predictions.append(Counter(y_train[rows]).most_common(1)[0][0])
    return np.array(predictions)


@classify.also_right
def smallest_label_wins_ties(X_train, y_train, X_query, k):
    predictions = []
    for query in X_query:
        _, rows = find_neighbours(X_train, query, k)  # noqa: F821 (the notebook defines it)
        labels, counts = np.unique(y_train[rows], return_counts=True)
        predictions.append(labels[counts.argmax()])
    return predictions


@classify.also_right
def all_at_once(X_train, y_train, X_query, k):
    squared = ((X_query[:, None] - X_train) ** 2).sum(axis=2)
    votes = y_train[squared.argsort(axis=1)[:, :k]]
    return pd.Series([statistics.multimode(row)[-1] for row in votes])


@classify.mistake(
    "You return the largest label among the neighbours. `max` of a list or a Counter compares the "
    "labels themselves, not how often they occur."
)
def largest_label(X_train, y_train, X_query, k):
    return [max(Counter(labels)) for labels in neighbour_labels(X_train, y_train, X_query, k)]


@classify.mistake(hints.SMALL_INTEGER_LABELS)
def bincount(X_train, y_train, X_query, k):
    votes = neighbour_labels(X_train, y_train, X_query, k)
    return [np.bincount(labels).argmax() for labels in votes]


@classify.mistake(hints.SMALL_INTEGER_LABELS)
def array_of_zeros(X_train, y_train, X_query, k):
    predictions = np.zeros(len(X_query))
    for i, labels in enumerate(neighbour_labels(X_train, y_train, X_query, k)):
        predictions[i] = commonest(labels)
    return predictions


@classify.mistake(
    "Your labels are cut to one letter. An array made with `dtype=str` holds no more."
)
def one_letter_array(X_train, y_train, X_query, k):
    predictions = np.empty(len(X_query), dtype=y_train.dtype.type)
    predictions[:] = [commonest(row) for row in neighbour_labels(X_train, y_train, X_query, k)]
    return predictions


@classify.mistake("This is the winner's position among the distinct labels. Which label is there?")
def position_of_winner(X_train, y_train, X_query, k):
    votes = neighbour_labels(X_train, y_train, X_query, k)
    return [np.unique(labels, return_counts=True)[1].argmax() for labels in votes]


@classify.mistake("Only the single nearest neighbour has a say. Where does k come in?")
def k_ignored(X_train, y_train, X_query, k):
    return [labels[0] for labels in neighbour_labels(X_train, y_train, X_query, k)]


@classify.mistake(hints.NOT_NEAREST)
def first_rows_vote(X_train, y_train, X_query, k):
    return [commonest(y_train[nearest(X_train[:k], query, k)[1]]) for query in X_query]


@classify.mistake(hints.FAILS_AT_ALL_ROWS)
def partition_at_k(X_train, y_train, X_query, k):
    distances = np.linalg.norm(X_query[:, None] - X_train, axis=2)
    return [commonest(y_train[rows[:k]]) for rows in np.argpartition(distances, k, axis=1)]


@classify.mistake(hints.FAILS_AT_ONE_QUERY)
def squeezed(X_train, y_train, X_query, k):
    return np.squeeze([commonest(row) for row in neighbour_labels(X_train, y_train, X_query, k)])


@classify.mistake(hints.FIRST_QUERY_ONLY)
def returns_in_the_loop(X_train, y_train, X_query, k):
    return [commonest(neighbour_labels(X_train, y_train, X_query, k)[0])]


@classify.mistake("Each prediction is a (label, count) pair. Look at what `most_common(1)` gives.")
def label_and_count(X_train, y_train, X_query, k):
    votes = neighbour_labels(X_train, y_train, X_query, k)
    return [Counter(labels).most_common(1)[0] for labels in votes]
