"""Run a notebook on the engine and observe every question."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict

from nearmark.engine.steps import Look, Program, Report, Restore, Run, Save, Step
from nearmark.grading.record import CellError, Record
from nearmark.runtime.cells import Cell
from nearmark.runtime.placement import Placement
from nearmark.runtime.question import Observation, Outcome, Question

Execute = Callable[[Program], dict[Step, Report]]


class Looks:
    """The steps that observe one question, and the reading of their reports."""

    def __init__(self, question: Question, topic: str) -> None:
        probe = asdict(question.probe) if question.probe else None
        self._looks = [
            (group, Look(question.id, topic, group.inputs, question.forbid, probe))
            for group in question.groups
        ]
        self.public: list[Step] = [look for group, look in self._looks if group.public]
        self.hidden: list[Step] = [look for group, look in self._looks if not group.public]

    def read(self, reports: Mapping[Step, Report]) -> Observation:
        observation = {}
        for group, look in self._looks:
            report, cases = reports[look], len(group.inputs or [None])
            outcomes = report.get("outcomes", [])
            observation[group.name] = (
                outcomes if len(outcomes) == cases else [failure(report)] * cases
            )
        return observation


class Observer:
    """Observes notebooks of one assignment."""

    def __init__(
        self, questions: Sequence[Question], handout: Sequence[Cell], execute: Execute
    ) -> None:
        self._execute = execute
        self._placement = Placement(handout)
        self._looks = {question.id: Looks(question, question.id) for question in questions}

    def observe(
        self, cells: Sequence[Cell], modules: Mapping[str, str], *, teaching: bool = False
    ) -> Record:
        """Public cases run where the check stands. Hidden ones run last, on names saved there."""
        positions = self._placement.positions(cells)
        program, runs = Program([], files=dict(modules)), {}
        for index, cell in enumerate(cells):
            if cell.does_work and (teaching or not self._placement.is_teaching(cell)):
                runs[index + 1] = Run(cell.source)
                program.shown.append(runs[index + 1])
            for name in (name for name, position in positions.items() if position == index):
                looks = self._looks[name]
                if looks.hidden:
                    program.shown.append(Save(name))
                    program.hidden.extend([Restore(name), *looks.hidden])
                program.shown.extend(looks.public)

        reports = self._execute(program)
        observations = {name: looks.read(reports) for name, looks in self._looks.items()}
        return Record(observations, cell_errors(runs, reports))


def failure(report: Report) -> Outcome:
    """What stands in for the outcomes of a step that gave none."""
    return {"problem": report.get("fault", "raised"), "detail": report.get("error", "")}


def cell_errors(runs: Mapping[int, Step], reports: Mapping[Step, Report]) -> list[CellError]:
    return [
        CellError(number, *(report.get(field, "") for field in ("error", "line", "fault")))
        for number, run in runs.items()
        if "error" in (report := reports[run]) or "fault" in report
    ]
