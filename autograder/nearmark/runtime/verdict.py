"""What judging an answer concludes."""

import html
import re
from dataclasses import dataclass
from typing import Literal

Status = Literal[
    "right",
    "partly right",
    "wrong",
    "not answered",
    "recorded",  # the form is fine; only the autograder can tell more
    "awaiting marking",
    "check failed",  # the staff's error
]


@dataclass(frozen=True)
class Example:
    """A public case that failed, ready to show."""

    call: str
    expected: str
    got: str

    def rows(self) -> list[tuple[str, str]]:
        rows = [("Input", self.call), ("Expected", self.expected), ("Got", self.got)]
        return [(label, text) for label, text in rows if text]


@dataclass(frozen=True)
class Verdict:
    """`points` is None while a person still has to decide."""

    status: Status
    message: str
    points: float | None = 0.0
    hint: str = ""
    mistake: str = ""
    example: Example | None = None
    followed_through: bool = False
    staff_detail: str = ""
    chosen: str = ""  # the letters, for a choice
    by_person: bool = False
    rubric_met: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return self.status in ("right", "recorded", "awaiting marking")

    def __str__(self) -> str:
        lines = [self.message]
        for label, text in self.example.rows() if self.example else []:
            lines.append(f"  {label + ':':<10}" + text.replace("\n", "\n" + " " * 12))
        if self.hint:
            lines.append(f"Hint: {self.hint}")
        return "\n".join(lines)


def format_points(points: float | None) -> str:
    return "" if points is None else f"{points:.10g}"


def to_html(text: str) -> str:
    """A message or hint as HTML: `backticks` mark code, and all else stays text."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))
