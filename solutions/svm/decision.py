import math

import numpy as np
from sklearn.metrics import pairwise

from nearmark import Function

from . import hints
from .helpers import similarities, squared_distances
from .inputs import SHAPES, two_matrices, whole_numbers

decision = Function(
    "svm_decision",
    points=4,
    objectives=["O8"],
    public=[
        ([[0, 0], [2, 1]], [[0, 0], [2, 0], [1, 2]], [-2.0, 1.5, 0.5], 0.25, 0.3),
        ([[1.5]], [[0.0], [1.0], [2.5], [3.0]], [0.5, -3.0, 1.0, 1.5], -0.4, 0.7),
        ([[0.0, 1.0], [3.0, 2.0]], [[1.0, 1.5], [2.0, 4.0]], [0.8, -0.8], 0.1, 0.2),
    ],
    forbid=["sklearn.svm"],
)


def with_weights(rng, X, support_vectors, gamma, size=2):
    """The coefficients have mixed signs, in no order."""
    count = len(support_vectors)
    signs = rng.permutation(np.resize([-1, 1], count))
    dual_coef = (size * signs * rng.uniform(0.1, 1, count)).round(3)
    intercept = round(float(rng.choice([-1, 1]) * rng.uniform(0.2, 1.5)), 3)
    return X, support_vectors, dual_coef, intercept, gamma


@decision.hidden("other numbers of queries, support vectors and features")
def shapes(rng):
    for shape in (*SHAPES, (8, 40, 3)):
        yield with_weights(rng, *two_matrices(rng, shape))


@decision.hidden("whole, small and large values")
def scales(rng):
    yield with_weights(rng, *whole_numbers(rng))
    for scale, size in ((0.05, 0.1), (2000, 500)):
        yield with_weights(rng, *two_matrices(rng, (3, 6, 4), scale), size)


@decision.hidden("queries at a support vector, and far from them all")
def extremes(rng):
    X, support_vectors, gamma = two_matrices(rng, (2, 7, 3))
    yield with_weights(rng, np.vstack([support_vectors[:3], X, X + 100]), support_vectors, gamma)


@decision.reference
def svm_decision(X, support_vectors, dual_coef, intercept, gamma):
    return pairwise.rbf_kernel(X, support_vectors, gamma=gamma) @ dual_coef + intercept


@decision.also_right
def with_the_helper(X, support_vectors, dual_coef, intercept, gamma):
    K = kernel_matrix(X, support_vectors, gamma)  # noqa: F821 (the notebook defines it)
    return (K * dual_coef).sum(axis=1) + intercept


@decision.also_right
def term_by_term(X, support_vectors, dual_coef, intercept, gamma):
    terms = list(zip(dual_coef, support_vectors, strict=True))
    return [
        intercept + sum(a * math.exp(-gamma * math.dist(x, s) ** 2) for a, s in terms) for x in X
    ]


@decision.also_right
def as_a_column(X, support_vectors, dual_coef, intercept, gamma):
    return similarities(X, support_vectors, gamma) @ dual_coef.reshape(-1, 1) + intercept


@decision.mistake(hints.NO_INTERCEPT)
def no_intercept(X, support_vectors, dual_coef, intercept, gamma):
    return similarities(X, support_vectors, gamma) @ dual_coef


@decision.mistake(hints.INTERCEPT_SUBTRACTED)
def intercept_subtracted(X, support_vectors, dual_coef, intercept, gamma):
    return similarities(X, support_vectors, gamma) @ dual_coef - intercept


@decision.mistake(hints.INTERCEPT_REPEATED)
def intercept_repeated(X, support_vectors, dual_coef, intercept, gamma):
    return (similarities(X, support_vectors, gamma) * dual_coef + intercept).sum(axis=1)


@decision.mistake(hints.SIGNS_ONLY)
def equal_say(X, support_vectors, dual_coef, intercept, gamma):
    return similarities(X, support_vectors, gamma) @ np.sign(dual_coef) + intercept


@decision.mistake(hints.SIGNS_DROPPED)
def signs_dropped(X, support_vectors, dual_coef, intercept, gamma):
    return similarities(X, support_vectors, gamma) @ np.abs(dual_coef) + intercept


@decision.mistake(hints.AVERAGED)
def averaged(X, support_vectors, dual_coef, intercept, gamma):
    return (similarities(X, support_vectors, gamma) * dual_coef).mean(axis=1) + intercept


@decision.mistake(hints.PLAIN_VOTE)
def vote_of_three(X, support_vectors, dual_coef, intercept, gamma):
    return np.sign(dual_coef)[squared_distances(X, support_vectors).argsort()[:, :3]].sum(axis=1)


@decision.mistake("You return the predicted class. The question asks for the number behind it.")
def classes(X, support_vectors, dual_coef, intercept, gamma):
    return (similarities(X, support_vectors, gamma) @ dual_coef + intercept > 0).astype(int)


@decision.mistake("You return the predicted class. The question asks for the number behind it.")
def signs(X, support_vectors, dual_coef, intercept, gamma):
    return np.sign(similarities(X, support_vectors, gamma) @ dual_coef + intercept)


@decision.mistake("Your result is the same for every gamma. Is it passed on to the kernel?")
def default_gamma(X, support_vectors, dual_coef, intercept, gamma):
    return pairwise.rbf_kernel(X, support_vectors) @ dual_coef + intercept


@decision.mistake(
    "You weight the distances themselves. Should a far support vector count for more?"
)
def distances_for_similarities(X, support_vectors, dual_coef, intercept, gamma):
    return np.sqrt(squared_distances(X, support_vectors)) @ dual_coef + intercept


@decision.mistake(
    "You sum over the queries. Which axis of the kernel matrix holds the support vectors?"
)
def wrong_axis(X, support_vectors, dual_coef, intercept, gamma):
    return (similarities(X, support_vectors, gamma) * dual_coef).sum(axis=0) + intercept


@decision.mistake("All the queries are added into one number. Each needs a sum of its own.")
def one_total(X, support_vectors, dual_coef, intercept, gamma):
    return np.sum(similarities(X, support_vectors, gamma) * dual_coef) + intercept


@decision.mistake("Each query still has a term for each support vector. What happens to the terms?")
def never_summed(X, support_vectors, dual_coef, intercept, gamma):
    return similarities(X, support_vectors, gamma) * dual_coef + intercept


@decision.mistake(
    "Every support vector gets the first coefficient. Here `dual_coef` is already one-dimensional."
)
def first_coefficient(X, support_vectors, dual_coef, intercept, gamma):
    return (similarities(X, support_vectors, gamma) * dual_coef[0]).sum(axis=1) + intercept
