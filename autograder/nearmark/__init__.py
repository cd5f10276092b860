"""Nearmark: write, check and grade notebook assignments, on Otter."""

from nearmark.authoring.coded import Function, Property, Value
from nearmark.authoring.fresh import fresh
from nearmark.authoring.typed import Choice, SelectAll, Written
from nearmark.building.pipeline import Build, build
from nearmark.engine.limits import Limits
from nearmark.errors import AuthorError, NearmarkError
from nearmark.grading.batch import ClassResult, grade
from nearmark.grading.grade import Grade
from nearmark.runtime.question import Tolerance
from nearmark.runtime.verdict import Verdict
from nearmark.simulation.demo import demo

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
    "SelectAll",
    "Tolerance",
    "Value",
    "Verdict",
    "Written",
    "build",
    "demo",
    "fresh",
    "grade",
]
