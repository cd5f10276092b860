"""Put a failed case into words."""

from typing import Any

import pandas as pd

from .cases import PROBLEMS, Result
from .compare import is_finite, literal
from .plain import restore
from .question import Group, Question
from .verdict import Example

MAX_SHOWN = 600
MAX_ROWS_SHOWN = 10
NOT_RIGHT = ", which is not right."  # ends a message that quotes the answer


def explain(question: Question, group: Group, result: Result) -> str:
    """One sentence on the problem.

    For a hidden case it quotes nothing that the student's code made, not even an error's name,
    because that could carry the hidden inputs out.
    """
    name = f"`{question.id}`"
    if result.problem == "library":
        modules = " or ".join(f"`{module}`" for module in question.forbid)
        return f"{name} calls {modules}, which earns no marks here: write the steps yourself."
    if not group.public:
        vague = {"none": "returned None", "form": "returned the wrong type or shape"}
        what = (PROBLEMS | vague).get(result.problem, "gave a wrong result")
        rule = (
            f" Requirement: {result.detail}." if result.problem == "rule" and result.detail else ""
        )
        return f"{name} {what} in the hidden tests of {group.name}.{rule}"
    verb = "returned" if question.makes_calls else "holds"
    match result.problem:
        case "raised":
            return f"{name} raised {result.detail.rstrip('.')}."
        case "none":
            return f"{name} returned None. Does every path through it end in `return`?"
        case "form" if isinstance(result.value, tuple) and "single value is" in result.detail:
            return f"{name} {verb} {result.detail}. In Python, a comma separates two values."
        case "form":
            return f"{name} {verb} {result.detail}."
        case "rule":
            return f"{name} misses a requirement: {result.detail}."
        case "values" if not is_finite(result.value):
            return f"{name} {verb} NaN or infinity."
        case "values" if not question.makes_calls and len(text := literal(result.value)) < 60:
            return f"{name} holds {text}{NOT_RIGHT}"
        case "values":
            return f"{name} {verb} the wrong value."
    return f"{name} {PROBLEMS[result.problem]}."


def example(question: Question, group: Group, index: int, result: Result) -> Example | None:
    """The input, expected and got of a public call."""
    if not group.public or not group.inputs or result.problem in ("library", "not a function"):
        return None
    arguments = [_show(argument) for argument in restore(group.inputs[index])]
    names = question.parameters or [""] * len(arguments)
    call = "\n".join(
        f"{name} = {text}".removeprefix(" = ") for name, text in zip(names, arguments, strict=False)
    )
    many_right = question.kind == "property"
    expected = "" if many_right else _show(restore(group.expected[index]))
    got = "" if result.value is None else _show(result.value)
    # A probe's findings are not the student's own result, and a long one explains nothing.
    return Example(call, expected, "" if question.probe and len(got) > MAX_SHOWN else got)


def _show(value: Any) -> str:
    if isinstance(value, (pd.DataFrame, pd.Series)) and len(value) > MAX_ROWS_SHOWN:
        return f"a {type(value).__name__} of {len(value)} rows"
    text = literal(value)
    return text if len(text) <= MAX_SHOWN else f"{text[:MAX_SHOWN]}..."
