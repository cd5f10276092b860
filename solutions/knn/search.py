import heapq
import math

import numpy as np

from nearmark import Function

from . import hints
from .inputs import table

ROWS = [[9, 9], [0, 5], [3, 3], [1, 0], [-7, 2], [2, 7]]

search = Function(
    "nearest_neighbours",
    points=5,
    objectives=["O3"],
    public=[
        (ROWS, [0, 0], 3),
        (ROWS, [2, 7], 2),
        ([[5, 1, 0], [0, 1, 9], [2, 2, 2]], [1, 1, 7], 3),
    ],
    forbid=["sklearn.neighbors", "scipy.spatial"],
)


def untied(rng, shape, k, scale=5.0, exact=False):
    while True:
        X = table(rng, *shape, scale)
        query = X[rng.integers(len(X))] + (0 if exact else table(rng, 1, shape[1], scale / 2)[0])
        if np.diff(np.sort(np.linalg.norm(X - query, axis=1))[: k + 1]).min() > scale / 500:
            return X, query.round(3), k


@search.hidden("data of other sizes, widths and scales")
def sizes(rng):
    for shape, k, scale in (
        ((30, 2), 6, 5),
        ((60, 9), 12, 0.2),
        ((25, 1), 4, 900),
        ((300, 3), 20, 5),
    ):
        yield untied(rng, shape, k, scale)


@search.hidden("k = 1 and k = n")
def extremes(rng):
    for rows, k in ((20, 1), (11, 1), (9, 9), (2, 2)):
        yield untied(rng, (rows, 3), k)


@search.hidden("a query that is also a training row")
def exact_match(rng):
    for k in (3, 5):
        yield untied(rng, (15, 4), k, exact=True)


def in_order_of_distance(rows, X_train, query, k):
    if len(set(rows)) != k or not set(rows) <= set(range(len(X_train))):
        return False
    distances = np.linalg.norm(X_train - query, axis=1)
    return np.allclose(distances[np.array(rows, dtype=int)], np.sort(distances)[:k])


@search.hidden("rows at equal distances", accept=in_order_of_distance)
def ties(rng):
    for k in (5, 8):
        yield rng.integers(-2, 3, (20, 2)), rng.integers(-1, 2, 2), k


def distances_to(X_train, query):
    return np.linalg.norm(X_train - query, axis=1)


@search.reference
def nearest_neighbours(X_train, query, k):
    distances = np.sqrt(np.sum((X_train - query) ** 2, axis=1))
    return np.argsort(distances)[:k]


@search.also_right
def with_a_heap(X_train, query, k):
    last_first = reversed(range(len(X_train)))
    return heapq.nsmallest(k, last_first, key=lambda row: math.dist(X_train[row], query))


@search.also_right
def by_squared_distance(X_train, query, k):
    pairs = sorted((sum((row - query) ** 2), i) for i, row in enumerate(X_train))
    return tuple(i for _, i in pairs[:k])


@search.mistake("These are the farthest rows. At which end of a sorted array are the small values?")
def farthest(X_train, query, k):
    return np.argsort(distances_to(X_train, query))[-k:]


@search.mistake("These are the farthest rows. At which end of a sorted array are the small values?")
def sorted_descending(X_train, query, k):
    return np.argsort(-distances_to(X_train, query))[:k]


@search.mistake(hints.NOT_NEAREST)
def cut_before_sorting(X_train, query, k):
    return np.argsort(distances_to(X_train, query)[:k])


@search.mistake("These are the k smallest distances. The question asks which rows have them.")
def distances_returned(X_train, query, k):
    return np.sort(distances_to(X_train, query))[:k]


@search.mistake("These are the neighbours' features. The question asks for their row indices.")
def rows_returned(X_train, query, k):
    return X_train[np.argsort(distances_to(X_train, query))[:k]]


@search.mistake("You have the right rows, but not nearest first.")
def in_row_order(X_train, query, k):
    return np.sort(np.argsort(distances_to(X_train, query))[:k])


@search.mistake(
    "The very nearest row is skipped. It counts, even when it is identical to the query."
)
def nearest_skipped(X_train, query, k):
    return np.argsort(distances_to(X_train, query))[1 : k + 1]


@search.mistake(hints.FAILS_AT_ALL_ROWS)
def partition_at_k(X_train, query, k):
    distances = distances_to(X_train, query)
    rows = np.argpartition(distances, k)[:k]
    return rows[np.argsort(distances[rows])]


@search.mistake("These are nearest by Manhattan distance. This notebook uses Euclidean distance.")
def manhattan(X_train, query, k):
    return np.argsort(np.abs(X_train - query).sum(axis=1))[:k]


@search.mistake(
    "When two rows are equally far away, you return one of them twice. Looking a distance up with "
    "`.index` always finds the first."
)
def looked_up_by_distance(X_train, query, k):
    distances = list(distances_to(X_train, query))
    return [distances.index(distance) for distance in sorted(distances)[:k]]


@search.mistake(
    "All the rows are summed into a single distance. Along which axis should the sum run?"
)
def no_axis(X_train, query, k):
    return np.argsort(np.linalg.norm(X_train - query))[:k]
