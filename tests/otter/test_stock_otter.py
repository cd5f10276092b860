"""What Nearmark builds works on stock Otter, where Nearmark is not installed."""

import shutil
import subprocess

import pytest

import nearmark
from support.commands import SANDBOX
from support.stock import environment, otter_run, run_in_kernel, shown
from support.toy import answered, save
from support.unit import COURSE, assignment


def test_the_stock_python_lacks_nearmark(stock_python, tmp_path):
    code = "import otter; import nearmark"
    env = environment(stock_python, tmp_path)
    done = subprocess.run([stock_python, "-c", code], capture_output=True, env=env, cwd=tmp_path)
    assert b"No module named 'nearmark'" in done.stderr


def mistakes(name):
    return {d.id: d.mistakes[-1].source for d in assignment(name).drafts if d.mistakes}


def both_scores(python, autograder, notebook, folder):
    theirs = otter_run(python, autograder, notebook, folder / "otter")
    [grade] = nearmark.grade(autograder, notebook, folder / "ours", sandbox=SANDBOX).grades
    return {name: verdict.points or 0 for name, verdict in grade.verdicts.items()}, theirs


@pytest.mark.slow
@pytest.mark.parametrize("name", COURSE.names)
def test_otter_run_gives_the_same_scores_on_a_mix_of_answers(unit, stock_python, tmp_path, name):
    right, wrong = assignment(name).solution, mistakes(name)
    mixed = {id: (wrong if n % 2 else right).get(id) for n, id in enumerate(right) if n % 5 != 4}
    assignment(name).handout.write(tmp_path / "n.ipynb", {k: v for k, v in mixed.items() if v})
    autograder = unit / name / "autograder.zip"
    ours, theirs = both_scores(stock_python, autograder, tmp_path / "n.ipynb", tmp_path)
    assert ours == pytest.approx(theirs, abs=1e-9)
    assert len(set(ours.values())) > 2


@pytest.mark.parametrize("kind", ["solution", "untouched", "mistakes"])
@pytest.mark.parametrize("name", ["knn", pytest.param("distances", marks=pytest.mark.slow)])
def test_otter_run_gives_the_same_scores(unit, stock_python, tmp_path, name, kind):
    answers = {"solution": assignment(name).solution, "mistakes": mistakes(name)}.get(kind)
    assignment(name).handout.write(tmp_path / "n.ipynb", answers)
    autograder = unit / name / "autograder.zip"
    ours, theirs = both_scores(stock_python, autograder, tmp_path / "n.ipynb", tmp_path)
    assert ours == pytest.approx(theirs, abs=1e-9)
    full = {d.id: d.points * (d.kind != "written") for d in assignment(name).drafts}
    assert (ours == full, not any(ours.values())) == (kind == "solution", kind == "untouched")


def test_a_real_kernel_gives_hints_with_no_notebook_in_the_folder(toy, stock_python, tmp_path):
    shutil.copytree(toy.student, tmp_path / "work", ignore=shutil.ignore_patterns("*.ipynb"))
    spread = "def spread(values):\n    return max(values)"
    notebook = answered(toy, spread=spread, width="width = '<b>'", last=["grader.submit()"])
    notebook["cells"][1]["source"] = f"%cd work\n{notebook['cells'][1]['source']}"
    cells = run_in_kernel(stock_python, save(notebook, tmp_path / "as_on_colab.ipynb"))

    assert shown(cells, 'grader.check("spread")') == (
        "✗ `spread` returned the wrong value.\n"
        "  Input:    values = [1, 5, 2]\n  Expected: 4\n  Got:      5\n"
        "Hint: How far is it from the smallest?"
    )
    assert "<b>Hint:</b> How far" in shown(cells, 'grader.check("spread")', "text/html")
    summary = shown(cells, "grader.check_all()")
    assert "7 of 7 questions are answered" in summary
    assert "Failing their checks (2)" in summary
    assert "only grading can tell if they are right (4)\n  `half`, `even`, `primes`" in summary
    assert "On Colab, choose File > Download" in shown(cells, "grader.submit()")


@pytest.mark.slow
@pytest.mark.parametrize("name", COURSE.names)
def test_every_cell_of_a_solution_runs_in_a_real_kernel(unit, stock_python, tmp_path, name):
    work = shutil.copytree(unit / name / "student", tmp_path / "work")
    shutil.copy(unit / name / "solution.ipynb", work / f"{name}.ipynb")
    cells = run_in_kernel(stock_python, work / f"{name}.ipynb")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []
    assert "Warning" not in shown(cells, "grader.submit()")
    assert len(list(work.glob("*.zip"))) == 1
