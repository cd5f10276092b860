"""Machines such as a Mac, which have no sandbox and no safe fork, simulated on this one."""

import pytest

import nearmark
from support.toy import FULL, answered, save


@pytest.fixture(autouse=True)
def elsewhere(monkeypatch):
    monkeypatch.setattr("nearmark.engine.runner.why_unavailable", lambda: "it needs Linux")
    monkeypatch.setattr("nearmark.engine.supervisor.can_fork", lambda: False)


def test_grading_is_refused_with_the_ways_forward(toy, tmp_path):
    with pytest.raises(nearmark.NearmarkError, match=r"Linux container, or pass --no-sandbox"):
        nearmark.grade(toy.autograder, toy.solution, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_freshly_started_workers_give_the_same_grades(toy, tmp_path):
    save(answered(toy, first=["print('noise')", "while True: pass"]), tmp_path / "in/a.ipynb")
    save(answered(toy, even="import os; os._exit(0)"), tmp_path / "in/b.ipynb")
    limits = nearmark.Limits(cell_seconds=1)
    result = nearmark.grade(
        toy.autograder, tmp_path / "in", tmp_path / "out", limits=limits, sandbox=False
    )
    assert [grade.total for grade in result.grades] == [FULL, FULL - 1]
