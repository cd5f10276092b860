"""Inputs for `cross_val_accuracy`, and the scores that they should get."""

import numpy as np
from scipy.spatial.distance import cdist


def paired(n, parts):
    return [(np.setdiff1d(np.arange(n), part), np.array(part)) for part in parts]


THREE_FOLDS = (
    {"n_neighbors": 1},
    np.array([[0], [1], [3], [7], [12], [20], [30]]),
    np.array([0, 0, 1, 1, 1, 0, 0]),
    paired(7, [[0, 3, 6], [1, 4], [2, 5]]),
)
TWO_FOLDS = (
    {"n_neighbors": 3},
    np.array([[0], [1], [2], [4], [5], [10], [11], [13], [15]]),
    np.array(["cat", "cat", "cat", "cat", "eel", "eel", "cat", "eel", "eel"]),
    paired(9, [[0, 2, 4, 6, 8], [1, 3, 5, 7]]),
)


def fold_accuracies(settings, X, y, folds):
    """Two-class k-NN with an odd k. It is in numpy because every verdict runs it."""
    distances = cdist(X, X, settings.get("metric", "euclidean"))
    scores = []
    for train, validation in folds:
        order = distances[np.ix_(validation, train)].argsort(axis=1)
        votes = y[train][order[:, : settings["n_neighbors"]]] == y[validation, None]
        scores.append(np.mean(votes.mean(axis=1) > 0.5))
    return np.array(scores)


def problem(rng, shape, n_folds, labels, **settings):
    """Shuffled folds, whose mean score is neither one fold's score nor what a default model gets."""
    n = shape[0]
    while True:
        X = rng.normal(size=shape)
        y = np.array(labels)[(X[:, 0] + rng.normal(size=n) > 0).astype(int)]
        X *= 10.0 ** rng.integers(-2, 4)
        folds = paired(n, np.array_split(rng.permutation(n), n_folds))
        scores = fold_accuracies(settings, X, y, folds)
        default = fold_accuracies({"n_neighbors": 5}, X, y, folds).mean()
        others = [*scores, default, np.median(scores), 0.5]
        if n % n_folds:
            others.append(np.average(scores, weights=[len(part) for _, part in folds]))
        if np.abs(np.subtract(others, scores.mean())).min() > 1e-3:
            return settings, X, y, folds
