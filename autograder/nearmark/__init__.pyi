from .authoring.coded import Function, Property, Value
from .authoring.fresh import fresh
from .authoring.typed import Choice, SelectAll, Written
from .building.pipeline import Build, build
from .engine.limits import Limits
from .errors import AuthorError, NearmarkError
from .exports.export import export
from .exports.matching import Export
from .grading.batch import ClassResult, grade
from .grading.grade import Grade
from .marking.server import marking_page
from .quizzes.quiz import Quiz
from .reports.report import analyse, report
from .runtime.question import Tolerance
from .runtime.student.display import Review
from .runtime.verdict import Verdict
from .simulation.demo import demo
from .workspace.instructor import init, new
from .workspace.student import check, start, submit

__all__ = [
    "AuthorError",
    "Build",
    "Choice",
    "ClassResult",
    "Export",
    "Function",
    "Grade",
    "Limits",
    "NearmarkError",
    "Property",
    "Quiz",
    "Review",
    "SelectAll",
    "Tolerance",
    "Value",
    "Verdict",
    "Written",
    "analyse",
    "build",
    "check",
    "demo",
    "export",
    "fresh",
    "grade",
    "init",
    "marking_page",
    "new",
    "report",
    "start",
    "submit",
]
