"""Reading gamma and C from pictures, and the quality of a fit from its scores."""

import numpy as np

from nearmark import Value


def left_to_right(values, shuffle):
    """The order in which plots.py draws them."""
    return [float(values[place]) for place in np.random.RandomState(shuffle).permutation(3)]


gamma = Value("gammas_pictured", points=2, objectives=["O9"], one_of=[0.2, 5, 80])


@gamma.reference
def gammas_as_drawn(gamma_shuffle):
    return left_to_right([0.2, 5, 80], gamma_shuffle)


@gamma.mistake(
    "You have the two extremes the wrong way round. Does an island around one point need a long reach or a short one?"
)
def gamma_as_reach(gamma_shuffle):
    return left_to_right([80, 5, 0.2], gamma_shuffle)


@gamma.mistake("You found the largest gamma. Of the other two, which boundary bends more slowly?")
def lower_gammas_swapped(gamma_shuffle):
    return left_to_right([5, 0.2, 80], gamma_shuffle)


@gamma.mistake("You found the smallest gamma. Of the other two, which boundary hugs single points?")
def higher_gammas_swapped(gamma_shuffle):
    return left_to_right([0.2, 80, 5], gamma_shuffle)


c = Value("cs_pictured", points=2, objectives=["O9"], one_of=[0.1, 10, 10000])


@c.reference
def cs_as_drawn(c_shuffle):
    return left_to_right([0.1, 10, 10000], c_shuffle)


@c.mistake(
    "You have the two extremes the wrong way round. If falling short is dear, will the model allow many examples to do it, or few?"
)
def c_as_smoothing(c_shuffle):
    return left_to_right([10000, 10, 0.1], c_shuffle)


@c.mistake("You found the largest C. Of the other two, which lets more examples into its margin?")
def lower_cs_swapped(c_shuffle):
    return left_to_right([10, 0.1, 10000], c_shuffle)


@c.mistake("You found the smallest C. Of the other two, which twists more to satisfy odd examples?")
def higher_cs_swapped(c_shuffle):
    return left_to_right([0.1, 10000, 10], c_shuffle)


def grouped(pairs, large_gap="overfit", both_low="underfit"):
    groups = {"overfit": set(), "underfit": set(), "good": set()}
    for number, (train, cv) in pairs.items():
        groups[large_gap if train - cv > 0.1 else both_low if cv < 0.8 else "good"].add(number)
    return groups


diagnoses = Value("diagnoses", points=2, objectives=["O9"])


@diagnoses.reference
def by_gap_and_level(score_pairs):
    return grouped(score_pairs)


@diagnoses.also_right
def as_lists_in_another_order(score_pairs):
    return {name: sorted(group)[::-1] for name, group in sorted(grouped(score_pairs).items())}


@diagnoses.mistake(
    "You have the two faults the wrong way round. Which one shows even on the training rows?"
)
def faults_swapped(score_pairs):
    return grouped(score_pairs, large_gap="underfit", both_low="overfit")


@diagnoses.mistake(
    "A small gap is not enough to make a model good. How far are its scores from the best possible?"
)
def gap_only(score_pairs):
    return grouped(score_pairs, both_low="good")


@diagnoses.mistake(
    "A high training score is not enough to make a model good. Which score speaks for new data?"
)
def training_score_only(score_pairs):
    return grouped(score_pairs, large_gap="good")


@diagnoses.mistake("A low CV score has two possible causes. What does the training score add?")
def every_fault_is_underfitting(score_pairs):
    return grouped(score_pairs, large_gap="underfit")


@diagnoses.mistake(
    "Training scores are nearly always a little above CV scores. Has a model with two low scores learned too much?"
)
def every_fault_is_overfitting(score_pairs):
    return grouped(score_pairs, both_low="overfit")
