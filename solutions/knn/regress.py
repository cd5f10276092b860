import statistics

import numpy as np

from nearmark import Function

from . import hints
from .helpers import nearest
from .inputs import AMOUNTS, add_sizes_and_extremes, problem

regress = Function(
    "knn_regress",
    points=5,
    objectives=["O3"],
    public=[
        ([[0], [1], [3], [7], [8]], [10, 12, 21, 40, 46], [[0.4], [7]], 3),
        ([[0, 0], [4, 4], [5, 3]], [1.5, -2.25, 6], [[1, 0]], 3),
    ],
    forbid=["sklearn.neighbors"],
)
add_sizes_and_extremes(regress, AMOUNTS)


@regress.hidden("whole-number, tiny and huge values")
def other_values(rng):
    for values in (range(60), AMOUNTS / 1000, AMOUNTS * 1e5):
        yield problem(rng, (20, 3), 6, values)


@regress.hidden("a query that is identical to a training row")
def exact_matches(rng):
    for k in (3, 4):
        yield problem(rng, (15, 2), k, AMOUNTS, exact=2)


def neighbour_values(X_train, y_train, X_query, k):
    return np.array([y_train[nearest(X_train, query, k)[1]] for query in X_query])


@regress.reference
def knn_regress(X_train, y_train, X_query, k):
    predictions = []
    for query in X_query:
        _, rows = nearest(X_train, query, k)
        predictions.append(y_train[rows].mean())
    return np.array(predictions)


@regress.also_right
def with_the_helper(X_train, y_train, X_query, k):
    found = [find_neighbours(X_train, query, k)[1] for query in X_query]  # noqa: F821
    return [statistics.fmean(y_train[rows]) for rows in found]


@regress.also_right
def as_a_column(X_train, y_train, X_query, k):
    distances = np.linalg.norm(X_query[:, None] - X_train, axis=2)
    return y_train[np.argpartition(distances, k - 1)[:, :k]].sum(axis=1, keepdims=True) / k


@regress.mistake(hints.ROUNDED)
def rounded(X_train, y_train, X_query, k):
    return neighbour_values(X_train, y_train, X_query, k).mean(axis=1).round()


@regress.mistake(hints.ROUNDED)
def rounded_to_cents(X_train, y_train, X_query, k):
    return neighbour_values(X_train, y_train, X_query, k).mean(axis=1).round(2)


@regress.mistake(hints.ROUNDED)
def stored_in_the_type_of_y(X_train, y_train, X_query, k):
    return neighbour_values(X_train, y_train, X_query, k).mean(axis=1).astype(y_train.dtype)


@regress.mistake("This is the total of the neighbours' values. One step is left.")
def never_divided(X_train, y_train, X_query, k):
    return neighbour_values(X_train, y_train, X_query, k).sum(axis=1)


@regress.mistake("This is the median: a fair aggregation, but not the one that was asked for.")
def median(X_train, y_train, X_query, k):
    return np.median(neighbour_values(X_train, y_train, X_query, k), axis=1)


@regress.mistake("This is the mean of the neighbours' row indices. Where are their values?")
def mean_of_indices(X_train, y_train, X_query, k):
    return [nearest(X_train, query, k)[1].mean() for query in X_query]


@regress.mistake("All the queries are averaged into one number. Each needs its own mean.")
def one_mean_for_all(X_train, y_train, X_query, k):
    return neighbour_values(X_train, y_train, X_query, k).mean()


@regress.mistake(
    "An exact match decides alone only with distance weights. Here, all k count equally."
)
def match_decides(X_train, y_train, X_query, k):
    found = [nearest(X_train, query, k) for query in X_query]
    return [y_train[rows if distances[0] else rows[:1]].mean() for distances, rows in found]


@regress.mistake(hints.FIRST_QUERY_ONLY)
def returns_in_the_loop(X_train, y_train, X_query, k):
    return [neighbour_values(X_train, y_train, X_query, k)[0].mean()]
