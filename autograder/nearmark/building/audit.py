"""Test the tests: right answers must pass, and wrong ones must fail for the right reason."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor

from nearmark.authoring.base import Draft
from nearmark.authoring.course import Assignment
from nearmark.building.key import public_part
from nearmark.building.rehearsal import Rehearsal, Trial, cell_failure
from nearmark.errors import Finding
from nearmark.grading.observer import Observer
from nearmark.runtime.judge import judge
from nearmark.runtime.question import Observation, Question
from nearmark.runtime.verdict import Verdict


def audit_notebooks(
    assignment: Assignment, questions: list[Question], observer: Observer
) -> Iterator[Finding]:
    """Run the solution and the untouched notebook whole, teaching cells and all."""
    handout = assignment.handout
    notebooks = [handout.answered(assignment.solution), handout.cells]
    with ThreadPoolExecutor() as pool:
        solved, untouched = pool.map(lambda c: observer.observe(c, {}, teaching=True), notebooks)
    for record, when in ((solved, "with the reference answers"), (untouched, "left unanswered")):
        for error in record.errors[:1]:
            yield from cell_failure(assignment, error, when).findings

    for draft, question in zip(assignment.drafts, questions, strict=True):
        if not (verdict := judge(question, solved.observations)).passed:
            yield draft.finding(
                f"the solution notebook does not earn full marks. {_reason(verdict)}",
                "Make the reference meet its own rules, and give the same result on every run.",
            )
        verdict = judge(question, untouched.observations)
        if verdict.points or verdict.status == "right":
            problem = "the untouched notebook earns marks."
            yield Finding(handout.path, draft.id, problem, "Leave only `...` in the stub.")


def audit_question(
    question: Question, rehearsal: Rehearsal, others: Mapping[str, Observation]
) -> Iterator[Finding]:
    """`others` holds the reference's observations, for questions that build on them."""
    draft, public = rehearsal.draft, public_part(question)
    for trial in rehearsal.trials:
        observations = {**others, question.id: trial.observation}
        graded, checked = judge(question, observations), judge(public, observations)
        if "check failed" in (graded.status, checked.status):
            reason = _reason(graded if graded.staff_detail else checked)
            yield draft.finding(f"checking {trial.variant.name} fails. {reason}", "Mend the rule.")
        elif trial.variant.hint:
            yield from _audit_mistake(draft, trial, graded, checked)
        elif not (graded.passed and checked.passed):
            reason = _reason(checked if graded.passed else graded)
            yield draft.finding(
                f"the right answer {trial.variant.name} does not earn full marks. {reason}",
                "Mend it, widen the tolerance, or accept every right result of a tie.",
            )
    if question.makes_calls and _lookup_table_passes(question):
        yield draft.finding(
            "a lookup table of the public examples' answers earns full marks.",
            "Add hidden cases with other inputs and other answers.",
        )


def _audit_mistake(
    draft: Draft, trial: Trial, graded: Verdict, checked: Verdict
) -> Iterator[Finding]:
    name, hint = trial.variant.name, trial.variant.hint
    details = [case.get("detail", "") for group in trial.observation.values() for case in group]
    if typo := next((detail for detail in details if detail.startswith("NameError")), ""):
        yield draft.finding(f"the mistake {name} raises {typo}.", "Define or import that name.")
    elif graded.passed or (draft.points and graded.points == draft.points):
        fix = "Add a case on which it differs from the reference, or make it an `also_right`."
        yield draft.finding(f"the mistake {name} earns full marks.", fix)
    elif graded.hint != hint:
        fix = "Add a case that tells it from the other mistakes, or give them one hint."
        yield draft.finding(f"the mistake {name} is not told its own hint.", fix)
    elif checked.hint not in ("", hint):
        fix = "Add a public example that tells the two apart."
        problem = f"in the notebook, the mistake {name} is told the hint of {checked.mistake}."
        yield draft.finding(problem, fix)


def _lookup_table_passes(question: Question) -> bool:
    """Try a table of the public answers, with each of them in turn as the default."""
    examples = question.groups[0]
    table = dict(zip(map(repr, examples.inputs or []), examples.expected, strict=True))
    for default in examples.expected:
        observation = {
            group.name: [{"value": table.get(repr(case), default)} for case in group.inputs or []]
            for group in question.groups
        }
        if judge(question, {question.id: observation}).passed:
            return True
    return False


def _reason(verdict: Verdict) -> str:
    return verdict.staff_detail.strip().rpartition("\n")[2] or verdict.message
