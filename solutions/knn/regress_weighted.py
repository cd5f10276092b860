import numpy as np

from nearmark import Function, Tolerance

from . import hints
from .helpers import nearest
from .inputs import AMOUNTS, add_sizes_and_extremes, problem

LINE, VALUES = [[0], [2], [5], [9], [14]], [10, 12, 21, 25, 16]

weighted = Function(
    "knn_regress_weighted",
    points=5,
    objectives=["O3"],
    public=[
        (LINE, VALUES, [[1.2], [10]], 3),
        (LINE, VALUES, [[5], [3]], 2),
        ([[0, 0], [4, 4], [5, 3]], [1.5, -2.25, 6], [[1, 0]], 3),
    ],
    tolerance=Tolerance(absolute=5e-4),  # room for an epsilon of up to 1e-5 in 1/d
    forbid=["sklearn.neighbors"],
)
add_sizes_and_extremes(weighted, AMOUNTS)


@weighted.hidden("whole-number and tiny values")
def other_values(rng):
    for values in (range(30), AMOUNTS / 100):
        yield problem(rng, (20, 3), 6, values)


# With that epsilon, the other neighbours of an exact match keep a sliver of the weight.
@weighted.hidden("a query that is identical to a training row", tolerance=Tolerance(absolute=5e-3))
def exact_matches(rng):
    for k in (1, 3, 6):
        yield problem(rng, (15, 2), k, AMOUNTS, queries=4, exact=2)


def predict(X_train, y_train, X_query, k, combine):
    """`combine(values, distances)` for each query, unless an exact match decides."""
    found = [nearest(X_train, query, k) for query in X_query]
    return [combine(y_train[rows], d) if d[0] else y_train[rows[0]] for d, rows in found]


@weighted.reference
def knn_regress_weighted(X_train, y_train, X_query, k):
    predictions = []
    for query in X_query:
        distances, rows = nearest(X_train, query, k)
        if distances[0] == 0:
            predictions.append(y_train[rows[0]])
        else:
            weights = 1 / distances
            predictions.append(np.sum(weights * y_train[rows]) / np.sum(weights))
    return np.array(predictions)


@weighted.also_right
def with_epsilon(X_train, y_train, X_query, k):
    found = [find_neighbours(X_train, query, k) for query in X_query]  # noqa: F821
    return [np.average(y_train[rows], weights=1 / (distances + 1e-5)) for distances, rows in found]


@weighted.also_right
def all_at_once(X_train, y_train, X_query, k):
    distances = np.linalg.norm(X_query[:, None] - X_train, axis=2)
    weights = (distances.argsort().argsort() < k) / np.maximum(distances, 1e-12)
    return weights @ y_train / weights.sum(axis=1)


@weighted.mistake(hints.ZERO_DISTANCE)
def zero_distance_unhandled(X_train, y_train, X_query, k):
    found = [nearest(X_train, query, k) for query in X_query]
    return [np.sum(y_train[rows] / d) / np.sum(1 / d) for d, rows in found]


@weighted.mistake(hints.MATCH_THROWN_AWAY)
def exact_match_skipped(X_train, y_train, X_query, k):
    found = [nearest(X_train, query, k) for query in X_query]
    return [np.sum(y_train[rows][d > 0] / d[d > 0]) / np.sum(1 / d[d > 0]) for d, rows in found]


@weighted.mistake(hints.WEIGHTS_UNUSED)
def weights_not_used(X_train, y_train, X_query, k):
    return [y_train[nearest(X_train, query, k)[1]].mean() for query in X_query]


@weighted.mistake(hints.WEIGHTS_UNUSED)
def weights_not_used_but_match_decides(X_train, y_train, X_query, k):
    return predict(X_train, y_train, X_query, k, lambda y, d: y.mean())


@weighted.mistake(hints.DIVIDED_BY_K)
def divided_by_k(X_train, y_train, X_query, k):
    return predict(X_train, y_train, X_query, k, lambda y, d: np.mean(y / d))


@weighted.mistake(hints.NOT_NORMALISED)
def never_divided(X_train, y_train, X_query, k):
    return predict(X_train, y_train, X_query, k, lambda y, d: np.sum(y / d))


@weighted.mistake(hints.WEIGHT_IS_DISTANCE)
def weight_is_distance(X_train, y_train, X_query, k):
    return predict(X_train, y_train, X_query, k, lambda y, d: np.average(y, weights=d))


@weighted.mistake(hints.SQUARED_WEIGHTS)
def inverse_square(X_train, y_train, X_query, k):
    return predict(X_train, y_train, X_query, k, lambda y, d: np.average(y, weights=d**-2))


@weighted.mistake(hints.ROUNDED)
def rounded(X_train, y_train, X_query, k):
    return np.round(
        predict(X_train, y_train, X_query, k, lambda y, d: np.average(y, weights=1 / d))
    )


@weighted.mistake("An exact match ends your whole function. It should settle that one query only.")
def returns_at_a_match(X_train, y_train, X_query, k):
    found = [nearest(X_train, query, k) for query in X_query]
    for distances, rows in found:
        if distances[0] == 0:
            return y_train[rows[0]]
    return [np.average(y_train[rows], weights=1 / distances) for distances, rows in found]
