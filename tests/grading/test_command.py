"""`nearmark grade` and `nearmark demo`, from the command line."""

import sqlite3
from contextlib import closing

import pytest

from support.commands import GRADE, feedback, rows, run
from support.toy import FULL, POINTS, answered, save


def test_a_second_run_keeps_earlier_students_and_attempts(toy, tmp_path):
    out = tmp_path / "out"
    save(answered(toy, even="even = 'a'"), tmp_path / "in/student01.ipynb")
    save(answered(toy), tmp_path / "in/student02.ipynb")
    run(*GRADE, toy.autograder, tmp_path / "in", "--out", out)
    assert list(rows(out)["student01"]) == ["student", *POINTS, "why", "total", "out_of", "status"]
    assert "Divide it by two." in feedback(out, "student01")

    again = save(answered(toy), tmp_path / "student01.ipynb")
    assert "earlier attempts of: student01\n" in run(*GRADE, toy.autograder, again, "--out", out)
    assert [row["total"] for row in rows(out).values()] == [str(FULL)] * 2
    with closing(sqlite3.connect(out / "gradebook.sqlite")) as book:
        history = book.execute("SELECT total FROM attempts WHERE student = 'student01' ORDER BY id")
        assert history.fetchall() == [(FULL - 1,), (FULL,)]


@pytest.mark.parametrize(
    ("autograder", "submissions", "said"),
    [
        ("missing.zip", "solution.ipynb", "Cannot read missing.zip"),
        ("solution.ipynb", "solution.ipynb", "is not an autograder zip"),
        ("student.zip", "solution.ipynb", "Give the assignment's autograder.zip"),
        ("autograder.zip", "nowhere", "There is no file or folder nowhere"),
    ],
)
def test_a_wrong_argument_is_named(toy, tmp_path, autograder, submissions, said):
    assert said in run(*GRADE, autograder, submissions, "--out", tmp_path, cwd=toy.folder, status=1)


def test_the_demo_grades_a_simulated_class(demo):
    table = rows(demo / "results")
    assert len(table) == 30
    assert "simulated" in (demo / "SIMULATED.txt").read_text()
    assert table["student27"]["total"] == "0"
    assert table["student28"]["knn_regress"] == "0" != table["student28"]["knn_classify"]
    assert table["student30"]["total"] == ""
    assert "Hint:" in feedback(demo / "results", "student03")


def test_the_demo_leaves_other_files_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "already holds other files" in run("demo", "--out", tmp_path, status=1)
