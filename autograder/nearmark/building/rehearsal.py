"""Try every answer that the author wrote, right and wrong, in its place in the notebook.

The key is what the reference is seen to give, through the same engine that grades students.
"""

from dataclasses import dataclass
from pathlib import Path

from nearmark.authoring.base import Draft, Variant
from nearmark.authoring.course import Assignment
from nearmark.engine.steps import Look, Program, Report, Restore, Run, Save, Step
from nearmark.engine.supervisor import Engine
from nearmark.errors import AuthorError
from nearmark.grading.observer import Looks, cell_errors
from nearmark.grading.record import CellError
from nearmark.runtime.plain import Plain
from nearmark.runtime.question import Observation, Question


@dataclass(frozen=True)
class Trial:
    """What one variant gave."""

    variant: Variant
    observation: Observation


@dataclass(frozen=True)
class Rehearsal:
    """One question's trials, in the order of its variants, and the variables that it is given."""

    draft: Draft
    trials: list[Trial]
    inputs: dict[str, Plain]


def rehearse(
    assignment: Assignment, questions: list[Question], engine: Engine, files: Path
) -> list[Rehearsal]:
    scenes = {
        draft.id: _Scene(draft, question)
        for draft, question in zip(assignment.drafts, questions, strict=True)
    }
    program, runs = Program([]), {}
    for number, cell in enumerate(assignment.handout.answered(assignment.solution), 1):
        if cell.does_work and not cell.teaching:
            runs[number] = Run(cell.source)
            program.shown.append(runs[number])
        for name in cell.checks:
            scenes[name].add_to(program)

    reports = engine.run(program, files)
    if errors := cell_errors(runs, reports):
        raise cell_failure(assignment, errors[0], "with the reference answers")
    return [scene.read(reports) for scene in scenes.values()]


def cell_failure(assignment: Assignment, error: CellError, when: str) -> AuthorError:
    handout = assignment.handout
    asked = [d.id for d in assignment.drafts if handout.stub(d.id).cell == error.number - 1]
    at = f" at `{error.line}`" if error.line else ""
    problem = f"{when}, cell {error.number} {error.what}{at}."
    fix = "Mend the cell or the reference: the notebook must run both answered and unanswered."
    return handout.error(", ".join(asked), problem, fix)


class _Scene:
    """The steps for one question: each variant in turn, from the same starting point."""

    def __init__(self, draft: Draft, question: Question) -> None:
        self._draft = draft
        self._inputs = {name: Look(name, f"{draft.id}/{name}") for name in draft.inputs}
        self._takes = [
            (variant, Run(variant.source), Looks(question, f"{draft.id}/{number}"))
            for number, variant in enumerate(draft.variants)
        ]

    def add_to(self, program: Program) -> None:
        program.shown.extend([*self._inputs.values(), Save("scene")])
        for _, run, looks in self._takes:
            program.shown.extend([run, *looks.public, *looks.hidden, Restore("scene")])

    def read(self, reports: dict[Step, Report]) -> Rehearsal:
        trials = []
        for variant, run, looks in self._takes:
            for error in cell_errors({0: run}, reports):
                raise self._draft.error(f"{variant.name} {error.what}.", "Mend it.")
            trials.append(Trial(variant, looks.read(reports)))
        inputs = {
            name: reports[look].get("outcomes", [{}])[0].get("value")
            for name, look in self._inputs.items()
        }
        return Rehearsal(self._draft, trials, inputs)
