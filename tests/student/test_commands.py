"""`nearmark start`, `check` and `submit`, and the hand-in cell."""

import os
import shutil
import zipfile

import pytest

import nearmark
from support.commands import GRADE, rows, run
from support.stock import otter_run, run_in_kernel, shown
from support.toy import FULL, answered, save


@pytest.fixture
def work(toy, tmp_path):
    return shutil.copytree(toy.student, tmp_path / "work")


def test_start_restores_what_is_missing_and_never_overwrites(toy, tmp_path):
    bundle = toy.student.with_suffix(".zip")
    assert "jupyter lab toy/toy.ipynb" in run("start", bundle, cwd=tmp_path)
    (tmp_path / "toy/toy.ipynb").write_text("my work")
    (tmp_path / "toy/data/note.txt").unlink()
    assert nearmark.start(bundle, tmp_path / "toy").added == 1
    assert (tmp_path / "toy/toy.ipynb").read_text() == "my work"
    assert (tmp_path / "toy/data/note.txt").read_text() == "given"
    with pytest.raises(nearmark.NearmarkError, match="not a student bundle"):
        nearmark.start(toy.autograder, tmp_path / "other")


def test_a_renamed_notebook_is_handed_in_and_both_graders_take_the_zip(toy, work, stock_python):
    save(answered(toy), work / "my answers (1).ipynb")
    said = run("submit", cwd=work)
    [archive] = work.glob("*.zip")
    assert "Ran the saved `my answers (1).ipynb` from the top. 7 of 7" in said
    assert said.strip().endswith(f"Hand in this file: {archive.name}")
    assert zipfile.ZipFile(archive).namelist() == ["my answers (1).ipynb", "__zip_filename__"]

    run(*GRADE, toy.autograder, archive, "--out", work / "results")
    assert rows(work / "results")[archive.stem]["total"] == str(FULL)
    assert sum(otter_run(stock_python, toy.autograder, archive, work / "otter").values()) == FULL


def test_check_warns_of_all_that_the_grader_lacks(toy, work):
    (work / "mine.csv").write_text("1")
    (work / "data/note.txt").write_text("edited")
    needs = [
        "import hypothesis, itertools, numpy",
        f"open({str(work / 'mine.csv')!r})",
        "open('mine.csv')",
        "path = 'Data/Note.txt'",
        "import os; os._exit(0)",
        "!touch ran",
    ]
    save(answered(toy, first=needs, even="even = ..."), work / "toy.ipynb")
    said = run("check", work, status=1)
    warnings = [line for line in said.split("\n") if line.startswith("!")]
    assert len(warnings) == 6
    assert "`data/note.txt` was changed" in said
    assert "Cell 3 imports `hypothesis`" in said
    assert f"Cell 4 names `{work / 'mine.csv'}`" in said
    assert "Cell 5 raised FileNotFoundError" in said
    assert "Write `data/note.txt`" in said
    assert "Cell 7 crashed Python" in said
    assert "Not answered (1)\n  `even`" in said
    assert not list(work.glob("*.zip"))


def test_results_that_depend_on_the_order_of_cells_are_noticed(toy, work, stock_python):
    notebook = answered(toy, first=["offset = 0", "offset = 7"], width="width = 16 + offset")
    cells = run_in_kernel(stock_python, save(notebook, work / "toy.ipynb"))
    del cells[3]  # As if it had been run once, and then deleted.
    save(notebook | {"cells": cells}, work / "toy.ipynb")
    [warning] = nearmark.check(work).warnings
    assert "other results than you saw for `width`," in warning


def test_the_hand_in_cell_notices_unsaved_work(toy, work, stock_python):
    save(answered(toy), work / "toy-Copy1.ipynb")
    os.utime(work / "toy-Copy1.ipynb", (0, 0))
    save(answered(toy, even="even = 'a'", last=["grader.submit()"]), work / "toy.ipynb")
    # A hidden file stands for what is on the screen.
    on_screen = save(answered(toy, last=["grader.submit()"]), work / ".open.ipynb")
    said = shown(run_in_kernel(stock_python, on_screen), "grader.submit()")
    assert "other results than you saw for `even`," in said
    assert "`toy.ipynb` is not saved" in said
    assert "there are answers in `toy-Copy1.ipynb` too" in said
    assert len(list(work.glob("*.zip"))) == 1


def test_an_unclear_choice_of_notebook_is_left_to_the_student(toy, work):
    for name in ("a", "b"):
        save(answered(toy), work / f"{name}.ipynb")
    with pytest.raises(nearmark.NearmarkError, match=r"have answers: a\.ipynb, b\.ipynb"):
        nearmark.submit(work)
    with pytest.raises(nearmark.NearmarkError, match="not an assignment's folder"):
        nearmark.submit(work.parent)
    (work / "a.ipynb").write_text("{")
    with pytest.raises(nearmark.NearmarkError, match=r"a\.ipynb cannot be read"):
        nearmark.submit(work / "a.ipynb")


def test_a_zip_is_written_even_if_the_notebook_cannot_be_checked(work):
    (work / "data/note.txt").unlink()
    review = nearmark.submit(work)
    assert "`data/note.txt` is missing" in review.warnings[0]
    assert review.zip.exists()
