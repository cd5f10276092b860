import math

import numpy as np

from nearmark import Function, Tolerance, Value

from .inputs import READY_MADE, add_vector_pairs

SIMILARITY = (
    "This is the cosine similarity, which is largest for vectors that are alike. One step is left."
)
SQUARED_LENGTHS = "The lengths in your denominator are too large. A length ends with a square root."
SUMS = "You divided by the sums of the entries. The formula divides by the Euclidean lengths."


def cosine_of(u, v):
    return np.dot(u, v) / (np.linalg.norm(u) * np.linalg.norm(v))


by_hand = Value("cosine_by_hand", points=1, objectives=["O2"], decimals=2, within=(0, 2))


@by_hand.reference
def one_minus_cosine(review_one, review_two):
    return 1 - cosine_of(review_one, review_two)


@by_hand.mistake(SIMILARITY)
def cosine_itself(review_one, review_two):
    return cosine_of(review_one, review_two)


@by_hand.mistake(SQUARED_LENGTHS)
def roots_left_out(review_one, review_two):
    squares = np.dot(review_one, review_one) * np.dot(review_two, review_two)
    return 1 - np.dot(review_one, review_two) / squares


@by_hand.mistake(SUMS)
def divided_by_sums(review_one, review_two):
    return 1 - np.dot(review_one, review_two) / (sum(review_one) * sum(review_two))


cosine = Function(
    "cosine_distance",
    points=2,
    objectives=["O2"],
    public=[([1, 0], [3, 4]), ([1, 2, 2], [3, 6, 6]), ([2, 1, 2], [-4, -3, 0.5])],
    tolerance=Tolerance(absolute=1e-4),  # room for a small epsilon in the denominator
    forbid=READY_MADE,
)
add_vector_pairs(cosine)


@cosine.reference
def cosine_distance(u, v):
    return 1 - u @ v / (np.linalg.norm(u) * np.linalg.norm(v))


@cosine.also_right
def from_unit_vectors(u, v):
    return np.sum((u / np.linalg.norm(u) - v / np.linalg.norm(v)) ** 2) / 2


@cosine.also_right
def with_loops_and_epsilon(u, v):
    dot = sum(a * b for a, b in zip(u, v, strict=True))
    return 1 - dot / (math.hypot(*u) * math.hypot(*v) + 1e-8)


@cosine.mistake(SIMILARITY)
def similarity(u, v):
    return cosine_of(u, v)


@cosine.mistake(
    "Your function treats opposite directions as alike. A negative similarity means something: "
    "how far apart should opposite vectors be?"
)
def absolute_similarity(u, v):
    return 1 - abs(cosine_of(u, v))


@cosine.mistake(
    "Your result depends on how long the vectors are. What is the dot product divided by?"
)
def not_normalised(u, v):
    return 1 - u @ v


@cosine.mistake(SQUARED_LENGTHS)
def squared_lengths(u, v):
    return 1 - u @ v / ((u @ u) * (v @ v))


@cosine.mistake(
    "You divide by one length, but multiply by the other. Python reads `a / b * c` from the left."
)
def missing_brackets(u, v):
    return 1 - u @ v / np.linalg.norm(u) * np.linalg.norm(v)


@cosine.mistake(
    "You have one number for each feature. `u * v` is only the first half of a dot product."
)
def product_never_summed(u, v):
    return 1 - u * v / (np.linalg.norm(u) * np.linalg.norm(v))


@cosine.mistake("This is the angle itself. The formula needs only its cosine.")
def angle(u, v):
    return np.arccos(np.clip(cosine_of(u, v), -1, 1))


@cosine.mistake(
    "Your result is rounded. That was for the by-hand question; a function keeps every digit."
)
def rounded(u, v):
    return round(1 - cosine_of(u, v), 2)
