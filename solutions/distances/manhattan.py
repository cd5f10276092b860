import math

import numpy as np

from nearmark import Function, Value

from .inputs import READY_MADE, add_vector_pairs

NO_ABSOLUTE = "Steps in opposite directions cancel in your sum. Can part of a walk be negative?"
EUCLIDEAN = "This is the straight line. The Manhattan walk moves along one axis at a time."

by_hand = Value("manhattan_by_hand", points=1, objectives=["O2"], decimals=2)


@by_hand.reference
def walk(first, second):
    return np.abs(np.subtract(first, second)).sum()


@by_hand.mistake(NO_ABSOLUTE)
def first_minus_second(first, second):
    return np.subtract(first, second).sum()


@by_hand.mistake(NO_ABSOLUTE)
def second_minus_first(first, second):
    return np.subtract(second, first).sum()


@by_hand.mistake(EUCLIDEAN)
def straight_line(first, second):
    return math.dist(first, second)


manhattan = Function(
    "manhattan_distance",
    points=2,
    objectives=["O2"],
    public=[([1, 1], [5, 4]), ([2, -1, 7], [4, 2, 1]), ([0.5, 1.5, -2, 4], [1, 1, 3, 2.5])],
    forbid=READY_MADE,
)
add_vector_pairs(manhattan)


@manhattan.reference
def manhattan_distance(u, v):
    return np.sum(np.abs(u - v))


@manhattan.also_right
def with_norm(u, v):
    return np.linalg.norm(u - v, ord=1)


@manhattan.also_right
def with_zip(u, v):
    return float(sum(max(a, b) - min(a, b) for a, b in zip(u, v, strict=True)))


@manhattan.mistake(NO_ABSOLUTE)
def no_absolute_value(u, v):
    return np.sum(u - v)


@manhattan.mistake(NO_ABSOLUTE)
def no_absolute_value_reversed(u, v):
    return np.sum(v - u)


@manhattan.mistake(
    "Your result is never negative, but differences still cancel. Is the absolute value taken "
    "before the sum, or after?"
)
def absolute_value_after_sum(u, v):
    return abs(np.sum(u - v))


@manhattan.mistake("You have the length of each leg of the walk. How long is the whole walk?")
def never_summed(u, v):
    return np.abs(u - v)


@manhattan.mistake("Signs are dropped too early. How far apart are -1 and 2?")
def absolute_values_first(u, v):
    return np.sum(np.abs(np.abs(u) - np.abs(v)))


@manhattan.mistake(EUCLIDEAN)
def euclidean_instead(u, v):
    return np.linalg.norm(u - v)


@manhattan.mistake("A root is left over from Euclidean distance. Was anything squared here?")
def stray_root(u, v):
    return np.sqrt(np.sum(np.abs(u - v)))


@manhattan.mistake("The last feature is left out. Check where your loop or slice stops.")
def last_column_skipped(u, v):
    return np.sum(np.abs(u[:-1] - v[:-1]))


@manhattan.mistake(
    "Only the first feature counts in your result. Is your `return` inside the loop?"
)
def returns_in_the_loop(u, v):
    return abs(u[0] - v[0])
