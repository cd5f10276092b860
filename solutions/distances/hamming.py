import numpy as np

from nearmark import Function, Value

from .inputs import READY_MADE

AS_MANHATTAN = (
    "This adds up how far apart the values are, which equals Hamming distance only for 0s and 1s. "
    "What is the only thing that can be asked of two categories?"
)
AS_FRACTION = (
    "This is the share of positions that differ. In this unit, Hamming distance is a count."
)
MATCHES = "This counts the positions that agree. Should identical vectors be near or far?"

by_hand = Value("hamming_by_hand", points=1, objectives=["O2"], within=(0, 12))


@by_hand.reference
def differences(survey_one, survey_two):
    return np.not_equal(survey_one, survey_two).sum()


@by_hand.mistake(AS_MANHATTAN)
def subtracted(survey_one, survey_two):
    return np.abs(np.subtract(survey_one, survey_two)).sum()


@by_hand.mistake(AS_FRACTION)
def share(survey_one, survey_two):
    return np.not_equal(survey_one, survey_two).mean()


@by_hand.mistake(MATCHES)
def agreements(survey_one, survey_two):
    return np.equal(survey_one, survey_two).sum()


hamming = Function(
    "hamming_distance",
    points=2,
    objectives=["O2"],
    public=[
        ([1, 0, 1, 1, 0], [0, 1, 1, 0, 0]),
        ([3, 7, 2, 2], [3, 1, 5, 8]),
        (["Adelie", "Dream", "male"], ["Adelie", "Biscoe", "female"]),
    ],
    forbid=READY_MADE,
)


def differing(rng, values, length):
    """Two vectors that agree at about half of their positions."""
    u = rng.choice(values, length)
    return u, np.where(rng.random(length) < 0.3, u, rng.choice(values, length))


@hamming.hidden("numbers as category codes")
def codes(rng):
    for values, length in ((range(9), 8), (range(-5, 5), 15), ([0.25, 0.5, 0.75], 12)):
        yield differing(rng, values, length)
    yield differing(rng, [10000001, 10000002, 10000003], 20)


@hamming.hidden("words as categories")
def words(rng):
    yield differing(rng, list("ACGT"), 40)
    for length in (6, 11):
        yield differing(rng, ["red", "green", "grey", "dark red", "blue"], length)


@hamming.hidden("True and False, and vectors that are alike or unlike throughout")
def extremes(rng):
    flags = rng.random(14) < 0.5
    yield differing(rng, [True, False], 25)
    yield flags, flags.copy()
    yield flags, ~flags
    yield rng.integers(0, 5, 1), rng.integers(6, 9, 1)


@hamming.reference
def hamming_distance(u, v):
    return np.sum(u != v)


@hamming.also_right
def length_minus_matches(u, v):
    return len(u) - np.count_nonzero(u == v)


@hamming.also_right
def with_a_loop(u, v):
    count = 0.0
    for a, b in zip(u, v, strict=True):
        if a != b:
            count += 1
    return count


@hamming.mistake(AS_MANHATTAN)
def manhattan_instead(u, v):
    return np.sum(np.abs(u - v))


@hamming.mistake(
    "This subtracts, which works for numbers only. How else can two values be compared?"
)
def nonzero_differences(u, v):
    return np.count_nonzero(u - v)


@hamming.mistake(AS_FRACTION)
def fraction(u, v):
    return np.mean(u != v)


@hamming.mistake(MATCHES)
def counts_matches(u, v):
    return np.sum(u == v)


@hamming.mistake("You have a True or False for each position. How many of them are True?")
def never_counted(u, v):
    return u != v


@hamming.mistake("Sets forget where a value stood. Compare the vectors position by position.")
def as_sets(u, v):
    return len(set(u) - set(v))


@hamming.mistake("The last position is never compared. Check where your loop or slice stops.")
def last_column_skipped(u, v):
    return np.sum(u[:-1] != v[:-1])
