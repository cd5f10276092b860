"""One student's grade: the verdicts on their work, and what they add up to."""

import re
from dataclasses import dataclass, field

from nearmark.autograder import Autograder
from nearmark.grading.record import CellError
from nearmark.intake.lms import Identity
from nearmark.runtime.verdict import Verdict

MAX_NOTES_LISTED = 3
MISSING_PACKAGE = re.compile(r"ModuleNotFoundError: No module named '(\w+)")


@dataclass(frozen=True)
class Grade:
    """A submission that could not be graded has a `problem`, no verdicts and no total."""

    student: str
    identity: Identity
    autograder: Autograder = field(repr=False, compare=False)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    errors: list[CellError] = field(default_factory=list)
    problem: str = ""
    notes: list[str] = field(default_factory=list)  # what was chosen, skipped or stopped
    written: dict[str, str] = field(default_factory=dict)
    seen: dict[str, str] = field(default_factory=dict)  # a digest of what each answer gave
    code: dict[str, str] = field(default_factory=dict)  # of the cells in `errors`, by number

    @property
    def total(self) -> float | None:
        """The points so far. None, rather than too low, if a check could not decide its own."""
        if self.problem or self._with_status("check failed"):
            return None
        return self.autograder.total(sum(v.points or 0 for v in self.verdicts.values()))

    @property
    def out_of(self) -> float:
        """A written question counts, here and in `total`, once it is marked."""
        written = self.autograder.written if self.verdicts else []
        marked = sum(q.points for q in written if q.id not in self.unmarked)
        return round(self.autograder.out_of + marked, 6)

    @property
    def unmarked(self) -> list[str]:
        return self._with_status("awaiting marking")

    @property
    def needs_attention(self) -> bool:
        return self.total is None or bool(self.notes)

    @property
    def missing_packages(self) -> set[str]:
        texts = [error.error for error in self.errors] + [v.message for v in self.verdicts.values()]
        return set(MISSING_PACKAGE.findall("\n".join(texts)))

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
        if self.unmarked:
            parts.append(f"awaiting marking: {', '.join(self.unmarked)}")
        return "; ".join(parts)

    def _with_status(self, status: str) -> list[str]:
        return [name for name, verdict in self.verdicts.items() if verdict.status == status]
