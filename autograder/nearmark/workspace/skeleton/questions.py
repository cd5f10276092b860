"""The questions of ASSIGNMENT. Students never see this file."""

import numpy as np

from nearmark import Choice, Function, Value, Written, fresh

spread_by_hand = Value("spread_by_hand", points=1)


@spread_by_hand.reference
def of_the_readings(readings):
    return max(readings) - min(readings)


@spread_by_hand.mistake("The readings are not in order. Which two lie farthest apart?")
def last_minus_first(readings):
    return readings[-1] - readings[0]


@fresh
def new_readings(rng):
    return {"readings": rng.choice(40, 5, replace=False)}


spread = Function("spread", points=2, public=[([1, 5, 2],), ([-3, 4],)])


@spread.hidden("negative values")
def negatives(rng):
    for length in (1, 4, 30):
        yield (rng.uniform(-9, -1, length),)


@spread.reference
def largest_minus_smallest(values):
    return values.max() - values.min()


@spread.also_right
def with_numpy(values):
    return np.ptp(values)


@spread.mistake("This is the largest value. How far is it from the smallest?")
def largest(values):
    return values.max()


after_shift = Choice(
    "after_shift",
    points=1,
    answer="B",
    hints={
        "A": "The largest value grows. What happens to the smallest?",
        "C": "Try it on the values 1 and 3.",
    },
)

weakness = Written(
    "weakness",
    rubric={"Says that only the two extremes count": 1},
    model_answer="It depends on the two extremes alone, so one faulty reading can set it.",
)
