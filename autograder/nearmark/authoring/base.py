"""What every kind of question has in common."""

import inspect
import keyword
import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from nearmark.errors import AuthorError, Finding
from nearmark.runtime.question import ANSWER, Group, Kind, Question


@dataclass(frozen=True)
class Variant:
    """One way to answer a question, as the source of a cell. A mistake has a hint."""

    name: str
    source: str
    hint: str = ""
    function: Callable[..., Any] | None = None


class Draft:
    """A question as its author wrote it. The build turns it into a `Question` with a key."""

    kind: ClassVar[Kind]

    def __init__(self, id: str, *, points: float, objectives: Sequence[str] = ()) -> None:
        frame = inspect.currentframe()
        while frame and frame.f_globals.get("__package__") == __package__:
            frame = frame.f_back
        self.where = f"{Path(frame.f_code.co_filename)}:{frame.f_lineno}" if frame else ""
        self.id, self.points = id, points
        self.objectives = as_list(objectives)
        self.solution: Variant | None = None
        self.alternatives: list[Variant] = []
        self.mistakes: list[Variant] = []

        if not (isinstance(id, str) and id.isidentifier()) or keyword.iskeyword(id):
            raise self.error("the id is not a Python name.", "Use the name of the answer.")
        if id in ("student", "total", "out_of", "status", "grader"):
            raise self.error("the id is reserved.", "Give the answer another name.")
        if not isinstance(points, (int, float)) or not 0 <= points < math.inf:
            raise self.error(f"{points!r} is not a number of points.", "Give 0 or more.")

    @property
    def variants(self) -> list[Variant]:
        """The reference answer, then the other right answers, then the mistakes."""
        if not self.solution:
            fix = "Decorate one function with the question's `reference`."
            raise self.error("there is no reference answer.", fix)
        return [self.solution, *self.alternatives, *self.mistakes]

    @property
    def inputs(self) -> list[str]:
        """The notebook variables that the reference answer is computed from."""
        return []

    def outline(self, seed: int) -> Question:
        """The question with its inputs, but as yet without expected values or mistakes."""
        groups = [Group(ANSWER, public=True)]
        return Question(self.id, self.kind, self.points, groups, self.objectives)

    def finding(self, problem: str, fix: str) -> Finding:
        return Finding(self.where, str(self.id), problem, fix)

    def error(self, problem: str, fix: str) -> AuthorError:
        return AuthorError(self.finding(problem, fix))


def as_list(names: Sequence[Any]) -> list[Any]:
    """One name may stand for a list of one."""
    return [names] if isinstance(names, str) else list(names)


def generator(seed: int, purpose: str) -> np.random.Generator:
    """A generator for each purpose, so that editing one question leaves the others as they were."""
    return np.random.default_rng([seed, zlib.crc32(purpose.encode())])
