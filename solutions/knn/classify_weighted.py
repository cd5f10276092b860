from collections import Counter, defaultdict

import numpy as np

from nearmark import Function

from . import hints
from .helpers import nearest
from .inputs import ODD_NUMBERS, WORDS, add_sizes_and_extremes, problem, tally

LINE = [[0], [4], [5], [6], [20]]

weighted = Function(
    "knn_classify_weighted",
    points=5,
    objectives=["O3"],
    public=[
        (LINE, [1, 0, 0, 2, 2], [[1], [1.7], [8], [14]], 3),
        (LINE, [1, 0, 0, 2, 2], [[6], [0]], 3),
        ([[0, 0], [3, 4], [4, 4]], ["eel", "horse", "horse"], [[1, 0]], 3),
    ],
    forbid=["sklearn.neighbors"],
)


def weights_matter(labels, distances):
    """A clear winner, which either a plain vote or the nearest neighbour alone would miss."""
    winner, ratio = tally(labels, 1 / np.maximum(distances, 1e-12))
    plain_winner, plain_ratio = tally(labels, np.ones(len(labels)))
    overturned = plain_ratio < 1 and plain_winner != winner
    return ratio < 0.98 and (overturned or (labels[0] != winner and ratio > 0.8))


add_sizes_and_extremes(weighted, range(3), weights_matter)


@weighted.hidden("labels that are strings, negative or large")
def other_labels(rng):
    for values in (WORDS[:4], ODD_NUMBERS, WORDS[3:]):
        yield problem(rng, (20, 3), 5, values, weights_matter)


@weighted.hidden("a query that is identical to a training row")
def exact_matches(rng):
    for k, scale in ((5, 1.5), (7, 6)):
        yield problem(rng, (20, 3), k, range(3), weights_matter, queries=6, exact=3, scale=scale)


def vote(X_train, y_train, X_query, k, weigh):
    """A weighted vote for each query, where `weigh(distance)` is one neighbour's weight."""
    predictions = []
    for query in X_query:
        totals = defaultdict(float)
        for distance, row in zip(*nearest(X_train, query, k), strict=True):
            totals[y_train[row]] += weigh(float(distance))
        predictions.append(max(totals, key=totals.get))
    return predictions


@weighted.reference
def knn_classify_weighted(X_train, y_train, X_query, k):
    predictions = []
    for query in X_query:
        distances, rows = nearest(X_train, query, k)
        if distances[0] == 0:
            predictions.append(y_train[rows[0]])
            continue
        totals = Counter()
        for distance, label in zip(distances, y_train[rows], strict=True):
            totals[label] += 1 / distance
        predictions.append(totals.most_common(1)[0][0])
    return np.array(predictions)


@weighted.also_right
def with_epsilon(X_train, y_train, X_query, k):
    return vote(X_train, y_train, X_query, k, lambda distance: 1 / (distance + 1e-5))


@weighted.also_right
def with_infinite_weight(X_train, y_train, X_query, k):
    classes, codes = np.unique(y_train, return_inverse=True)
    found = [find_neighbours(X_train, query, k) for query in X_query]  # noqa: F821
    return classes[[np.bincount(codes[rows], 1 / distances).argmax() for distances, rows in found]]


@weighted.mistake(hints.WEIGHTS_UNUSED)
def weights_not_used(X_train, y_train, X_query, k):
    return vote(X_train, y_train, X_query, k, lambda distance: 1)


@weighted.mistake(hints.WEIGHTS_UNUSED)
def weights_not_used_but_match_decides(X_train, y_train, X_query, k):
    return vote(X_train, y_train, X_query, k, lambda distance: 1 if distance else np.inf)


@weighted.mistake(hints.WEIGHT_IS_DISTANCE)
def weight_is_distance(X_train, y_train, X_query, k):
    return vote(X_train, y_train, X_query, k, lambda distance: distance or np.inf)


@weighted.mistake(hints.SQUARED_WEIGHTS)
def inverse_square(X_train, y_train, X_query, k):
    return vote(X_train, y_train, X_query, k, lambda distance: 1 / (distance**2 + 1e-12))


@weighted.mistake(hints.ZERO_DISTANCE)
def zero_distance_unhandled(X_train, y_train, X_query, k):
    return vote(X_train, y_train, X_query, k, lambda distance: 1 / distance)


@weighted.mistake(hints.MATCH_THROWN_AWAY)
def exact_match_skipped(X_train, y_train, X_query, k):
    return vote(X_train, y_train, X_query, k, lambda distance: 1 / distance if distance else 0)


@weighted.mistake(
    "A label's weights are not being added up, so that one neighbour speaks for it. Does each new "
    "weight join the label's total, or replace it?"
)
def weights_overwritten(X_train, y_train, X_query, k):
    predictions = []
    for query in X_query:
        distances, rows = nearest(X_train, query, k)
        totals = dict(zip(y_train[rows], 1 / distances, strict=True))
        predictions.append(max(totals, key=totals.get))
    return predictions


@weighted.mistake(hints.SMALL_INTEGER_LABELS)
def bincount(X_train, y_train, X_query, k):
    found = [nearest(X_train, query, k) for query in X_query]
    return [np.bincount(y_train[rows], 1 / distances).argmax() for distances, rows in found]


@weighted.mistake(
    "Each query inherits the votes of the one before. Where do your totals start afresh?"
)
def totals_never_reset(X_train, y_train, X_query, k):
    predictions, totals = [], Counter()
    for query in X_query:
        distances, rows = nearest(X_train, query, k)
        for distance, label in zip(distances, y_train[rows], strict=True):
            totals[label] += 1 / distance if distances[0] else 0
        predictions.append(totals.most_common(1)[0][0] if distances[0] else y_train[rows[0]])
    return predictions
