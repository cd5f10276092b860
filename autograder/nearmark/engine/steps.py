"""What a worker can be asked to do. Each step travels as JSON and gets one report back."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from nearmark.runtime.plain import Plain

MAX_REPORT_BYTES = 2_000_000
OTTER_TESTS = "nearmark.engine.worker.otter_tests"  # among the modules, for Otter's steps
# A function that always hangs would otherwise cost a full time-out in each of its groups.
MAX_FAULTS_PER_ANSWER = 2

# May hold "outcomes" (of a Look), "error" and "line" (of a Run), and "fault" (a limit or a crash).
Report = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Step:
    @cached_property
    def json(self) -> str:
        return json.dumps({"do": type(self).__name__, **vars(self)})


@dataclass(frozen=True, eq=False)
class Run(Step):
    """Run one cell."""

    code: str


@dataclass(frozen=True, eq=False)
class Save(Step):
    """Remember what every name refers to at this moment."""

    bookmark: str


@dataclass(frozen=True, eq=False)
class Restore(Step):
    """Make every name refer to what it did at a `Save`."""

    bookmark: str


@dataclass(frozen=True, eq=False)
class Look(Step):
    """Observe one answer. Looks that share a `topic` share an allowance of faults."""

    name: str
    topic: str
    inputs: list[Plain] | None = None
    forbid: list[str] = field(default_factory=list)
    probe: dict[str, str] | None = None


@dataclass(frozen=True, eq=False)
class StartOtter(Step):
    """Put stock Otter in grading mode. Later reports hold the results of its tests."""


@dataclass(frozen=True, eq=False)
class RunTest(Step):
    """Run one of Otter's test files, unless the notebook has done so."""

    path: str


@dataclass(frozen=True, eq=False)
class DescribeTest(Step):
    """List the cases of one of Otter's test files."""

    path: str


@dataclass(frozen=True)
class Program:
    """The worker hears of `hidden` only once all reports on `shown` are in.

    So nothing that a student is later shown can carry a hidden input.
    """

    shown: list[Step]
    hidden: list[Step] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # the student's own, by name

    @property
    def steps(self) -> list[Step]:
        return self.shown + self.hidden
