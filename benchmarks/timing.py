"""Clocks for the benchmarks."""

import os
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager, redirect_stdout, suppress
from pathlib import Path

from threadpoolctl import threadpool_limits

import nearmark
from nearmark.intake.files import single_file
from nearmark.intake.notebook import read_notebook
from nearmark.runtime.observe import Discard
from nearmark.runtime.plain import restore

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
GRADER_LINES = ("from nearmark_checks", "grader = ")


def timed(commands: list[list[object]], at_once: int, check: bool = True) -> float:
    """The wall-clock seconds that the commands take together."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, **ONE_THREAD, "PATH": path}

    def run(command: list[object]) -> None:
        done = subprocess.run(list(map(str, command)), env=env, capture_output=True, text=True)
        if check and done.returncode:
            sys.exit(done.stdout + done.stderr)

    started = time.perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(run, commands))
    return time.perf_counter() - started


@contextmanager
def on_one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def without_grader(source: str) -> str:
    return "\n".join(line for line in source.split("\n") if not line.startswith(GRADER_LINES))


def own_code_seconds(built: nearmark.Build, notebooks: list[Path]) -> float:
    """The floor for any grader: the graded cells, and the answers called on the test inputs.

    It is measured in this process, on a second pass, when every library is loaded and warm.
    """
    sys.modules.pop("plots", None)
    sys.path.insert(0, str(built.student))
    with chdir(built.student), redirect_stdout(Discard()), warnings.catch_warnings(action="ignore"):
        _run_own_code(built, notebooks[0])
        with threadpool_limits(1):
            seconds = statistics.mean(_run_own_code(built, notebook) for notebook in notebooks)
    sys.path.pop(0)
    return seconds


def _run_own_code(built: nearmark.Build, notebook: Path) -> float:
    cells = [
        cell
        for cell in read_notebook(single_file(notebook)).cells
        if cell.does_work and not cell.teaching
    ]
    calls = [
        (question.id, question.probe and question.probe.load(), restore(case))
        for question in built.key.questions
        for group in question.groups
        for case in group.inputs or []
    ]
    names: dict[str, object] = {}
    started = time.perf_counter()
    for cell in cells:
        with suppress(Exception):
            exec(without_grader(cell.source), names)
    for name, probe, arguments in calls:
        with suppress(Exception):
            probe(names[name], *arguments) if probe else names[name](*arguments)
    return time.perf_counter() - started
