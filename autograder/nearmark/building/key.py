"""Fill in a question's key from its rehearsal, and cut the public part from it."""

import json
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from nearmark.authoring.source import definition
from nearmark.building.rehearsal import Rehearsal
from nearmark.runtime.cases import PROBLEMS, read
from nearmark.runtime.compare import describe
from nearmark.runtime.judge import judge
from nearmark.runtime.plain import Estimator, Plain, is_data, reduce, restore
from nearmark.runtime.question import Code, FollowThrough, Group, Mistake, Question, Tolerance


def with_key(question: Question, rehearsal: Rehearsal, answers: set[str]) -> Question:
    """`answers` holds the ids of all the assignment's questions."""
    reference, *others = rehearsal.trials
    groups = [replace(group, expected=_expected(group, rehearsal)) for group in question.groups]
    mistakes = [
        Mistake(trial.variant.name, trial.variant.hint, trial.observation)
        for trial in others
        if trial.variant.hint and not question.option_hints
    ]
    question = replace(question, groups=groups, mistakes=mistakes)

    earlier = {name: value for name, value in rehearsal.inputs.items() if name in answers}
    if earlier and reference.variant.function:
        given = {name: value for name, value in rehearsal.inputs.items() if name not in answers}
        for name, value in rehearsal.inputs.items():
            if value is None or not is_data(value):
                fix = "To follow an earlier answer, take only numbers, text, arrays and tables."
                raise rehearsal.draft.error(f"its parameter `{name}` is not small plain data.", fix)
        code = Code("reference", definition(reference.variant.function, "reference"))
        question.follow_through = FollowThrough(code, earlier, given)
    return question


def public_part(question: Question) -> Question:
    """All that a student's bundle may know of a question."""
    examples = question.groups[0]
    rules = [rule for rule in examples.rules if rule.public]
    public = Question(
        question.id,
        question.kind,
        question.points,
        [replace(examples, rules=rules)],
        parameters=question.parameters,
        forbid=question.forbid,
        probe=question.probe,
        options=question.options,
        within=question.within,
        form_only=question.kind != "function",
    )
    if public.form_only:
        public.groups[0].expected = [
            _blank(restore(value), bool(question.within)) for value in examples.expected
        ]
        public.groups[0].tolerance = Tolerance()
    if question.makes_calls:
        for mistake in question.mistakes:
            seen = {examples.name: mistake.observation[examples.name]}
            if not judge(replace(public, mistakes=[]), {public.id: seen}).passed:
                public.mistakes.append(replace(mistake, observation=seen))
    return public


def _expected(group: Group, rehearsal: Rehearsal) -> list[Plain]:
    outcomes = rehearsal.trials[0].observation[group.name]
    for outcome in outcomes:
        result = read(outcome)
        if result.problem or '{"opaque": ' in json.dumps(outcome):
            what = PROBLEMS.get(result.problem, f"gave {describe(result.value)}")
            where = f" on {group.name!r}" if group.inputs else ""
            detail = f" ({result.detail})" if result.detail else ""
            fix = "Make it give numbers, text, arrays, tables or an estimator, for every case."
            raise rehearsal.draft.error(f"the reference {what}{where}{detail}.", fix)
    return [outcome["value"] for outcome in outcomes]


def _blank(value: Any, show_whole: bool) -> Plain:
    """A value of the same type that says nothing else, not even a length."""
    if isinstance(value, Estimator):
        return {"estimator": "BaseEstimator", "params": reduce({})}
    if isinstance(value, (np.ndarray, pd.Series)):
        return _blank(value.tolist(), show_whole)
    if isinstance(value, (list, tuple)):
        blanks = [_blank(item, show_whole) for item in value]
        return blanks[:1] if all(blank == blanks[0] for blank in blanks) else blanks
    return 0.0 if type(value) is int and not show_whole else reduce(type(value)())
