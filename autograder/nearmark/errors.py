"""The errors that Nearmark reports to its user instead of a traceback."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


class NearmarkError(Exception):
    """Something that the user can put right. The message names the cause."""


@dataclass(frozen=True)
class Finding:
    """One fault in an author's work: where it is, what it is and how to mend it."""

    file: Path | str
    question: str
    problem: str
    fix: str

    def __str__(self) -> str:
        question = f"question {self.question}: " if self.question else ""
        return f"{self.file}: {question}{self.problem}\n  Fix: {self.fix}"


class AuthorError(NearmarkError):
    """An assignment cannot be built."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__("\n".join(map(str, findings)))
        self.findings: Sequence[Finding] = findings
