"""A built question: everything that observing and judging need, as JSON-ready data."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from types import CodeType
from typing import Any, Literal

from .plain import Plain

Kind = Literal["function", "value", "property", "choice", "select-all", "written", "otter"]

# What one call, or one look at a variable, gave: {"value": plain} or {"problem": name, ...}.
Outcome = dict[str, Any]
# The outcomes of one question, by group name.
Observation = dict[str, list[Outcome]]

ANSWER = "answer"  # the only group of a question that reads a variable
EXAMPLES = "examples"  # the public group of a question that makes calls


@dataclass
class Tolerance:
    """A number is right within `absolute + relative * abs(expected)`."""

    absolute: float = 1e-6
    relative: float = 1e-5


@dataclass
class Code:
    """A function of the instructor's, as self-contained source."""

    name: str
    source: str

    def load(self) -> Any:
        namespace: dict[str, Any] = {}
        exec(_compiled(self.source), namespace)
        return namespace[self.name]


@dataclass
class Rule:
    """Something that every right answer satisfies: `test(answer, *arguments)` is true."""

    text: str
    test: Code
    public: bool = False


@dataclass
class Group:
    """Cases that pass or fail together. Without `inputs`, the answer is read, not called."""

    name: str
    public: bool
    inputs: list[Plain] | None = None
    expected: list[Plain] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    tolerance: Tolerance = field(default_factory=Tolerance)


@dataclass
class Mistake:
    """A known wrong answer, recognised by what it gives."""

    name: str
    hint: str
    observation: Observation


@dataclass
class FollowThrough:
    """How to recompute a value from the student's own earlier answers."""

    reference: Code
    answers: dict[str, Plain]  # earlier questions, with their right answers
    given: dict[str, Plain]  # the notebook's own variables


@dataclass
class Question:
    """One question. In a student bundle it has no hidden group and no key."""

    id: str
    kind: Kind
    points: float
    groups: list[Group]
    objectives: list[str] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    form_only: bool = False  # `expected` shows the type of the answer, not the answer
    parameters: list[str] = field(default_factory=list)
    forbid: list[str] = field(default_factory=list)
    probe: Code | None = None
    follow_through: FollowThrough | None = None
    options: list[Any] = field(default_factory=list)  # letters, or the possible values
    within: list[float] = field(default_factory=list)  # the bounds of a plausible number
    option_hints: dict[str, str] = field(default_factory=dict)
    rubric: dict[str, float] = field(default_factory=dict)

    @property
    def makes_calls(self) -> bool:
        return self.groups[0].inputs is not None

    @property
    def steps(self) -> int:
        """Into how many equal steps the points divide."""
        if self.makes_calls:
            return len(self.groups)
        if self.kind == "select-all":
            right = len(self.groups[0].expected[0])
            return right * max(len(self.options) - right, 1)
        return max(len(self.groups[0].rules), 1)

    def worth(self, steps: int) -> float:
        """The points for so many steps: to two decimals, or in full."""
        if steps == self.steps:
            return self.points
        return float(round(Fraction(str(self.points)) * steps / self.steps, 2))

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Question":
        """The inverse of `dataclasses.asdict`."""
        question = cls(**data)
        question.groups = [_group(group) for group in data["groups"]]
        question.mistakes = [Mistake(**mistake) for mistake in data["mistakes"]]
        question.probe = data["probe"] and Code(**data["probe"])
        if follow := data["follow_through"]:
            reference = Code(**follow["reference"])
            question.follow_through = FollowThrough(reference, follow["answers"], follow["given"])
        return question


@lru_cache(maxsize=256)
def _compiled(source: str) -> CodeType:
    return compile(source, "<check>", "exec")


def _group(data: dict[str, Any]) -> Group:
    rules = [Rule(rule["text"], Code(**rule["test"]), rule["public"]) for rule in data["rules"]]
    return Group(**{**data, "rules": rules, "tolerance": Tolerance(**data["tolerance"])})
