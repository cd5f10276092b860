"""gradescope.zip, in a folder shaped like Gradescope's container."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

import nearmark
from nearmark.simulation.students import simulate_class
from support.commands import needs_sandbox
from support.toy import FULL, answered, save
from support.unit import assignment
from support.users import AS_ORDINARY_USER, make_environment

pytestmark = needs_sandbox
# Runs a command on what then seems to be a kernel without Landlock.
NO_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


@pytest.fixture
def root():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def unpack(archive, root):
    zipfile.ZipFile(archive).extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    (root / "submission").mkdir()
    (root / "submission_metadata.json").write_text('{"previous_submissions": []}')


def install_quickly(root):
    """In place of setup.sh: the zip's own wheel, beside the libraries that are already here."""
    [wheel] = root.glob("source/*.whl")
    zipfile.ZipFile(wheel).extractall(packages := make_environment(root / "venv", AS_ORDINARY_USER))
    assert not (packages / "nearmark/course").exists()


def run_autograder(root, *launcher):
    subprocess.run(
        [*launcher, root / "run_autograder"], check=True, env={"PATH": os.defpath}, timeout=120
    )
    return json.loads((root / "results/results.json").read_bytes())


def scores(results):
    return {test["name"]: test["score"] for test in results["tests"] if "score" in test}


@pytest.mark.parametrize("kernel", ["with Landlock", "without"])
def test_the_answers_are_out_of_reach_and_hidden_results_are_held(toy, root, kernel):
    if kernel == "without" and os.geteuid():
        pytest.skip("a container runs as root")
    unpack(toy.gradescope, root)
    install_quickly(root)
    attempts = [
        f"open('{root}/source/autograder.zip', 'rb')",
        f"open('{root}/results/results.json', 'w')",
        f"open('{root}/submission_metadata.json')",
        f"open('{root}/run_autograder', 'a')",
        "import os; open(f'/proc/{os.getppid()}/environ').read()",
        "os.kill(os.getppid(), 0)",
    ]
    spread = "def spread(values):\n    return max(*values, 0) - min(values)"
    notebook = answered(toy, first=attempts, spread=spread, even="even = 'a'", last=["os._exit(0)"])
    save(notebook, root / "submission/renamed.ipynb")
    results = run_autograder(root, *[sys.executable, "-c", NO_LANDLOCK] * (kernel == "without"))

    assert results["output"].count("raised PermissionError") == len(attempts)
    assert results["score"] == sum(scores(results).values()) == FULL - 2
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    assert {test["status"] for test in visible} == {"passed"}
    assert not any("score" in test for test in visible)
    held = [test for test in results["tests"] if test not in visible]
    assert {test["visibility"] for test in held} == {"after_published"}
    assert "Divide it by two." in str(held)
    assert "Divide it by two." not in str(visible) + results["output"]


def test_there_is_always_a_valid_result(toy, root):
    unpack(toy.gradescope, root)
    assert "did not finish" in run_autograder(root)["output"]
    install_quickly(root)
    assert "it is empty" in run_autograder(root)["output"]
    (root / "submission/toy.ipynb").symlink_to(toy.solution)
    results = run_autograder(root)
    assert (results["score"], "the file is a link" in results["output"]) == (0, True)


@pytest.mark.slow
def test_setup_installs_all_that_grading_needs(unit, root, tmp_path):
    unpack(unit / "knn/gradescope.zip", root)
    subprocess.run(["bash", root / "source/setup.sh"], check=True)
    simulate_class(assignment("knn"), tmp_path / "in", 4)
    for grade in nearmark.grade(unit / "knn/autograder.zip", tmp_path / "in", tmp_path / "out"):
        shutil.copy(tmp_path / f"in/{grade.student}.ipynb", root / "submission/knn.ipynb")
        results = run_autograder(root)
        assert scores(results) == {
            id: v.points for id, v in grade.verdicts.items() if v.points is not None
        }
        assert results["score"] == grade.total
