"""Fill in Moodle's grading worksheet, and pack feedback pages for its upload."""

import re
from collections.abc import Iterable
from pathlib import Path

from nearmark.archives import write_zip
from nearmark.errors import NearmarkError
from nearmark.exports.matching import Export, Key, Seat, fill, moodle_key
from nearmark.exports.sheet import Sheet, as_id, fold
from nearmark.grading.grade import Grade
from nearmark.reports.feedback import feedback_page
from nearmark.reports.table import as_text, write_csv

REQUIRED = ("Identifier", "Grade", "Last modified (grade)")  # which Moodle matches exactly
FEEDBACK = "Feedback comments"
ALIASES = ("Email address", "ID number", "Username")
PARTICIPANT = re.compile(r"(?P<word>\D+?)\s*(?P<id>\d+)")


def fill_moodle(
    source: Path, grades: Iterable[Grade], export: Export, column: str | None, autograded_only: bool
) -> None:
    """Only graded rows are written, with their comments as they were: a blank would erase.

    In another language, `column` names the grade, and the other columns are known by their place.
    """
    title = column or "Grade"
    wanted = f"a {title!r} column. If Moodle is not in English, name that column with --column"
    sheet = Sheet.read(source, lambda cells: fold(title) in cells, wanted)
    target, header = sheet.column(title) or 0, list(sheet.header)
    for name in (*REQUIRED, FEEDBACK):
        if (index := sheet.column(name)) is not None:
            header[index] = name
        elif not column and name in REQUIRED:
            raise NearmarkError(f"{source} has no {name!r} column. Download it from Moodle again.")
    limit = sheet.column("Maximum Grade")
    if limit is None and (not column or target + 1 == len(header)):
        raise NearmarkError(f"{source} has no 'Maximum Grade' column. Grade in points in Moodle.")

    seats = [_seat(sheet, row, target + 1 if limit is None else limit) for row in sheet.rows]
    # In another language, the comments are known by coming last. If there are none, a date does.
    comments = FEEDBACK if {*REQUIRED} <= {*header} or FEEDBACK in header else header[-1]
    rows = [header]
    for seat, grade in fill(seats, grades, export, autograded_only):
        seat.row[target] = grade
        # Moodle stores the comment again, so that cell must stay exactly as it is. "-" is no date.
        cells = zip(header, seat.row, strict=True)
        rows.append(
            [c if name == comments or c == "-" else as_text(c.strip()) for name, c in cells]
        )
    write_csv(export.path, rows)


def _seat(sheet: Sheet, row: list[str], limit: int) -> Seat:
    def cell(name: str, otherwise: str = "") -> str:
        return otherwise if (index := sheet.column(name)) is None else row[index].strip()

    identifier = cell("Identifier", row[0].strip())
    if not (participant := PARTICIPANT.fullmatch(identifier)):
        raise NearmarkError(f"In {sheet.path}, {identifier!r} is not a participant's identifier.")
    name = cell("Full name", row[1])
    keys: set[Key] = {moodle_key(participant["id"], text) for text in (name, participant["word"])}
    keys |= {("", as_id(alias)) for alias in map(cell, ALIASES) if alias}
    keys |= {("team", as_id(team)) for team in [cell("Group")] if team}
    locked = "Locked in Moodle" if fold(cell("Grade can be changed")) == "no" else ""
    return Seat(f"{name} ({identifier})", row, keys, sheet.maximum(row[limit]), locked)


def write_feedback_zip(grades: Iterable[Grade], export: Export) -> None:
    pages = {}
    for grade in grades:
        who = grade.identity
        if who.lms == "moodle" and who.id:
            name = f"{who.name}_{who.id}_assignsubmission_file_feedback.html"
            pages[name] = feedback_page(grade)
        else:
            export.left_out["Not from a Moodle download"].append(grade.student)
    write_zip(export.path, pages)
    export.written = len(pages)
