"""An IPython shell that runs cells as Jupyter does, but renders nothing."""

import ast
import sys
import traceback
from contextlib import suppress
from types import ModuleType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from nearmark.engine.steps import Report
from nearmark.runtime.observe import MAX_DETAIL, describe_error


class GradingShell(InteractiveShell):
    def grade_cell(self, code: str) -> Report:
        """Run a cell, and report the error that ended it, if any."""
        result = self.run_cell(code)  # type: ignore[no-untyped-call]
        error = result.error_before_exec or result.error_in_exec
        self.last_execution_result = None  # Its traceback would keep the cell's memory alive.
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        return {} if error is None else {"error": describe_error(error), "line": _line(error)}

    def transform_cell(self, raw_cell: str) -> str:
        """Looking for magics is slow. Valid Python has none, unless it is one line, like `ls`."""
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            if "=" in raw_cell or "\n" in raw_cell.strip():
                ast.parse(raw_cell)
                return f"{raw_cell}\n"
        return str(super().transform_cell(raw_cell))  # type: ignore[no-untyped-call]

    def should_run_async(self, raw_cell: str, **options: Any) -> bool:
        """IPython compiles the cell once more to find out."""
        may_wait = "await" in raw_cell or "async" in raw_cell
        return may_wait and super().should_run_async(raw_cell, **options)

    def system(self, command: str) -> None:
        """`!pip install ...` and other shell commands do nothing."""

    def getoutput(self, *_args: Any, **_kwargs: Any) -> list[str]:
        return []

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def showtraceback(self, *_args: Any, **_kwargs: Any) -> None:
        """Formatting a traceback takes longer than most notebooks do."""

    showsyntaxerror = showindentationerror = showtraceback


class AbsentGrader:
    """Stands in for the notebook's `grader`: the engine does its own observing."""

    def __init__(self, *_args: Any, **_kwargs: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *_args, **_kwargs: None


def make_shell() -> GradingShell:
    config = Config()
    config.HistoryManager.enabled = False
    config.DisplayFormatter.active_types = []
    shell = GradingShell.instance(config=config)

    for name in ("nearmark_checks", "nearmark_checks.notebook"):
        sys.modules[name] = ModuleType(name)
    vars(sys.modules["nearmark_checks.notebook"])["Grader"] = AbsentGrader
    return shell


def _line(error: BaseException) -> str:
    """The line of the notebook at which an error arose."""
    if isinstance(error, SyntaxError):
        return (error.text or "").strip()[:MAX_DETAIL]
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame.line or "" for frame in frames if frame.filename.startswith("<ipython-input")]
    return own[-1][:MAX_DETAIL] if own else ""
