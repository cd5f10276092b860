"""The unit as a whole covers its objectives, and each section offers practice."""

import re
import runpy
import zipfile
from collections import Counter
from itertools import pairwise

import pytest

from nearmark.building.self_checks import self_check_ids
from support.commands import run
from support.unit import COURSE, ROOT, assignment


def autograded():
    return [d for name in COURSE.names for d in assignment(name).drafts if d.kind != "written"]


def test_each_objective_has_three_graded_questions():
    counts = Counter(id for draft in autograded() for id in draft.objectives)
    assert {f"O{n}": counts[f"O{n}"] for n in range(1, 11) if counts[f"O{n}"] < 3} == {}
    assert all(draft.objectives for draft in autograded())


def test_the_unit_is_large_enough():
    assert len(autograded()) >= 60
    assert len({mistake.hint for draft in autograded() for mistake in draft.mistakes}) >= 100


def test_each_function_has_two_other_right_answers():
    assert [d.id for d in autograded() if d.kind == "function" and len(d.alternatives) < 2] == []


def test_the_table_in_the_docs_is_current():
    page = runpy.run_path(str(ROOT / "docs/objectives.py"))["page"]()
    assert (ROOT / "docs/objectives.md").read_text("utf-8") == page, "run docs/objectives.py"


@pytest.mark.parametrize("name", COURSE.names)
def test_each_section_ends_with_self_checks_that_graders_skip(name):
    handout = assignment(name).handout
    headings = [n for n, cell in enumerate(handout.cells) if re.match(r"## ", cell.source)]
    ends = [
        handout.cells[following - 1]
        for heading, following in pairwise(headings)
        if re.match(r"## \d", handout.cells[heading].source)
    ]
    assert len(ends) >= 4
    assert all(cell.teaching and cell.source.startswith("grader.self_check(") for cell in ends)
    assert max(Counter(self_check_ids(handout)).values()) == 1


@pytest.mark.parametrize("name", COURSE.names)
def test_the_bundle_holds_only_what_a_student_needs(unit, name):
    entries = zipfile.ZipFile(unit / name / "student.zip").namelist()
    folders = ("nearmark_checks/", "tests/", "data/")
    loose = {entry for entry in entries if not entry.startswith(folders)}
    assert {f"{name}.ipynb", "plots.py", "requirements.txt"} <= loose
    assert not any("solution" in entry or "nearmark.json" in entry for entry in entries)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(1, 10), 80417265530912])
def test_the_audit_passes_for_other_seeds(tmp_path, seed):
    assert run("build", "--seed", seed, "--out", tmp_path, cwd=ROOT).count("audit passed") == 5
