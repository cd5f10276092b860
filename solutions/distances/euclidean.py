import math

import numpy as np

from nearmark import Function, Value

from .inputs import READY_MADE, add_vector_pairs

NO_ROOT = "This is the square of the distance. Which step of the formula comes last?"
MANHATTAN = (
    "This is the walk along the grid, not the straight line. Add up first, then take one root."
)

by_hand = Value("euclidean_by_hand", points=1, objectives=["O2"], decimals=2)


@by_hand.reference
def straight_line(first, second):
    return math.dist(first, second)


@by_hand.mistake(NO_ROOT)
def root_left_out(first, second):
    return math.dist(first, second) ** 2


@by_hand.mistake(MANHATTAN)
def walked(first, second):
    return np.abs(np.subtract(first, second)).sum()


@by_hand.mistake("The differences were not squared before you added them and took the root.")
def squares_left_out(first, second):
    return np.abs(np.subtract(first, second)).sum() ** 0.5


euclidean = Function(
    "euclidean_distance",
    points=2,
    objectives=["O2"],
    public=[([1, 1], [5, 4]), ([2, -1, 7], [4, 2, 1]), ([0.5, 1.5, -2, 4], [1, 1, 0, 2.5])],
    forbid=READY_MADE,
)
add_vector_pairs(euclidean)


@euclidean.reference
def euclidean_distance(u, v):
    return np.sqrt(np.sum((u - v) ** 2))


@euclidean.also_right
def with_norm(u, v):
    return np.linalg.norm(v - u)


@euclidean.also_right
def with_math_dist(u, v):
    return math.dist(u, v)


@euclidean.also_right
def with_a_loop(u, v):
    total = 0
    for j in range(len(u)):
        total += (u[j] - v[j]) ** 2
    print("total so far:", total)
    return total**0.5


@euclidean.mistake(NO_ROOT)
def no_root(u, v):
    return np.sum((u - v) ** 2)


@euclidean.mistake(MANHATTAN)
def root_before_sum(u, v):
    return np.sum(np.sqrt((u - v) ** 2))


@euclidean.mistake(
    "Positive and negative differences cancel in your sum. Is each difference squared before it is "
    "added, or after?"
)
def square_after_sum(u, v):
    return np.sqrt(np.sum(u - v) ** 2)


@euclidean.mistake(
    "The last feature is left out. Here every position is a feature; none is a label."
)
def last_column_skipped(u, v):
    return np.sqrt(sum((u[j] - v[j]) ** 2 for j in range(len(u) - 1)))


@euclidean.mistake("The first feature is left out. From which index does Python count?")
def first_column_skipped(u, v):
    return np.sqrt(sum((u[j] - v[j]) ** 2 for j in range(1, len(u))))


@euclidean.mistake("Only the first two features count in your result. Vectors can be any length.")
def two_features_only(u, v):
    return np.sqrt((u[0] - v[0]) ** 2 + (u[1] - v[1]) ** 2)


@euclidean.mistake("You have one number for each feature. Which step combines them into one?")
def never_summed(u, v):
    return np.sqrt((u - v) ** 2)


@euclidean.mistake("The squared differences were averaged. What does the formula do with them?")
def mean_for_sum(u, v):
    return np.sqrt(np.mean((u - v) ** 2))


@euclidean.mistake("In Python, `^` is not a power. Which operator is?")
def caret_for_power(u, v):
    return np.sqrt(np.sum((u - v) ^ 2))
