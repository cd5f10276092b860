"""Interrupted, killed, crowded or changed, a run ends with the right grades."""

import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress

import psutil
import pytest

import nearmark
from support.commands import GRADE, SANDBOX, feedback, rows, run
from support.faulty_class import write_class
from support.toy import FULL, NOTEBOOK, SOLUTIONS, answered, save, write_course

LIMITS = ("--cell-timeout", 0.5, "--memory", 200)


def start(toy, folder, **options):
    """Grade in the background, with temporary files where the test can see them."""
    (folder / "tmp").mkdir(exist_ok=True)
    arguments = (*GRADE, toy.autograder, folder / "in", "--out", folder / "out", *LIMITS)
    return subprocess.Popen(
        [sys.executable, "-m", "nearmark", *map(str, arguments)],
        env=os.environ | {"TMPDIR": str(folder / "tmp")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **options,
    )


def finished(folder):
    path = folder / "out/gradebook.sqlite"
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
        return db.execute("SELECT count(*) FROM attempts").fetchone()[0]
    return 0


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


def is_clean(folder):
    processes = psutil.process_iter(["cwd"])
    alive = [p for p in processes if str(folder / "tmp") in (p.info["cwd"] or "")]
    return not alive and not list((folder / "tmp").iterdir())


def totals(folder):
    return {student: row["total"] for student, row in rows(folder / "out").items()}


@pytest.mark.parametrize(
    ("size", "kills"), [(45, 3), pytest.param(300, 20, marks=pytest.mark.slow)]
)
def test_a_faulty_class_survives_being_killed(toy, tmp_path, size, kills):
    def hear_ctrl_c():  # A test run started in the background ignores it, as would the grader.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    expected, rng = write_class(toy, tmp_path / "in", size), random.Random(0)
    for kill in range(kills):
        before = finished(tmp_path)
        with start(toy, tmp_path, preexec_fn=hear_ctrl_c) as grading:
            if kill % 2 == 0:  # The others may strike while it starts up.
                wait_until(lambda before=before: finished(tmp_path) > before)
            time.sleep(rng.uniform(0, 0.4 if kill % 2 == 0 else 1.5))
            grading.send_signal(signal.SIGINT if kill == 2 else signal.SIGKILL)
            assert "Traceback" not in grading.communicate()[0]
        assert finished(tmp_path) >= before
        wait_until(lambda: is_clean(tmp_path))

    kept = finished(tmp_path)
    assert 0 < kept < size
    with start(toy, tmp_path) as grading:
        said = grading.communicate()[0]
    assert int(said.split("Ran ")[1].split(";")[0]) <= size - kept
    assert "not installed: not_installed (" in said
    assert totals(tmp_path) == expected
    assert finished(tmp_path) == size
    assert is_clean(tmp_path)


def test_a_run_stopped_with_many_notebooks_under_way_leaves_nothing(toy, tmp_path, monkeypatch):
    def stop(done, _total):
        if done == 3:
            raise KeyboardInterrupt

    for number in range(48):
        save(answered(toy, why=f"why = '{number}'"), tmp_path / f"in/student{number:02}.ipynb")
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "tmp"))
    options = {"jobs": 16, "sandbox": SANDBOX, "on_progress": stop}
    with pytest.raises(KeyboardInterrupt):
        nearmark.grade(toy.autograder, tmp_path / "in", tmp_path / "out", **options)
    assert is_clean(tmp_path)


@pytest.mark.slow
def test_a_faulty_class_of_300_in_one_run(toy, tmp_path):
    expected = write_class(toy, tmp_path / "in", 300)
    with start(toy, tmp_path) as grading:
        grading.communicate()
    assert (grading.returncode, totals(tmp_path)) == (0, expected)
    assert is_clean(tmp_path)


def test_new_points_hints_and_keys_run_nothing(toy, tmp_path):
    def regrade(solutions):
        course = write_course(tmp_path / "course", NOTEBOOK, solutions)
        [built] = nearmark.build("toy", tmp_path / "build", course=course)
        return nearmark.grade(built.autograder, tmp_path / "in", tmp_path / "out", sandbox=SANDBOX)

    save(answered(toy, even="even = 'c'", width="width = 9"), tmp_path / "in/student01.ipynb")
    first = nearmark.grade(toy.autograder, tmp_path / "in", tmp_path / "out", sandbox=SANDBOX)
    assert (first.ran, first.grades[0].total) == (1, FULL - 2)
    assert "Ran 0;" in run(*GRADE, toy.autograder, tmp_path / "in", "--out", tmp_path / "out")
    changed = SOLUTIONS.replace("points=3", "points=13").replace('answer="B"', 'answer="C"')
    second = regrade(changed.replace("They are not in order.", "Sort them."))
    assert (second.ran, second.grades[0].total) == (0, FULL + 9)
    assert "Sort them." in feedback(tmp_path / "out", "student01")
    assert regrade(changed.replace("(3, 30)", "(3, 31)")).ran == 1


def test_two_runs_do_not_share_a_folder(toy, tmp_path):
    expected = write_class(toy, tmp_path / "in", 9)
    with start(toy, tmp_path) as first:
        wait_until(lambda: finished(tmp_path))
        first.send_signal(signal.SIGSTOP)
        try:
            said = run(*GRADE, toy.autograder, tmp_path / "in", "--out", tmp_path / "out", status=1)
        finally:
            first.send_signal(signal.SIGCONT)
        first.communicate()
    assert "Another run is grading into" in said
    assert totals(tmp_path) == expected


def test_a_disk_that_fills_up_leaves_the_gradebook_intact(toy, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    expected = write_class(toy, tmp_path / "in", 15)
    with start(toy, tmp_path, preexec_fn=small_disk) as grading:
        said = grading.communicate()[0]
    assert grading.returncode == 1
    assert said.startswith("Error: Cannot use the gradebook")
    assert "disk" in said
    assert 0 < finished(tmp_path) < 15
    start(toy, tmp_path).communicate()
    assert totals(tmp_path) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells waiting from sleeping")
def test_a_busy_machine_does_not_cause_a_time_out(toy, tmp_path):
    def on_one_core():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    work = "import time\nend, began = time.process_time() + 0.3, time.time()\n"
    work += "while time.process_time() < end: pass\nwhy = str(time.time() - began)"
    save(answered(toy, why=work, last=["time.sleep(0.01)"]), tmp_path / "in/student01.ipynb")
    hogs = "import os, time\nos.setsid()\nend = time.time() + 60\nwhile time.time() < end: pass"
    with ExitStack() as stack:
        for _ in range(3):
            hog = stack.enter_context(
                subprocess.Popen([sys.executable, "-c", hogs], preexec_fn=on_one_core)
            )
            stack.callback(hog.kill)
        start(toy, tmp_path, preexec_fn=on_one_core).communicate()
    assert rows(tmp_path / "out")["student01"]["status"] == "graded; awaiting marking: why"
    waited = feedback(tmp_path / "out", "student01").split('<blockquote class="box">')[1][:4]
    assert float(waited) > 0.5
