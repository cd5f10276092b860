"""One student's grade: the verdicts on a record, and what they add up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from nearmark.autograder import Autograder
from nearmark.grading.edition import Edition
from nearmark.grading.record import Attempt, CellError, Record
from nearmark.runtime.cases import FAULTS
from nearmark.runtime.cells import Cell
from nearmark.runtime.judge import judge
from nearmark.runtime.verdict import Verdict

MAX_NOTES_LISTED = 3
OTHER_SEED = (
    "the notebook's numbers or options are not those of this autograder, "
    "so it probably comes from a bundle built with another seed"
)


@dataclass(frozen=True)
class Grade:
    """A submission that could not be graded has a `problem`, no verdicts and no total."""

    student: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    errors: list[CellError] = field(default_factory=list)
    problem: str = ""
    notes: list[str] = field(default_factory=list)  # what the staff may want to look into

    @property
    def total(self) -> float | None:
        """The automatic points. None, rather than too low, if any of them is undecided."""
        if self.problem or self._with_status("check failed"):
            return None
        return round(sum(verdict.points or 0 for verdict in self.verdicts.values()), 6)

    @property
    def needs_attention(self) -> bool:
        return self.total is None or bool(self.notes)

    @property
    def status(self) -> str:
        if self.problem:
            return f"not graded: {self.problem}"
        failed = self._with_status("check failed")
        parts = [f"incomplete: the check of {', '.join(failed)} failed" if failed else "graded"]
        parts += self.notes[:MAX_NOTES_LISTED]
        if len(self.notes) > MAX_NOTES_LISTED:
            parts.append(f"{len(self.notes) - MAX_NOTES_LISTED} more such notes")
        if raised := sum(not error.fault for error in self.errors):
            parts.append(f"{raised} cell{'s' * (raised > 1)} raised an error")
        if written := self._with_status("awaiting marking"):
            parts.append(f"awaiting marking: {', '.join(written)}")
        return "; ".join(parts)

    def _with_status(self, status: str) -> list[str]:
        return [name for name, verdict in self.verdicts.items() if verdict.status == status]


def judge_attempt(autograder: Autograder, edition: Edition, attempt: Attempt) -> Grade:
    student, cells, record = attempt.student, attempt.cells, attempt.record
    other_seed, changed = edition.compare(cells)
    if attempt.problem or other_seed:
        return Grade(student, problem=attempt.problem or OTHER_SEED)
    verdicts = {}
    for question in autograder.questions:
        verdict = judge(question, record.observations)
        if verdict.status not in ("right", "check failed"):
            cause = _cause(question.id, verdict, cells, record.errors)
            verdict = replace(verdict, message=f"{verdict.message} {cause}".strip())
        verdicts[question.id] = verdict
    notes = [*_faults(record), *(f"the given value of {name} was changed" for name in changed)]
    return Grade(student, verdicts, record.errors, notes=notes)


def _faults(record: Record) -> Iterator[str]:
    yield from (f"cell {error.number} {error.what}" for error in record.errors if error.fault)
    for name, observation in record.observations.items():
        problems = (str(case.get("problem")) for group in observation.values() for case in group)
        if fault := next((problem for problem in problems if problem in FAULTS), None):
            yield f"{name} {FAULTS[fault]}"


def _cause(name: str, verdict: Verdict, cells: Sequence[Cell], errors: list[CellError]) -> str:
    """Why an answer that the student wrote may never have taken effect."""
    for error in errors:
        if cells[error.number - 1].answers(name):
            return f"Its cell, number {error.number}, {error.what}."
    if verdict.status == "not answered":
        for number, cell in enumerate(cells, 1):
            if not cell.is_code and cell.answers(name):
                kind = "Markdown" if cell.kind == "markdown" else "raw text"
                return f"Cell {number} seems to hold it, but is {kind}, not code, so it never ran."
    if "NameError" in verdict.message and errors:
        return f"The cause may be cell {errors[0].number}, which {errors[0].what}."
    return ""
