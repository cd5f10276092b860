"""The bundled course, as tests of its lessons and reference answers need it."""

import importlib.util
from contextlib import chdir
from functools import cache
from pathlib import Path

from nearmark.authoring.course import Course

ROOT = Path(__file__).parents[2]
COURSE = Course(ROOT)
NOT_NEEDED = ("import plots", "from nearmark_checks", "grader = ")


@cache
def assignment(name):
    return COURSE.load(name)


@cache
def solved(name):
    """The variables of an assignment's solution notebook, after all its graded cells have run."""
    namespace = {}
    with chdir(ROOT):
        for cell in assignment(name).handout.answered(assignment(name).solution):
            if cell.does_work and not cell.teaching:
                lines = cell.source.split("\n")
                exec(
                    "\n".join(line for line in lines if not line.startswith(NOT_NEEDED)), namespace
                )
    return namespace


def plots(name):
    """An assignment's plots.py, for tests of what its pictures claim."""
    spec = importlib.util.spec_from_file_location("plots", ROOT / "assignments" / name / "plots.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
