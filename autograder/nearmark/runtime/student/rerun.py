"""Run a saved notebook as the grader will: from the top, with only the bundle's files."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4

from ..cells import CELL_SECONDS, Cell
from ..observe import MAX_DETAIL
from ..placement import Placement
from .bundle import Bundle
from .display import METADATA_KEY, Standing

IN_RERUN = "NEARMARK_RERUN"  # set in the new kernel, so that a hand-in cell does not start another
MAX_RESTARTS = 10
# As in grading, `!pip install` does nothing. Names begin with `_` to keep clear of the student's.
PRELUDE = """\
from nearmark_checks.notebook import Grader as _Grader
_check = _Grader().check
get_ipython().system = lambda command: None
"""


@dataclass(frozen=True)
class Rerun:
    """`failures` says what went wrong at each place: "Cell 7", or "The check of `spread`"."""

    standings: dict[str, Standing]
    failures: dict[str, str]


def rerun(bundle: Bundle, cells: Sequence[Cell]) -> Rerun:
    steps = {"The set-up": v4.new_code_cell(PRELUDE)}
    placement = Placement(bundle.cells)
    positions = placement.positions(cells)
    for index, cell in enumerate(cells):
        if cell.does_work and not placement.is_teaching(cell):
            steps[f"Cell {index + 1}"] = v4.new_code_cell(cell.source)
        for name in (name for name, position in positions.items() if position == index):
            steps[f"The check of `{name}`"] = v4.new_code_cell(f"_check({name!r})")

    failures = {}
    for _ in range(MAX_RESTARTS):
        if not (fault := _execute(bundle, steps)):
            break
        place, failures[fault[0]] = fault
        del steps[place]
    for place, step in steps.items():
        for output in step.outputs:
            if output.output_type == "error":
                failures[place] = f"raised {output.ename}: {output.evalue}"[:MAX_DETAIL]
    checks = (step for place, step in steps.items() if place.startswith("The check"))
    return Rerun(standings_in(checks), failures)


def standings_in(cells: Iterable[NotebookNode]) -> dict[str, Standing]:
    """What the outputs of `grader.check` in these cells say of themselves."""
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    notes = (output.get("metadata", {}).get(METADATA_KEY) for output in outputs)
    return {note["question"]: Standing(**note) for note in notes if note}


def _execute(bundle: Bundle, steps: dict[str, NotebookNode]) -> tuple[str, str] | None:
    """Fill in the steps' outputs. If one of them ends the run, say which and how."""
    started: list[int] = []

    def on_cell_start(cell_index: int, **_: Any) -> None:
        started.append(cell_index)

    # No other kernels are known to it, so the new one is this very Python.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        v4.new_notebook(),
        km=kernel,
        timeout=CELL_SECONDS,
        allow_errors=True,
        shutdown_kernel="immediate",
        on_cell_start=on_cell_start,
    )
    client.nb.cells = list(steps.values())
    with tempfile.TemporaryDirectory(prefix="nearmark-", ignore_cleanup_errors=True) as folder:
        _copy_given_files(bundle, Path(folder))
        try:
            with open(os.devnull, "wb") as quiet:
                env = {**os.environ, IN_RERUN: "1"}
                client.execute(cwd=folder, env=env, stdout=quiet, stderr=quiet, cleanup_kc=True)
        except CellTimeoutError:
            return list(steps)[started[-1]], f"ran for over {CELL_SECONDS} seconds"
        except DeadKernelError:
            return list(steps)[started[-1]], "crashed Python"
    return None


def _copy_given_files(bundle: Bundle, folder: Path) -> None:
    for name in ("nearmark_checks", "tests"):
        shutil.copytree(bundle.folder / name, folder / name)
    for name in bundle.files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(bundle.folder / name, folder / name)
