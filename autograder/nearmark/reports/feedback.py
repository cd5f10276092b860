"""A student's feedback page: one HTML file that needs nothing else."""

from pathlib import Path

from nearmark.grading.grade import Grade
from nearmark.pages import template


def feedback_page(grade: Grade) -> bytes:
    page = template("reports", "feedback.html").render(autograder=grade.autograder, grade=grade)
    return page.encode("utf-8", "replace")


def write_feedback(folder: Path, grade: Grade) -> None:
    (folder / f"{grade.student}.html").write_bytes(feedback_page(grade))
