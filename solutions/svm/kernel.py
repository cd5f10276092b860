import math

import numpy as np
from scipy.spatial.distance import cdist

from nearmark import Function

from . import hints
from .helpers import similarities, squared_distances
from .inputs import SHAPES, two_matrices, whole_numbers

kernel = Function(
    "rbf_kernel",
    points=4,
    objectives=["O8"],
    public=[
        ([[0, 0], [1, 2]], [[0, 0], [2, 0], [2, 1]], 0.3),
        ([[1.0, 0.5, -1.0]], [[1.5, 0.5, -0.5], [0.5, 1.0, -1.25]], 2),
        ([[0.0, 1.0], [3.0, 2.0]], [[1.0, 1.5], [0.0, 4.0]], 0.1),
    ],
    forbid=["sklearn"],
)


@kernel.hidden("matrices of other shapes")
def shapes(rng):
    for shape in SHAPES:
        yield two_matrices(rng, shape)


@kernel.hidden("whole, small and large values")
def scales(rng):
    yield whole_numbers(rng)
    for scale in (0.05, 2000):
        yield two_matrices(rng, (3, 6, 4), scale)


@kernel.hidden("identical rows, and rows far apart")
def extremes(rng):
    A, _, gamma = two_matrices(rng, (12, 1, 5))
    yield A, rng.permutation(A), gamma
    yield A[:4], np.vstack([A[:3], A[:2] + 100]), gamma


@kernel.reference
def rbf_kernel(A, B, gamma):
    differences = A[:, None, :] - B[None, :, :]
    return np.exp(-gamma * np.sum(differences**2, axis=2))


@kernel.also_right
def nested_lists(A, B, gamma):
    return [[math.exp(-gamma * math.dist(a, b) ** 2) for b in B] for a in A]


@kernel.also_right
def expanded_square(A, B, gamma):
    return np.exp(-gamma * ((A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T))


@kernel.also_right
def with_scipy(A, B, gamma):
    return np.e ** (-gamma * cdist(A, B, "sqeuclidean"))


@kernel.mistake(hints.NOT_SQUARED)
def not_squared(A, B, gamma):
    return np.exp(-gamma * np.sqrt(squared_distances(A, B)))


@kernel.mistake(hints.SIGMA_FORM)
def gamma_as_sigma(A, B, gamma):
    return similarities(A, B, 1 / (2 * gamma**2))


@kernel.mistake(hints.SIGMA_FORM)
def gamma_as_variance(A, B, gamma):
    return similarities(A, B, 1 / (2 * gamma))


@kernel.mistake(hints.SIGMA_FORM)
def divided_by_gamma(A, B, gamma):
    return similarities(A, B, 1 / gamma)


@kernel.mistake("Your exponent is half of what it should be. Is there a 2 below the line here?")
def halved(A, B, gamma):
    return similarities(A, B, gamma / 2)


@kernel.mistake(hints.SIGN_LOST)
def positive_exponent(A, B, gamma):
    return similarities(A, B, -gamma)


@kernel.mistake(hints.NO_EXPONENTIAL)
def exponent_only(A, B, gamma):
    return -gamma * squared_distances(A, B)


@kernel.mistake(hints.GAMMA_SQUARED)
def gamma_squared(A, B, gamma):
    return similarities(A, B, gamma**2)


@kernel.mistake(hints.MANHATTAN)
def manhattan(A, B, gamma):
    return np.exp(-gamma * np.abs(A[:, None] - B).sum(axis=2) ** 2)


@kernel.mistake("Your result is the same for every gamma. Where does it come in?")
def gamma_ignored(A, B, gamma):
    return similarities(A, B, 1)


@kernel.mistake("The distance is squared twice. Is a sum of squared differences d, or d squared?")
def squared_twice(A, B, gamma):
    return np.exp(-gamma * squared_distances(A, B) ** 2)


@kernel.mistake("Rows and columns have changed places. Which matrix should give the rows?")
def transposed(A, B, gamma):
    return similarities(B, A, gamma)


@kernel.mistake("Row i of A meets only row i of B. It needs to meet every row of B.")
def rows_paired_off(A, B, gamma):
    return [math.exp(-gamma * math.dist(a, b) ** 2) for a, b in zip(A, B, strict=False)]


@kernel.mistake(
    "You get a kernel value for each feature, and add those. Where does the sum belong?"
)
def summed_last(A, B, gamma):
    return np.exp(-gamma * (A[:, None] - B) ** 2).sum(axis=2)


@kernel.mistake(
    "With whole-number inputs, your values lose their decimals. What can your result array hold?"
)
def result_takes_the_type_of_a(A, B, gamma):
    return similarities(A, B, gamma).astype(A.dtype)
