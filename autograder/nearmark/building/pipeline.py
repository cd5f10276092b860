"""Build assignments: outline, rehearse, audit, bundle. Nothing is written unless all passes."""

import shutil
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from nearmark.authoring.course import Assignment, Course
from nearmark.authoring.edition import edition
from nearmark.autograder import RUNTIME_PACKAGE, Autograder
from nearmark.building.audit import audit_notebooks, audit_question
from nearmark.building.bundles import (
    copy_files,
    pinned_requirements,
    write_autograder,
    write_student_bundle,
)
from nearmark.building.key import with_key
from nearmark.building.leaks import find_leaks
from nearmark.building.outline import outline_questions
from nearmark.building.rehearsal import rehearse
from nearmark.building.self_checks import cards_for
from nearmark.engine.limits import Limits, available_cores
from nearmark.engine.sandbox import why_unavailable
from nearmark.engine.supervisor import Engine
from nearmark.errors import AuthorError, Finding, NearmarkError
from nearmark.gradescope.package import write_gradescope_zip
from nearmark.grading.observer import Observer
from nearmark.paths import StrPath
from nearmark.quizzes.bank import Bank
from nearmark.runtime.question import Question


@dataclass(frozen=True)
class Build:
    """One built assignment, and where its parts are."""

    assignment: Assignment
    key: Autograder
    folder: Path

    @property
    def student(self) -> Path:
        return self.folder / "student"

    @property
    def autograder(self) -> Path:
        return self.folder / "autograder.zip"

    @property
    def gradescope(self) -> Path:
        return self.folder / "gradescope.zip"

    @property
    def solution(self) -> Path:
        return self.folder / "solution.ipynb"


def build(
    names: Iterable[str] = (),
    out: StrPath = "build",
    *,
    course: StrPath | None = None,
    seed: int = 0,
) -> list[Build]:
    """Build the named assignments, or all, into `out/<name>/`.

    `seed` picks the by-hand numbers, the order of options and the hidden inputs.
    Raises `AuthorError` with every fault that the audit finds in the first faulty assignment.
    """
    source, out = Course.find(Path(course) if course else None), Path(out)
    if any(out.resolve().is_relative_to(source.root / d) for d in ("assignments", "solutions")):
        raise NearmarkError(f"{out} is among the course's sources. Build into another folder.")
    names = [names] if isinstance(names, str) else names
    assignments = [edition(source.load(n), seed) for n in dict.fromkeys(names) or source.names]
    if not assignments:
        raise NearmarkError(f"{source.root / 'assignments'} holds no assignment.")
    outlines = [outline_questions(assignment, seed) for assignment in assignments]
    bank = Bank.load(source)
    cards = [cards_for(assignment.handout, bank) for assignment in assignments]

    modules = sorted({module for assignment in assignments for module in assignment.modules})
    # The author's code is trusted. The sandbox shows that it will also work when students run it.
    with (
        tempfile.TemporaryDirectory(prefix="nearmark-") as scratch,
        ThreadPoolExecutor(available_cores()) as pool,
        Engine(modules, Limits(), sandbox=not why_unavailable()) as engine,
    ):
        works = [Path(scratch, assignment.name).resolve() for assignment in assignments]
        staged = list(pool.map(partial(_stage, engine), assignments, outlines, cards, works))
        for built, work in zip(staged, works, strict=True):
            write_autograder(built.assignment, built.key, work, built.autograder)
            pins = pinned_requirements(built.assignment)
            write_gradescope_zip(built.autograder, pins, built.gradescope)
        return [_publish(built, out / built.key.name) for built in staged]


def _stage(
    engine: Engine,
    assignment: Assignment,
    outline: list[Question],
    cards: dict[str, Any],
    work: Path,
) -> Build:
    """Make the key and the student bundle in `work`, and audit them."""
    handout, files = assignment.handout, work / "given"
    copy_files(assignment, files)
    rehearsals = rehearse(assignment, outline, engine, files)
    right = {rehearsal.draft.id: rehearsal.trials[0].observation for rehearsal in rehearsals}
    questions = [with_key(q, r, set(right)) for q, r in zip(outline, rehearsals, strict=True)]
    _refuse(*map(partial(audit_question, others=right), questions, rehearsals))

    key = Autograder(
        assignment.name,
        handout.title,
        questions,
        handout.cells,
        assignment.modules,
        assignment.fresh,
        assignment.objectives,
    )
    built = Build(assignment, key, work / "built")
    write_student_bundle(assignment, questions, cards, built.student)
    handout.write(built.solution, assignment.solution)
    observer = Observer(questions, key.cells, partial(engine.run, files=files))
    _refuse(
        audit_notebooks(assignment, questions, observer),
        find_leaks(assignment, questions, built.student),
    )
    return built


def _refuse(*audits: Iterable[Finding]) -> None:
    if findings := list(chain(*audits)):
        raise AuthorError(*findings)


def _publish(staged: Build, folder: Path) -> Build:
    built = Build(staged.assignment, staged.key, folder)
    # Old tests must not linger. Whatever else someone keeps in the folder is left alone.
    for generated in ("tests", RUNTIME_PACKAGE):
        shutil.rmtree(built.student / generated, ignore_errors=True)
    shutil.copytree(staged.folder, folder, dirs_exist_ok=True)
    return built
