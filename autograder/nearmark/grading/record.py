"""What running a notebook showed. It holds no marks, so it can be judged again."""

from dataclasses import dataclass, field
from typing import Any, Self

from nearmark.intake.lms import Identity
from nearmark.intake.work import Work
from nearmark.runtime.cases import PROBLEMS
from nearmark.runtime.question import Observation


@dataclass(frozen=True)
class CellError:
    """A cell that raised `error`, or was stopped for a `fault`. Cells are numbered from 1."""

    number: int
    error: str = ""
    line: str = ""
    fault: str = ""

    @property
    def what(self) -> str:
        if self.fault:
            return PROBLEMS.get(self.fault, PROBLEMS["crash"])
        return f"raised {self.error.rstrip('.')}"


@dataclass(frozen=True)
class Record:
    observations: dict[str, Observation] = field(default_factory=dict)
    errors: list[CellError] = field(default_factory=list)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["observations"], [CellError(**error) for error in data["errors"]])


@dataclass(frozen=True)
class Attempt:
    """One submission. `setup` identifies the inputs, files and limits behind its `record`."""

    student: str
    identity: Identity
    work: Work
    record: Record = field(default_factory=Record)
    setup: str = ""

    def repeats(self, other: "Attempt | None") -> bool:
        """Whether it holds the same work, whatever the files are called."""
        parts = ("cells", "modules", "problem")
        return other is not None and all(
            getattr(self.work, p) == getattr(other.work, p) for p in parts
        )
