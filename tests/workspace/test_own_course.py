"""`nearmark init`, `nearmark new`, and the tutorial as it is written."""

import re

import nbformat
import pytest

import nearmark
from nearmark.authoring.course import Course
from support.commands import GRADE, rows, run
from support.unit import COURSE, ROOT


def test_init_gives_a_copy_in_which_a_new_assignment_starts_at_once(tmp_path):
    run("init", "mine", cwd=tmp_path)
    assert Course(tmp_path / "mine").names == COURSE.names
    run("new", "week-6", cwd=tmp_path / "mine/data")
    run("start", "week-6", "--out", tmp_path / "work", cwd=tmp_path / "mine")
    assert (tmp_path / "work/week-6.ipynb").exists()

    with pytest.raises(nearmark.NearmarkError, match="already has assignments/"):
        nearmark.init(tmp_path / "mine")
    for name, said in (("knn", "already exists"), ("../up", "cannot name an assignment")):
        with pytest.raises(nearmark.NearmarkError, match=said):
            nearmark.new(name, course=tmp_path / "mine")


def test_the_tutorial_works(tmp_path):
    tutorial = (ROOT / "docs/tutorial.md").read_text("utf-8")
    *cells, questions = re.findall(r"```python\n(.*?)\n```", tutorial, re.S)
    run("new", "medians", cwd=tmp_path)
    path = tmp_path / "assignments/medians/medians.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells[2:-3] = map(nbformat.v4.new_code_cell, cells)
    nbformat.write(notebook, path)
    (tmp_path / "solutions/medians/questions.py").write_text(questions)

    assert run("build", "--seed", 5, cwd=tmp_path).split("\n")[0] in tutorial
    built = tmp_path / "build/medians"
    run(*GRADE, built / "autograder.zip", built / "solution.ipynb", "--out", tmp_path / "results")
    assert rows(tmp_path / "results")["solution"]["total"] == "4"
