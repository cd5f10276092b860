from .authoring.coded import Function, Property, Value
from .authoring.fresh import fresh
from .authoring.typed import Choice, SelectAll, Written
from .building.pipeline import Build, build
from .engine.limits import Limits
from .errors import AuthorError, NearmarkError
from .grading.batch import ClassResult, grade
from .grading.grade import Grade
from .quizzes.quiz import Quiz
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
    "build",
    "check",
    "demo",
    "fresh",
    "grade",
    "init",
    "new",
    "start",
    "submit",
]
