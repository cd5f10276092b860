"""The search that the answers share. Students are given `find_neighbours` for the same job."""

import numpy as np


def nearest(X_train, query, k):
    """The distances and row indices of the k nearest rows, nearest first."""
    distances = np.linalg.norm(X_train - query, axis=1)
    rows = np.argsort(distances)[:k]
    return distances[rows], rows
