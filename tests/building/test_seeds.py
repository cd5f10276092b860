"""A seed makes an edition: its own numbers, option order and hidden inputs, and its own key."""

import shutil

import pytest

import nearmark
from support.commands import SANDBOX, run
from support.toy import FULL, answered, save, write_course


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def seeded(course):
    return nearmark.build("toy", course / "seeded", course=course, seed=7)[0]


def test_one_seed_always_gives_the_same_bytes(course, seeded, tmp_path):
    run("build", "--seed", 7, cwd=write_course(tmp_path))
    for name in ("student.zip", "autograder.zip", "gradescope.zip", "solution.ipynb"):
        assert (tmp_path / "build/toy" / name).read_bytes() == (seeded.folder / name).read_bytes()


def test_another_seed_changes_numbers_options_and_hidden_inputs(toy, seeded):
    before, after = ({q.id: q.groups for q in built.key.questions} for built in (toy, seeded))
    assert before["spread"][0] == after["spread"][0]
    assert before["spread"][1].inputs != after["spread"][1].inputs
    for name in ("width", "primes"):
        assert before[name][0].expected != after[name][0].expected


def test_a_notebook_of_another_seed_is_recognised(toy, seeded, tmp_path):
    stripped = answered(toy) | {"metadata": {}}
    save(stripped, tmp_path / "in/last_term.ipynb")
    no_options = [cell for cell in stripped["cells"] if cell["cell_type"] == "code"]
    save({"cells": no_options}, tmp_path / "in/numbers_only.ipynb")
    shutil.copy(seeded.solution, tmp_path / "in/this_term.ipynb")
    result = nearmark.grade(seeded.autograder, tmp_path / "in", tmp_path / "out", sandbox=SANDBOX)
    last_term, numbers_only, this_term = result.grades
    assert this_term.total == FULL
    assert last_term.total is numbers_only.total is None
    assert "another seed" in last_term.status
