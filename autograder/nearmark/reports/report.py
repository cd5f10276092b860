"""The class report: one page that needs nothing else."""

from pathlib import Path

from nearmark.grading.gradebook import read_results
from nearmark.pages import template
from nearmark.paths import StrPath
from nearmark.reports.analysis import Analysis
from nearmark.reports.statistics import MIN_STUDENTS


def analyse(folder: StrPath) -> Analysis:
    return Analysis(*read_results(Path(folder)))


def report(folder: StrPath) -> Path:
    """Write `report.html` in a folder of results. It names students, so it is for staff."""
    page = template("reports", "report.html").render(it=analyse(folder), enough=MIN_STUDENTS)
    path = Path(folder, "report.html")
    path.write_text(page, "utf-8", "replace")
    return path
