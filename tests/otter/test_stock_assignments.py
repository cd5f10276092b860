"""`nearmark grade` on assignments that stock Otter made, against `otter run`."""

import json

import nbformat
import pytest

import nearmark
from support.commands import GRADE, SANDBOX, feedback, rows, run
from support.downloads import zipped
from support.marking import post
from support.stock import otter_run
from support.stock_assignments import STOCK, build, ok, write_submission


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("seeded", [3]),
        ("assigned", [1]),
        *(pytest.param(name, range(12), marks=pytest.mark.slow) for name in STOCK),
    ],
    ids=str,
)
def test_the_scores_are_otters(stock_python, tmp_path, name, numbers):
    autograder = build(name, tmp_path / "source")
    notebooks = [
        write_submission(name, number, tmp_path / "in") for number in sorted({0, *numbers})
    ]
    grades = nearmark.grade(autograder, notebooks, tmp_path / "out", sandbox=SANDBOX).grades
    assert grades[0].total == grades[0].out_of > 0
    assert len({tuple(v.points for v in grade.verdicts.values()) for grade in grades}) > 1
    for notebook, grade in list(zip(notebooks, grades, strict=True))[-len(numbers) :]:
        theirs = otter_run(stock_python, autograder, notebook, tmp_path / notebook.stem)
        assert {id: v.points for id, v in grade.verdicts.items()} == pytest.approx(theirs, abs=1e-5)
        results = json.loads((tmp_path / notebook.stem / "results.json").read_bytes())
        assert grade.total == pytest.approx(results.get("score", sum(theirs.values())), abs=1e-4)


def by_hand(path, tests, **config):
    files = {f"tests/{name}.py": test for name, test in tests.items()}
    path.write_bytes(zipped(files | {"otter_config.json": json.dumps(config)}))
    return path


def write_cells(path, *sources):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources))), path
    )


def test_where_otter_gives_no_result_a_fault_costs_only_its_question(tmp_path):
    tenths = [{"code": ">>> k > 0\nTrue", "points": 0.1}] * 10
    tests = {
        "q1": STOCK["doctests"].tests["q1"],
        "q2": ok("q2", tenths),
        "q10": ok("q10", [">>> k\n3"]),
    }
    autograder = by_hand(tmp_path / "hw.zip", tests, pdf=True)
    start = "import otter\ngrader = otter.Notebook('renamed.ipynb')\nk = 3"
    for name, square in {
        "shadows": "open = results = 1\nsquare = lambda x: x * x",
        "hangs": "def square(x):\n    while True: pass",
        "crashes": "import os\nsquare = os._exit",
        "public": "square = abs",
        "hidden": "square = lambda x: x * abs(x)",
    }.items():
        write_cells(tmp_path / f"in/{name}.ipynb", start, square, "grader.check('q1')")
    said = run(*GRADE, autograder, tmp_path / "in", "--out", tmp_path / "out", "--cell-timeout", 1)

    assert "The setting `pdf` changes no score" in said
    table = rows(tmp_path / "out")
    assert list(table["hangs"])[:4] == ["student", "q1", "q2", "q10"]
    assert {(row["q2"], row["q10"], row["out_of"]) for row in table.values()} == {("1", "1", "5")}
    scores = {student: row["q1"] for student, row in table.items()}
    assert scores == {"shadows": "3", "hangs": "0", "crashes": "0", "public": "0", "hidden": "2.5"}
    assert "time limit" in table["hangs"]["status"]
    assert "Try 2." in feedback(tmp_path / "out", "public")
    assert "4242" not in feedback(tmp_path / "out", "hidden")


def test_an_override_of_a_crash_lapses_once_the_tests_pass(tmp_path):
    autograder = by_hand(tmp_path / "hw.zip", {"q1": ok("q1", [">>> f(1)\n1"], points=2)})

    def total(source):
        write_cells(tmp_path / "a.ipynb", source)
        [grade] = nearmark.grade(
            autograder, tmp_path / "a.ipynb", tmp_path / "out", sandbox=SANDBOX
        )
        return grade.total

    assert total("from os import _exit as f") == 0
    with nearmark.marking_page(tmp_path / "out") as url:
        [row] = post(url, "scores", student="a")[1]["rows"]
        assert post(url, "override", student="a", shown=row, points=1, reason="Close")[0] == 200
    assert total("f = abs") == 2


def test_an_assignment_worth_nothing(tmp_path):
    autograder = by_hand(
        tmp_path / "hw.zip", {"q1": ok("q1", [">>> 1\n1"], points=0)}, score_threshold=0.5
    )
    write_cells(tmp_path / "a.ipynb", "1")
    [grade] = nearmark.grade(autograder, tmp_path / "a.ipynb", tmp_path / "out", sandbox=SANDBOX)
    assert (grade.total, grade.out_of) == (0, 0)


@pytest.mark.parametrize(
    ("config", "test", "said"),
    [
        ({"plugins": ["rate.Limit"]}, "", "`plugins`"),
        ({"lang": "r"}, "", "`lang: r`"),
        ({"grade_from_log": True}, "", "`grade_from_log`"),
        ({}, "import nowhere", r"tests/q1\.py .* No module named 'nowhere'"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(tmp_path, config, test, said):
    autograder = by_hand(tmp_path / "hw.zip", {"q1": test}, **config)
    write_cells(tmp_path / "a.ipynb", "1")
    with pytest.raises(nearmark.NearmarkError, match=said):
        nearmark.grade(autograder, tmp_path / "a.ipynb", tmp_path / "out", sandbox=SANDBOX)
    assert not (tmp_path / "out").exists()
