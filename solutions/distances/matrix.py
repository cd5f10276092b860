import math

import numpy as np

from nearmark import Function, Tolerance

from .inputs import READY_MADE

THREE_ROWS = [[0.1, 0.7, 5.3], [2.3, 1.9, 0.6], [4.4, 8.1, 2.7]]

matrix = Function(
    "distance_matrix",
    points=4,
    objectives=["O2"],
    public=[
        ([[0, 0], [3, 4]], [[0, 0], [6, 8], [1, 1]]),
        ([[1, 2, 3]], [[1, 2, 5], [4, 6, 3]]),
        (THREE_ROWS, THREE_ROWS),
    ],
    tolerance=Tolerance(absolute=1e-4),  # the expanded-square formula is this rough near zero
    forbid=READY_MADE,
)


@matrix.hidden("matrices of other shapes")
def shapes(rng):
    for n, m, width in ((4, 7, 3), (6, 2, 9), (5, 5, 5), (1, 4, 2), (3, 1, 1), (1, 1, 4)):
        yield rng.normal(0, 5, (n, width)).round(2), rng.normal(2, 5, (m, width)).round(2)


@matrix.hidden("whole, small and large values")
def scales(rng):
    yield rng.integers(-9, 9, (5, 3)), rng.integers(-9, 9, (4, 3))
    for scale in (0.05, 3000):
        yield rng.normal(0, scale, (3, 4)).round(4), rng.normal(0, scale, (6, 4)).round(4)


@matrix.hidden("rows that appear in both matrices")
def identical_rows(rng):
    # Enough rows that rounding takes some expanded square below zero, however it is computed.
    rows = rng.uniform(-90, 90, (28, 6)).round(3)
    yield rows, rng.permutation(rows)


def squared_differences(A, B):
    return (A[:, None, :] - B[None, :, :]) ** 2


def expanded_squares(A, B):
    return (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T


@matrix.reference
def distance_matrix(A, B):
    differences = A[:, None, :] - B[None, :, :]
    return np.sqrt(np.sum(differences**2, axis=2))


@matrix.also_right
def nested_lists(A, B):
    return [[math.dist(a, b) for b in B] for a in A]


@matrix.also_right
def expanded_and_clipped(A, B):
    return np.sqrt(np.maximum(expanded_squares(A, B), 0))


@matrix.mistake("Rows and columns have changed places. Which matrix should give the rows?")
def transposed(A, B):
    return np.sqrt(squared_differences(B, A).sum(axis=2))


@matrix.mistake("These are the squares of the distances. Which step of the formula comes last?")
def no_root(A, B):
    return squared_differences(A, B).sum(axis=2)


@matrix.mistake(
    "For identical rows, rounding can leave your squared distance a hair below zero, and the root "
    "of that is NaN. What could you do just before taking the root?"
)
def expanded_unclipped(A, B):
    return np.sqrt(expanded_squares(A, B))


@matrix.mistake("The last column is left out. Here every column is a feature; none is a label.")
def last_column_skipped(A, B):
    return np.sqrt(squared_differences(A, B)[:, :, :-1].sum(axis=2))


@matrix.mistake("The sum runs over the wrong axis. Which axis holds the features?")
def wrong_axis(A, B):
    return np.sqrt(squared_differences(A, B).sum(axis=1))


@matrix.mistake("Row i of A meets only row i of B. It needs to meet every row of B.")
def rows_paired_off(A, B):
    return np.array([math.dist(a, b) for a, b in zip(A, B, strict=False)])


@matrix.mistake(
    "Your distances lose their decimals. What type of number can your result array hold?"
)
def integer_result(A, B):
    result = np.zeros((len(A), len(B)), dtype=int)
    result[:] = np.sqrt(squared_differences(A, B).sum(axis=2))
    return result


@matrix.mistake("These are Manhattan distances. The root belongs after the sum.")
def manhattan_instead(A, B):
    return np.sqrt(squared_differences(A, B)).sum(axis=2)
