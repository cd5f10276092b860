"""Hidden inputs that several distance functions share."""

READY_MADE = ["scipy.spatial", "sklearn"]


def whole_numbers(rng):
    for length in (3, 4, 6, 9):
        yield rng.integers(0, 20, length), rng.integers(1, 20, length)


def signs_and_scales(rng):
    for scale in (0.5, 3, 40, 5000):
        yield (scale * rng.normal(size=5)).round(3), (scale * rng.normal(size=5)).round(3)
    same = rng.uniform(1, 9, 7).round(2)
    yield same, same.copy()
    yield same, -3 * same


def other_lengths(rng):
    for length in (1, 2, 25, 120):
        yield rng.uniform(1, 9, length).round(2), rng.uniform(-9, -1, length).round(2) + 0.5
    yield rng.integers(1, 9, 30), rng.uniform(1, 9, 30).round(2)


def add_vector_pairs(question):
    question.hidden("whole numbers")(whole_numbers)
    question.hidden("negative, small and large values")(signs_and_scales)
    question.hidden("very short and very long vectors")(other_lengths)
