"""Run a notebook in the order and with the seeds that Otter would."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from nearmark.autograder import OtterSettings
from nearmark.engine.steps import Program, Run, RunTest, StartOtter, Step
from nearmark.grading.observer import Execute, cell_errors, failure
from nearmark.grading.record import Record
from nearmark.runtime.cells import Cell
from nearmark.runtime.question import ANSWER, Observation


class StockObserver:
    def __init__(self, settings: OtterSettings, execute: Execute) -> None:
        self._execute, self._seed = execute, _seeding(settings)
        self._paths = {name: str(test["path"]) for name, test in settings.tests.items()}

    def observe(self, cells: Sequence[Cell], modules: Mapping[str, str]) -> Record:
        """Tests run wherever the notebook checks them, and any that it does not, at the end."""
        steps: list[Step] = [StartOtter(), Run("import sys")]
        runs: dict[int, Step] = {}
        for number, cell in enumerate(cells, 1):
            if cell.teaching:
                continue
            sources = [cell.source] * cell.is_code
            sources += [f"__import__('otter').Notebook().check({name!r})" for name in cell.tests]
            for source in sources:
                if self._seed and not source.startswith("%%"):
                    steps.append(Run(self._seed))
                steps.append(run := Run(source))
                runs.setdefault(number, run)
        last = {
            name: RunTest(path) for name, path in sorted(self._paths.items(), key=lambda p: p[1])
        }
        program = Program([*steps, *last.values()], files=dict(modules))

        reports = self._execute(program)
        results = {
            str(r.get("test")): r for s in program.shown for r in reports[s].get("outcomes", [])
        }
        observations: dict[str, Observation] = {}
        for name, step in last.items():
            observations[name] = {
                ANSWER: [results.get(Path(step.path).stem, failure(reports[step]))]
            }
        return Record(observations, cell_errors(runs, reports))


def _seeding(settings: OtterSettings) -> str:
    if settings.seed is None:
        return ""
    if settings.seed_variable:
        return f"{settings.seed_variable} = {settings.seed}"
    modules = ("__import__('numpy').random", "__import__('random')")
    return "\n".join(f"{module}.seed({settings.seed})" for module in modules)
