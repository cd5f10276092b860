"""Judge one outcome against one case."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .compare import FormError, conform, equal, fold, is_finite, literal
from .observe import MAX_DETAIL
from .plain import restore
from .question import Group, Observation, Outcome, Question

FAULTS = {
    "time": "ran past the time limit",
    "memory": "ran past the memory limit",
    "output": "printed more than the limit",
    "disk": "wrote more to disk than the limit",
    "threads": "started more threads than the limit",
    "crash": "crashed Python",
    "not run": "could not be run after earlier faults",
}
PROBLEMS = {
    "missing": "is not answered yet",
    "not a function": "should be a function",
    "library": "calls a library routine that does the job for it",
    "raised": "raised an error",
    "changed input": "changed the data that was passed to it",
    "too large": "gave a result that is far too large",
    "unreadable": "gave a result that could not be read",
    **FAULTS,
}


@dataclass(frozen=True)
class Result:
    """`problem` is empty for a pass, a key of `PROBLEMS`, or none, form, values or rule."""

    problem: str = ""
    detail: str = ""
    value: Any = None
    rules_met: int = 0

    @property
    def broke(self) -> bool:
        """Whether the code failed outright, by an error or by NaN."""
        return self.problem == "raised" or bool(self.problem and not is_finite(self.value))


def judge_cases(question: Question, observation: Observation) -> dict[str, list[Result]]:
    """The result of every case, by group. A case with no outcome has not passed."""
    results = {}
    for group in question.groups:
        outcomes = observation.get(group.name, [])
        if len(outcomes) != len(group.expected):
            outcomes = [{"problem": "not run"}] * len(group.expected)
        results[group.name] = [
            _judge_case(question, group, index, outcome) for index, outcome in enumerate(outcomes)
        ]
    return results


def read(outcome: Outcome) -> Result:
    """Unpack an outcome, which the student's code may have forged."""
    if "value" not in outcome:
        problem = str(outcome.get("problem"))
        detail = str(outcome.get("detail", ""))[:MAX_DETAIL]
        return Result(problem if problem in PROBLEMS else "unreadable", detail)
    try:
        value = restore(outcome["value"])
    except ValueError:
        return Result("unreadable")
    return Result("none" if value is None else "", value=value)


def _judge_case(question: Question, group: Group, index: int, outcome: Outcome) -> Result:
    result = read(outcome)
    if result.problem:
        return result
    typed = question.kind == "value"
    any_length = question.kind == "property" or question.form_only
    expected = restore(group.expected[index])
    try:
        answer = conform(result.value, expected, any_length=any_length, typed=typed)
    except FormError as error:
        return Result("form", str(error), result.value)
    if wanted := _implausible(question, answer, expected):
        return Result("form", f"{literal(result.value)[:40]} where {wanted} is expected", answer)
    if group.rules:
        arguments = group.inputs[index] if group.inputs else []
        for met, rule in enumerate(group.rules):
            # Later rules may rely on earlier ones, so the first that fails ends the matter.
            if not rule.test.load()(answer, *restore(arguments)):
                return Result("rule", rule.text, result.value, met)
        return result
    if question.form_only or equal(
        answer, conform(expected, expected, typed=typed), group.tolerance
    ):
        return result
    return Result("values", value=result.value)


def _implausible(question: Question, answer: Any, expected: Any) -> str:
    """What a value should be like, if it cannot be right whatever the key is."""
    possible = [fold(option) if isinstance(option, str) else option for option in question.options]
    parts = answer if isinstance(answer, (list, set)) else [answer]
    if possible and not all(part in possible for part in parts):
        each = " in each place" if parts is answer else ""
        return f"one of {', '.join(map(str, question.options))}{each}"
    if question.within:
        low, high = question.within
        numbers, whole = np.ravel(answer), np.asarray(expected).dtype.kind == "i"
        if not np.all((low <= numbers) & (numbers <= high)) or (whole and np.any(numbers % 1)):
            return f"a {'whole ' * whole}number from {low:g} to {high:g}"
    return ""
