"""`grades.csv`: a row for each student and a column for each question."""

import csv
from collections.abc import Iterable
from pathlib import Path

from nearmark.autograder import Autograder
from nearmark.grading.grade import Grade
from nearmark.runtime.verdict import format_points

FORMULA_STARTS = ("=", "+", "-", "@")


def write_grades(path: Path, autograder: Autograder, grades: Iterable[Grade]) -> None:
    """A score that is not decided is blank, never 0."""
    names = [question.id for question in autograder.questions]
    draft = path.with_suffix(".part")
    with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
        table = csv.writer(file)
        table.writerow(["student", *names, "total", "out_of", "status"])
        for grade in grades:
            scores = [grade.verdicts[name].points if grade.verdicts else None for name in names]
            numbers = map(format_points, [*scores, grade.total, autograder.out_of])
            table.writerow([_as_text(grade.student), *numbers, grade.status])
    draft.replace(path)


def _as_text(text: str) -> str:
    """A spreadsheet would run a name such as `=1+1`."""
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
