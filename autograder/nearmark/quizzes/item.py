"""A self-check question, as its author typed it."""

from dataclasses import dataclass, field
from pathlib import Path

from nearmark.errors import AuthorError, Finding

KINDS = ("choice", "select-all", "number")


@dataclass
class Option:
    """For a number, `text` is a value. `holds` is the witness's test of whether it is right."""

    right: bool
    text: str
    why: str = ""
    holds: str = ""


@dataclass
class Item:
    """`code` holds its Python blocks by role: setup, numbers, figure and witness."""

    id: str
    file: Path
    line: int
    topic: str
    kind: str = "choice"
    objectives: list[str] = field(default_factory=list)
    tolerance: float = 0.0
    prompt: str = ""
    options: list[Option] = field(default_factory=list)
    code: dict[str, str] = field(default_factory=dict)

    def finding(self, problem: str, fix: str) -> Finding:
        return Finding(f"{self.file}:{self.line}", self.id, problem, fix)

    def error(self, problem: str, fix: str) -> AuthorError:
        return AuthorError(self.finding(problem, fix))
