"""Read and judge one-choice and select-all answers."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from .question import Question
from .verdict import Verdict


def read_letters(answer: Any, options: Sequence[str]) -> set[str] | None:
    """The options named by `"bd"`, `"B, D"`, `"b and d"`, `["b", "d"]` and so on; else None."""
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    parts = answer if isinstance(answer, (list, tuple, set)) else [answer]
    if not all(isinstance(part, str) for part in parts):
        return None
    letters = set(re.sub(r"\b(AND|OPTIONS?)\b|[\W_]", "", " ".join(parts).upper()))
    # One option copied out in full, as in "C. Hamming".
    if copied := re.fullmatch(r"\W*([A-Z])[.):]\W+\w\w[^\n]*", " ".join(parts).upper()):
        letters = letters if letters <= set(options) else {copied[1]}
    return letters if letters <= set(options) else None


def judge_choice(question: Question, answer: Any) -> Verdict:
    name, options = f"`{question.id}`", question.options
    chosen = read_letters(answer, options)
    if chosen == set():
        return Verdict("not answered", f"{name} is not answered yet.")
    if chosen is None or (question.kind == "choice" and len(chosen) > 1):
        wanted = "one letter" if question.kind == "choice" else "letters"
        return Verdict("wrong", f"{name} should be {wanted} from {', '.join(options)}, in quotes.")
    you_chose = f"You chose {', '.join(sorted(chosen))}."
    if question.form_only:
        return Verdict("recorded", you_chose, None)
    letters = "".join(sorted(chosen))
    key = set(question.groups[0].expected[0])
    if chosen == key:
        return Verdict("right", f"{you_chose} Right.", question.points, chosen=letters)

    # The share of right options chosen, less the share of wrong ones: choosing all earns nothing.
    wrong_options = max(len(options) - len(key), 1)
    steps = max(len(chosen & key) * wrong_options - len(chosen - key) * len(key), 0)
    points = question.worth(steps) if question.kind == "select-all" else 0.0
    first = min(chosen - key or key - chosen)
    problem = f"Option {first} is wrong." if first in chosen else "A right option is missing."
    return Verdict(
        "partly right" if points else "wrong",
        f"{you_chose} {problem if question.kind == 'select-all' else 'That is not right.'}",
        points,
        hint=question.option_hints.get(first, ""),
        chosen=letters,
        mistake=f"{'chose' if first in chosen else 'missed'} {first}",
    )
