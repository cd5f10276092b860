import numpy as np


def squared_distances(A, B):
    return np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2)


def similarities(A, B, gamma):
    return np.exp(-gamma * squared_distances(A, B))
