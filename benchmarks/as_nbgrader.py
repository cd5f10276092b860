"""A Nearmark assignment as an nbgrader course, in the form that is kindest to nbgrader.

It runs the same checks, but does not import Otter, and is spared the cells that only teach.
"""

import json
import shutil
import sys
from dataclasses import asdict
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook
from timing import timed, without_grader

import nearmark
from nearmark.intake.files import single_file
from nearmark.intake.notebook import read_notebook

NAME = "assignment"
TEST = """\
from nearmark_checks.otter_check import OtterCheck
OtterCheck("", open("keys/{id}.json").read()).earns({points}, globals())"""


class NbgraderCourse:
    """Sets the course up, which is not timed. `autograde` is the command to time."""

    def __init__(self, built: nearmark.Build, notebooks: list[Path], root: Path) -> None:
        self._built = built
        source = root / "source" / NAME
        shutil.copytree(built.student, source, ignore=shutil.ignore_patterns("tests", "*.ipynb"))
        (source / "keys").mkdir()
        for question in built.key.questions:
            (source / f"keys/{question.id}.json").write_text(json.dumps(asdict(question)), "utf-8")
        self._convert(built.solution, source)
        for notebook in notebooks:
            self._convert(notebook, root / "submitted" / notebook.stem / NAME)

        nbgrader, course = [sys.executable, "-m", "nbgrader"], f"--CourseDirectory.root={root}"
        keep = "--ClearSolutions.enabled=False"
        timed([[*nbgrader, "generate_assignment", NAME, course, keep]], 1)
        self.autograde = [*nbgrader, "autograde", NAME, course]

    @staticmethod
    def totals(folder: Path) -> dict[str, float]:
        totals = {}
        for database in folder.glob("*/gradebook.db"):
            with Gradebook(f"sqlite:///{database}") as book:
                totals |= {s.student_id: s.score for s in book.assignment_submissions(NAME)}
        return totals

    def _convert(self, path: Path, folder: Path) -> None:
        points = {q.id: q.points for q in self._built.key.questions if q.kind != "written"}
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
        for cell in read_notebook(single_file(path)).cells:
            if not cell.is_code:
                notebook.cells.append(nbformat.v4.new_markdown_cell(cell.source))
            elif cell.does_work and not cell.teaching:
                notebook.cells.append(nbformat.v4.new_code_cell(without_grader(cell.source)))
            for id in (name for name in cell.checks if name in points):
                marks = {"grade": True, "grade_id": id, "points": points[id], "locked": True}
                marks |= {"solution": False, "task": False, "schema_version": 3}
                test = TEST.format(id=id, points=points[id])
                notebook.cells.append(nbformat.v4.new_code_cell(test, metadata={"nbgrader": marks}))
        folder.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, folder / f"{NAME}.ipynb")
