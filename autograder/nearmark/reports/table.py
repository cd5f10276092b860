"""`grades.csv`: a row for each student and a column for each question."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from nearmark.autograder import Autograder
from nearmark.grading.grade import Grade
from nearmark.runtime.verdict import format_points

FORMULA_STARTS = ("=", "+", "-", "@")


def write_grades(
    path: Path, autograder: Autograder, grades: Iterable[Grade], from_lms: bool
) -> None:
    """A score that is not decided is blank, never 0."""
    names = [question.id for question in autograder.questions]

    def rows() -> Iterator[Sequence[str]]:
        yield [
            "student",
            *map(as_text, names),
            "total",
            "out_of",
            "status",
            *["lms_id", "late"] * from_lms,
        ]
        for grade in grades:
            scores = [grade.verdicts[name].points if grade.verdicts else None for name in names]
            numbers = map(format_points, [*scores, grade.total, grade.out_of])
            who = [as_text(grade.identity.id), "late" if grade.identity.late else ""]
            yield [as_text(grade.student), *numbers, grade.status, *who * from_lms]

    write_csv(path, rows())


def write_csv(path: Path, rows: Iterable[Sequence[str]]) -> None:
    """The old file stays whole until the new one is."""
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
            csv.writer(file).writerows(rows)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def as_text(text: str) -> str:
    """A spreadsheet would run a name such as `=1+1`."""
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
