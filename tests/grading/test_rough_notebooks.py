"""Notebook files as real classes save them."""

import json
import os

import pytest

from support.commands import GRADE, feedback, rows, run
from support.toy import FULL, RIGHT, answered, code, save

TEXT = "Потому что “так” 🐧 <script>alert(1)</script>"


def with_cells(notebook, change):
    return notebook | {"cells": change(notebook["cells"])}


def bare(cells):
    return [{"cell_type": cell["cell_type"], "source": cell["source"]} for cell in cells]


def unchecked(cells):
    return [cell for cell in cells if "grader.check" not in cell["source"]]


def variants(toy):
    right = answered(toy)
    reused = answered(toy, spread="k = 1\nspread = lambda v: k * np.ptp(v)", point="k = 5")
    reused["cells"].insert(-4, code(RIGHT["point"]))
    stale = {"output_type": "stream", "name": "stdout", "text": "Right. " * 3_000_000}
    return {
        "stripped": with_cells(right, bare) | {"metadata": {}},
        "copied": with_cells(right, lambda cells: [c for cell in cells for c in (cell, cell)]),
        "unchecked": with_cells(right, unchecked),
        "unchecked and stripped": with_cells(right, lambda cells: bare(unchecked(cells))),
        "unchecked, name reused": with_cells(reused, unchecked),
        "answered below the check": answered(toy, even="even = ...", last=[RIGHT["even"]]),
        "odd kernel": right | {"metadata": {"kernelspec": {"name": "mine"}}, "nbformat_minor": 2},
        "big outputs": with_cells(right, lambda cells: [*cells, code("1") | {"outputs": [stale]}]),
        "unicode": answered(toy, why=f"why = {TEXT!r}"),
        "=1+1": right,
        "<b>bold": right,
    }


UNREADABLE = {
    "empty": (b"", "the file is empty"),
    "truncated": (b'{"cells": [{"cell_type": "co', "cut short"),
    "page": (b"<!DOCTYPE html><html>", "an HTML page"),
    "pdf": (b"%PDF-1.7\xff", "a PDF"),
    "other json": (b"[1, 2]", "has no notebook cells"),
    "nested": (b"[" * 200_000, "not a notebook"),
    "too many cells": (json.dumps({"cells": [code("")] * 2001}).encode(), "more than 2000 cells"),
    "other assignment": (
        json.dumps(
            {"cells": [code("1")], "metadata": {"otter": {"assignment_name": "svm"}}}
        ).encode(),
        "is for 'svm', and this is 'toy'",
    ),
}


@pytest.fixture(scope="module")
def results(toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    for name, notebook in variants(toy).items():
        save(notebook, folder / f"in/{name}.ipynb")
    for name, (content, _) in UNREADABLE.items():
        (folder / f"in/{name}.ipynb").write_bytes(content)
    markdown = answered(toy)
    markdown["cells"][10]["cell_type"] = "markdown"
    save(markdown, folder / "in/markdown.ipynb")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run(*GRADE, toy.autograder, folder / "in", "--out", folder / "out", env=ascii_only)
    return folder / "out"


def test_a_right_notebook_earns_full_marks_however_it_was_saved(toy, results):
    totals = {name.removeprefix("'"): row["total"] for name, row in rows(results).items()}
    assert {name: totals[name] for name in variants(toy)} == dict.fromkeys(variants(toy), str(FULL))


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_gets_a_blank_total_and_its_cause(results, name):
    row = rows(results)[name]
    assert row["total"] == row["spread"] == ""
    assert UNREADABLE[name][1] in row["status"]
    assert "Not graded" in feedback(results, name)


def test_an_answer_turned_into_markdown_is_pointed_out(results):
    assert rows(results)["markdown"]["even"] == "0"
    assert "is Markdown, not code" in feedback(results, "markdown")


def test_names_and_answers_stay_text(results):
    assert "'=1+1" in rows(results)
    assert "Feedback for &lt;b&gt;bold" in feedback(results, "<b>bold")
    assert "Потому что “так” 🐧 &lt;script&gt;" in feedback(results, "unicode")


def test_a_written_answer_is_blank_and_awaits_marking(results):
    row = rows(results)["unicode"]
    assert (row["why"], row["out_of"]) == ("", str(FULL))
    assert row["status"] == "graded; awaiting marking: why"
