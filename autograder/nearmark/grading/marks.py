"""What people decide: marks for written answers, and overrides of automatic scores."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from nearmark.grading.grade import Grade
from nearmark.runtime.question import Question
from nearmark.runtime.verdict import Status, Verdict, format_points


@dataclass(frozen=True)
class Mark:
    """For a written answer, the rubric `items` met; for an override, its `points`.

    `basis` identifies what was marked. Once that changes, the mark is kept but does not count.
    """

    basis: str
    comment: str = ""
    items: list[str] = field(default_factory=list)
    points: float | None = None


def basis(question: Question, grade: Grade) -> str:
    """The answer's words and the rubric's; for an override, its results and its worth."""
    marked: list[object] = [grade.seen[question.id], float(question.points)]
    if question.kind == "written":
        marked = [grade.written[question.id].split(), list(question.rubric)]
    return hashlib.sha256(json.dumps(marked).encode()).hexdigest()[:20]


def with_marks(grade: Grade, marks: Mapping[str, Mark]) -> Grade:
    verdicts, notes = dict(grade.verdicts), list(grade.notes)
    for question in grade.autograder.questions if marks and verdicts else ():
        if not (mark := marks.get(question.id)):
            continue
        written = question.kind == "written"
        if mark.basis != basis(question, grade):
            what = "needs marking again" if written else "is no longer overridden"
            notes.append(f"{question.id} has changed, and {what}")
        elif written:
            points = round(sum(question.rubric[item] for item in mark.items), 6)
            verdicts[question.id] = _verdict(question, points, mark.comment, mark.items)
        else:
            was = format_points(verdicts[question.id].points) or "undecided"
            message = f"The course staff changed this score from {was}: {mark.comment}"
            overridden = _verdict(question, mark.points or 0, message, [])
            verdicts[question.id] = replace(overridden, chosen=verdicts[question.id].chosen)
    return replace(grade, verdicts=verdicts, notes=notes)


def _verdict(question: Question, points: float, message: str, items: list[str]) -> Verdict:
    status: Status = "right" if points >= question.points else "partly right" if points else "wrong"
    return Verdict(status, message, points, by_person=True, rubric_met=tuple(items))
