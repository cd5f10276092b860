"""Recognise a known mistake by the outputs that it gives."""

import weakref

from .cases import Result, judge_cases
from .compare import matches
from .question import Mistake, Question, Tolerance

_results: dict[int, list[tuple[Mistake, list[Result]]]] = {}


def recognise(question: Question, results: dict[str, list[Result]]) -> Mistake | None:
    """The mistake that behaves as this answer does on every case, if there is just one.

    Failing that, the one that fails on the same cases in the same way: two students who both
    divide by zero may get a NaN and an exception.
    """
    tolerances = [group.tolerance for group in question.groups for _ in group.expected]
    theirs = _in_order(results)
    typed = question.kind == "value"
    known = _known(question)
    # An answer that breaks on every case says too little about why.
    for loosely in (False,) if all(result.broke for result in theirs) else (False, True):
        found = [
            mistake
            for mistake, its in known
            if all(
                _same(got, known, tolerance, typed) or (loosely and _same_symptom(got, known))
                for got, known, tolerance in zip(theirs, its, tolerances, strict=True)
            )
        ]
        if len({mistake.hint for mistake in found}) == 1:
            return found[0]
    return None


def _known(question: Question) -> list[tuple[Mistake, list[Result]]]:
    """How each mistake fares, worked out once for as long as the question lives."""
    if id(question) not in _results:
        weakref.finalize(question, _results.pop, id(question), None)
        _results[id(question)] = [
            (mistake, _in_order(judge_cases(question, mistake.observation)))
            for mistake in question.mistakes
        ]
    return _results[id(question)]


def _in_order(results: dict[str, list[Result]]) -> list[Result]:
    return [result for group in results.values() for result in group]


def _same(got: Result, known: Result, tolerance: Tolerance, typed: bool) -> bool:
    if got.problem != known.problem:
        return False
    if got.problem == "raised":
        return got.detail.partition(":")[0] == known.detail.partition(":")[0]
    if got.problem in ("form", "values", "rule"):
        return matches(got.value, known.value, tolerance, typed=typed)
    return True


def _same_symptom(got: Result, known: Result) -> bool:
    if got.problem == known.problem == "rule":
        return bool(got.detail) and got.detail == known.detail
    return got.broke and known.broke
