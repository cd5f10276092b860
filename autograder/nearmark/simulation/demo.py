"""The demo: build an assignment, simulate a class and grade it."""

import shutil
from collections.abc import Callable
from pathlib import Path

from nearmark.authoring.course import Assignment, Course
from nearmark.building.pipeline import build
from nearmark.engine.limits import Limits
from nearmark.engine.sandbox import why_unavailable
from nearmark.errors import NearmarkError
from nearmark.grading.batch import ClassResult, grade
from nearmark.paths import StrPath
from nearmark.reports.report import report
from nearmark.simulation.students import simulate_class, write_student

ASSIGNMENT = "knn"
MARKER = "SIMULATED.txt"
NOTICE = "Made by `nearmark demo`. Every student here is simulated; none is a real person.\n"
ENDLESS_LOOP = "def knn_regress(X_train, y_train, X_query, k):\n    while True:\n        pass"
CRASH = "import os\nos._exit(1)"


def demo(
    out: StrPath = "demo",
    *,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> ClassResult:
    """Fill `out` with `build/`, `submissions/` and `results/`."""
    out = Path(out)
    if out.exists() and any(out.iterdir()) and not (out / MARKER).exists():
        raise NearmarkError(f"{out} already holds other files. Choose another folder with --out.")
    out.mkdir(parents=True, exist_ok=True)
    (out / MARKER).write_text(NOTICE, "utf-8")
    shutil.rmtree(out / "results", ignore_errors=True)

    [built] = build([ASSIGNMENT], out / "build", course=Course.bundled().root)
    simulate_class(built.assignment, out / "submissions", 26)
    _add_troubled_students(built.assignment, out / "submissions")
    result = grade(
        built.autograder,
        out / "submissions",
        out / "results",
        limits=Limits(cell_seconds=2),
        sandbox=not why_unavailable(),  # The code is our own, so the demo runs anywhere.
        on_progress=on_progress,
    )
    report(result.out)
    return result


def _add_troubled_students(assignment: Assignment, folder: Path) -> None:
    right = assignment.solution
    write_student(assignment, folder / "student27.ipynb", {})
    write_student(assignment, folder / "student28.ipynb", right | {"knn_regress": ENDLESS_LOOP})
    write_student(assignment, folder / "student29.ipynb", right | {"knn_classify": CRASH})
    cut_short = (folder / "student01.ipynb").read_bytes()[:5000]
    (folder / "student30.ipynb").write_bytes(cut_short)
