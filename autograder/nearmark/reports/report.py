"""The class report: one page that needs nothing else."""

from pathlib import Path

from nearmark.grading.gradebook import Gradebook
from nearmark.pages import template
from nearmark.paths import StrPath
from nearmark.reports.analysis import Analysis
from nearmark.reports.statistics import MIN_STUDENTS


def analyse(folder: StrPath) -> Analysis:
    with Gradebook.open(Path(folder)) as book:
        key = book.autograder()
        return Analysis(key, list(book.grades(key)))


def report(folder: StrPath) -> Path:
    """Write `report.html` in a folder of results. It names students, so it is for staff."""
    page = template("reports", "report.html").render(it=analyse(folder), enough=MIN_STUDENTS)
    path = Path(folder, "report.html")
    path.write_text(page, "utf-8", "replace")
    return path
