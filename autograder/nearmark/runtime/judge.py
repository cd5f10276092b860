"""The half of a check that decides: a pure function of observations and the question."""

import traceback
from collections.abc import Mapping
from dataclasses import replace

from .cases import Result, judge_cases, read
from .choices import judge_choice
from .compare import matches, recast
from .explain import example, explain
from .mistakes import recognise
from .plain import restore
from .question import ANSWER, Observation, Question
from .verdict import Verdict

FORM_ONLY = "Only the form is checked here; whether it is right is decided when it is graded."


def judge(question: Question, observations: Mapping[str, Observation]) -> Verdict:
    """Judge one question. `observations` also holds any earlier answers that it builds on."""
    try:
        verdict = _judge(question, observations)
    except Exception:
        message = "This check failed to run. That is the course staff's error, not yours."
        return Verdict("check failed", message, None, staff_detail=traceback.format_exc())
    if verdict.status == "recorded":
        return replace(verdict, message=f"{verdict.message} {FORM_ONLY}")
    return verdict


def written_text(observation: Observation) -> str:
    """A written answer, or nothing if its stub is untouched."""
    answer = _variable(observation).value
    text = answer.strip() if isinstance(answer, str) else ""
    return "" if text == "..." else text


def _judge(question: Question, observations: Mapping[str, Observation]) -> Verdict:
    observation = observations.get(question.id, {})
    if question.kind == "written":
        return _collect(question, written_text(observation))
    if question.kind in ("choice", "select-all"):
        answer = _variable(observation)
        if not answer.problem:
            return judge_choice(question, answer.value)
        results = {ANSWER: [answer]}
    else:
        results = judge_cases(question, observation)

    failures = [
        (group, index, result)
        for group in question.groups
        for index, result in enumerate(results[group.name])
        if result.problem
    ]
    if not failures:
        return _passed(question)
    if all(result.problem in ("missing", "none") for rs in results.values() for result in rs):
        exists = failures[0][2].problem == "none"
        why = ": it returns None. Finish it with a `return`." if exists else "."
        return Verdict("not answered", f"`{question.id}` is not answered yet{why}")
    if _follows_through(question, observations):
        message = "Right, given your earlier answer. One mistake costs once."
        return Verdict("right", message, question.points, followed_through=True)

    borrowed = [failure for failure in failures if failure[2].problem == "library"]
    group, index, result = (borrowed or failures)[0]
    points = 0.0 if borrowed or question.form_only else question.worth(_steps(question, results))
    mistake = recognise(question, results)
    return Verdict(
        "partly right" if points else "wrong",
        explain(question, group, result),
        points,
        hint=mistake.hint if mistake else "",
        mistake=mistake.name if mistake else "",
        example=example(question, group, index, result),
    )


def _variable(observation: Observation) -> Result:
    return read((observation.get(ANSWER) or [{"problem": "not run"}])[0])


def _passed(question: Question) -> Verdict:
    name = f"`{question.id}`"
    if question.form_only and question.makes_calls:
        message = f"{name} meets the requirements that are checked here."
        return Verdict("right", f"{message} Grading will also try other inputs.", None)
    if question.form_only:
        return Verdict("recorded", f"{name} has the right form.", None)
    if question.makes_calls and all(group.public for group in question.groups):
        message = f"{name} passes the examples. Grading will also try other inputs."
        return Verdict("right", message, None)
    return Verdict("right", "Right.", question.points)


def _steps(question: Question, results: dict[str, list[Result]]) -> int:
    if not question.makes_calls:
        return results[ANSWER][0].rules_met
    # `return 0` shows nothing, even if 0 is right for a whole group.
    if len({repr(result.value) for group in results.values() for result in group}) == 1:
        return 0
    passed = [g for g in question.groups if not any(r.problem for r in results[g.name])]
    # The examples' answers are public, so by themselves they show nothing.
    return 0 if all(group.public for group in passed) else len(passed)


def _follows_through(question: Question, observations: Mapping[str, Observation]) -> bool:
    """Whether the answer is what the reference makes of the student's own earlier answers."""
    if not (follow := question.follow_through):
        return False
    reference = follow.reference.load()
    arguments = {name: restore(value) for name, value in follow.given.items()}
    try:
        for name, right in follow.answers.items():
            theirs = _variable(observations.get(name, {})).value
            arguments[name] = recast(theirs, restore(right))
        derived = reference(**arguments)
    except Exception:
        return False  # Nothing follows from an earlier answer that is missing or unusable.
    got = _variable(observations[question.id]).value
    return matches(got, derived, question.groups[0].tolerance, typed=True)


def _collect(question: Question, text: str) -> Verdict:
    if words := len(text.split()):
        message = f"Your answer ({words} word{'s' * (words != 1)}) will be marked by a person."
        return Verdict("awaiting marking", message, None)
    message = f"`{question.id}` holds no text between its quotes."
    return Verdict("not answered" if question.form_only else "awaiting marking", message, None)
