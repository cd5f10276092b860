"""Hidden k-NN problems in which every query has one clear answer."""

from itertools import islice

import numpy as np

from .helpers import nearest

WORDS = ["oak", "elm", "sycamore", "ash", "horse chestnut"]
ODD_NUMBERS = [-1, 7, -40, 1003, 1004]
AMOUNTS = np.linspace(-12, 18, 997).round(3)


def table(rng, rows, width, scale=5.0):
    return (scale * (rng.normal(size=(rows, width)) + rng.normal(size=width))).round(3)


def any_neighbours(labels, distances):
    return True


def problem(rng, shape, k, values, suits=any_neighbours, *, queries=5, exact=0, scale=5.0):
    """`(X_train, y_train, X_query, k)`, where `exact` of the queries are copies of training rows.

    `y_train` is drawn from `values`. `suits(labels, distances)` picks queries that make a good case.
    """
    while True:
        X, y = table(rng, *shape, scale), rng.choice(values, shape[0])
        nearby = X[rng.integers(len(X), size=60)] + rng.normal(0, scale / 2, (60, shape[1]))
        copies = islice(_fair(X, X, y, k, suits), exact)
        others = islice(_fair(nearby.round(3), X, y, k, suits), queries - exact)
        if len(chosen := [*copies, *others]) == queries:
            return X, y, rng.permutation(chosen), k


def _fair(queries, X, y, k, suits):
    """Queries with no tie at the k-th distance, and no neighbour so near that an epsilon shows."""
    for query in queries:
        distances, rows = nearest(X, query, k + 1)
        clear = k == len(X) or distances[k] > 1.002 * distances[k - 1]
        if clear and distances[distances > 0].min() > 0.5 and suits(y[rows[:k]], distances[:k]):
            yield query


def tally(labels, weights):
    """The winner of a vote, and the ratio of the runner-up's total to the winner's."""
    totals = {label: weights[labels == label].sum() for label in np.unique(labels)}
    first, second = [*sorted(totals.values(), reverse=True), 0][:2]
    return max(totals, key=totals.get), second / first


def add_sizes_and_extremes(question, values, suits=any_neighbours):
    """The hidden groups that all four predictors have."""

    @question.hidden("data of other sizes, widths and scales")
    def sizes(rng):
        for shape, k, scale in (((18, 2), 3, 8), ((30, 5), 7, 2), ((14, 1), 4, 900)):
            yield problem(rng, shape, k, values, suits, scale=scale)

    @question.hidden("k = 1, k = n and a single query")
    def extremes(rng):
        yield problem(rng, (12, 2), 1, values)
        yield problem(rng, (9, 3), 9, values, suits, queries=3)
        yield problem(rng, (15, 4), 5, values, suits, queries=1)
