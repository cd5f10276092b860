"""The bundled bank: its keys are borne out by experiment, and are not given away."""

from collections import Counter
from dataclasses import replace

import pytest

from nearmark.quizzes.bank import Bank
from nearmark.quizzes.instances import disagreements, instances
from support.unit import COURSE

ITEMS = Bank.load(COURSE).items
WITNESSED = [item for item in ITEMS if "witness" in item.code]
CHOICES = [item for item in ITEMS if item.kind == "choice"]


@pytest.mark.parametrize("item", WITNESSED, ids=lambda item: item.id)
def test_the_witness_bears_out_the_key(item):
    """A witness never sees the key, so any other marking of the options fails here."""
    for instance in instances(item):
        unmarked = [replace(option, right=None) for option in instance.options]
        testimony = replace(instance, options=unmarked).testimony()
        assert testimony == [option.right for option in item.options]


@pytest.mark.parametrize("kind", ["choice", "select-all", "number"])
def test_a_flipped_key_is_reported(kind):
    item = next(item for item in WITNESSED if item.kind == kind)
    flipped = replace(item, options=[replace(o, right=not o.right) for o in item.options])
    [finding] = disagreements(flipped)
    assert finding.question == item.id


def test_the_bank_is_large_and_varied():
    assert len(ITEMS) >= 100
    assert len(WITNESSED) >= 50
    assert sum("figure" in item.code and "](figure)" in item.prompt for item in ITEMS) >= 15
    counts = Counter(id for item in ITEMS for id in item.objectives)
    assert min(counts[id] for id in COURSE.objectives) >= 7


def test_every_template_offers_new_numbers():
    templates = [item for item in ITEMS if "numbers" in item.code]
    assert len(templates) >= 15
    assert [item.id for item in templates if len(instances(item)) < 6] == []


@pytest.mark.parametrize(
    "guess",
    [
        lambda options: max(options, key=lambda option: len(option.text)),
        lambda options: min(options, key=lambda option: len(option.text)),
        lambda options: options[0],
        lambda options: options[-1],
    ],
    ids=["longest", "shortest", "first", "last"],
)
def test_guessing_by_length_or_place_does_little_better_than_chance(guess):
    chance = sum(1 / len(item.options) for item in CHOICES)
    assert sum(guess(item.options).right for item in CHOICES) < 1.4 * chance
