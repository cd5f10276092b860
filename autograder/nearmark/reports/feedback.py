"""A student's feedback page: one HTML file that needs nothing else."""

from pathlib import Path

from nearmark.autograder import Autograder
from nearmark.grading.grade import Grade
from nearmark.grading.record import Attempt
from nearmark.pages import template
from nearmark.runtime.judge import written_text


def write_feedback(folder: Path, autograder: Autograder, attempt: Attempt, grade: Grade) -> None:
    written = [question for question in autograder.questions if question.kind == "written"]
    observations = attempt.record.observations
    page = template("reports", "feedback.html").render(
        autograder=autograder,
        grade=grade,
        cells=attempt.cells,
        written={q.id: written_text(observations.get(q.id, {})) for q in written},
        written_points=sum(question.points for question in written),
    )
    (folder / f"{grade.student}.html").write_text(page, "utf-8", "replace")
