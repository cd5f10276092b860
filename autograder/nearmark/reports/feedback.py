"""A student's feedback page: one HTML file that needs nothing else."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from nearmark.autograder import Autograder
from nearmark.grading.grade import Grade
from nearmark.grading.record import Attempt
from nearmark.reports.table import format_points
from nearmark.runtime.judge import written_text
from nearmark.runtime.verdict import to_html


def write_feedback(folder: Path, autograder: Autograder, attempt: Attempt, grade: Grade) -> None:
    written = [question for question in autograder.questions if question.kind == "written"]
    observations = attempt.record.observations
    page = _template().render(
        autograder=autograder,
        grade=grade,
        cells=attempt.cells,
        written={q.id: written_text(observations.get(q.id, {})) for q in written},
        written_points=sum(question.points for question in written),
    )
    (folder / f"{grade.student}.html").write_text(page, "utf-8", "replace")


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("nearmark.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["points"] = format_points
    environment.filters["prose"] = lambda text: Markup(to_html(text))
    return environment.get_template("feedback.html")
