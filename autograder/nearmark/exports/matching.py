"""Match grades with an LMS's rows, by id and never by a person's name alone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nearmark.exports.sheet import as_id, fold
from nearmark.grading.grade import Grade

Key = tuple[str, str]  # the LMS that knows a student by it, or "" for any; and the id


@dataclass
class Export:
    """What was written, and who was left out, by reason."""

    path: Path
    written: int = 0
    column: str = ""
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


@dataclass(frozen=True)
class Seat:
    """One student's row. `protected` says why it must not be changed, if so."""

    name: str
    row: list[str]
    keys: set[Key]
    maximum: float
    protected: str = ""


def final_share(grade: Grade, export: Export, autograded_only: bool) -> float | None:
    """The share of the points earned, or None if that is not final."""
    if grade.total is None:
        export.left_out["Not graded"].append(grade.student)
    elif autograded_only:
        written = sum(grade.verdicts[q.id].points or 0 for q in grade.autograder.written)
        return (grade.total - written) / (grade.autograder.out_of or 1)
    elif grade.unmarked:
        reason = "Written answers await marking (see --autograded-only)"
        export.left_out[reason].append(grade.student)
    else:
        return grade.total / (grade.out_of or 1)
    return None


def fill(
    seats: Sequence[Seat], grades: Iterable[Grade], export: Export, autograded_only: bool
) -> list[tuple[Seat, str]]:
    """The seats that have a final grade, in their own order, each with that grade scaled."""
    index = defaultdict(list)
    for number, seat in enumerate(seats):
        for known_as in seat.keys:
            index[known_as].append(number)
    claims = defaultdict(list)
    for grade in grades:
        key = next((key for key in _keys(grade) if key in index), None)
        if not key:
            export.left_out["No row in the LMS's file"].append(grade.student)
        elif len(index[key]) > 1 and key[0] != "team":
            export.left_out["Several rows have their id"].append(grade.student)
        else:
            for number in index[key]:
                claims[number].append(grade)

    filled = []
    for number, seat in enumerate(seats):
        if not (found := claims[number]):
            export.left_out["No submission"].append(seat.name)
        elif found[1:]:
            export.left_out["Several submissions match one row"] += [g.student for g in found]
        elif seat.protected:
            export.left_out[seat.protected].append(found[0].student)
        elif (share := final_share(found[0], export, autograded_only)) is not None:
            filled.append((seat, f"{min(round(share * seat.maximum, 2), seat.maximum):.10g}"))
    export.written = len(filled)
    return filled


def moodle_key(id: str, name: str) -> Key:
    """A team's number can equal a participant's, so the name has to agree too."""
    return "moodle", f"{as_id(id)} {''.join(filter(str.isalnum, fold(name)))}"


def _keys(grade: Grade) -> list[Key]:
    who = grade.identity
    if who.lms == "moodle":
        return [moodle_key(who.id, who.name), ("team", as_id(who.name))]
    return [("canvas" if who.lms == "canvas" else "", as_id(who.id or who.name))]
