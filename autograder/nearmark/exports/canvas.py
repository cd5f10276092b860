"""Fill in Canvas's gradebook export."""

import re
from collections.abc import Iterable
from pathlib import Path

from nearmark.autograder import Autograder
from nearmark.errors import NearmarkError
from nearmark.exports.matching import Export, Seat, fill
from nearmark.exports.sheet import Sheet, as_id, fold
from nearmark.grading.grade import Grade
from nearmark.reports.table import as_text, write_csv

# In the order that Canvas's import relies on.
NAMES = ("Student", "LastName", "FirstName")
ALIASES = ("SIS User ID", "SIS Login ID", "Integration ID")
IDENTITY = (*NAMES, "ID", *ALIASES, "Root Account", "Section")
ASSIGNMENT = re.compile(r"(?P<title>.*\S)\s*\(\d+\)")


def fill_canvas(
    source: Path,
    key: Autograder,
    grades: Iterable[Grade],
    export: Export,
    column: str | None,
    autograded_only: bool,
) -> None:
    """Only this assignment's column and the graded rows are written: a blank would erase."""
    sheet = Sheet.read(source, lambda cells: {"id", "section"} <= cells, "Canvas's ID and Section")
    identity = {name: index for name in IDENTITY if (index := sheet.column(name)) is not None}
    names = [identity[name] for name in NAMES if name in identity]
    if not names:
        raise NearmarkError(f"{source} has no Student column. Export it from Canvas again.")
    target = _assignment_column(sheet, key, column)
    export.column = sheet.header[target]
    possible = [row for row in sheet.rows if "points possible" in {fold(row[n]) for n in names}]
    if not possible:
        raise NearmarkError(f"{source} has no Points Possible row. Export it from Canvas again.")
    maximum, id = sheet.maximum(possible[0][target]), identity["ID"]

    seats = []
    for row in (row for row in sheet.rows if row[id].strip()):
        if not as_id(row[id]).isdecimal():
            raise NearmarkError(f"In {source}, {row[id]!r} is not a Canvas ID. Export it again.")
        row[id] = as_id(row[id])
        aliases = {as_id(row[identity[name]]) for name in ("ID", *ALIASES) if name in identity}
        keys = {("canvas", row[id]), *(("", alias) for alias in aliases if alias)}
        protected = {"ex": "Excused", "n/a": "Not assigned to them"}.get(fold(row[target]), "")
        seats.append(Seat(" ".join(row[n] for n in names), row, keys, maximum, protected))

    rows = [
        [*identity, sheet.header[target]],
        ["    Points Possible", *[""] * (len(identity) - 1), f"{maximum:.10g}"],
    ]
    for seat, grade in fill(seats, grades, export, autograded_only):
        rows.append([*(as_text(seat.row[index].strip()) for index in identity.values()), grade])
    write_csv(export.path, rows)


def _assignment_column(sheet: Sheet, key: Autograder, wanted: str | None) -> int:
    titles = {
        n: m["title"] for n, text in enumerate(sheet.header) if (m := ASSIGNMENT.fullmatch(text))
    }
    if wanted:
        found = [n for n in titles if fold(wanted) in (fold(titles[n]), fold(sheet.header[n]))]
    else:
        ours = {_words(key.name), _words(key.title)}
        found = [n for n in titles if _words(titles[n]) in ours or len(titles) == 1]
        found = found or [n for n in titles if any(_mentions(titles[n], name) for name in ours)]
    if len(found) != 1:
        listed = "; ".join(sheet.header[n] for n in titles) or "none"
        raise NearmarkError(
            f"It is not clear which column of {sheet.path} is for {wanted or key.name!r}. "
            f"Name it with --column. Its assignments are: {listed}."
        )
    return found[0]


def _words(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _mentions(title: str, words: str) -> bool:
    """So that "HW 2: k-NN" is for knn, but "HW 10" is not for hw1."""
    return bool(re.search(r"\b" + r"[\W_]*".join(words) + r"\b(?![.-]\d)", title.casefold()))
