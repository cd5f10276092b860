"""Do once, before any fork, the slow things that every notebook would do."""

import gc
import importlib
import io
import sys
from collections.abc import Iterable
from contextlib import suppress

import pandas as pd

from nearmark.engine.worker.shell import GradingShell
from nearmark.runtime.observe import observe
from nearmark.runtime.plain import reduce

# Students reach for these even where the assignment does not.
COMMON = ("statistics", "heapq", "numpy.random", "numpy.ma", "numpy.linalg", "numpy.char")


def warm_up(shell: GradingShell, modules: Iterable[str]) -> None:
    for module in (*COMMON, *modules):
        with suppress(Exception):  # A notebook that needs it will report the error itself.
            importlib.import_module(module)

    # Libraries put off some imports and look-ups until their first use.
    table = pd.read_csv(io.StringIO("x,y,label\n0,1.5,a\n1,2.5,b"))
    numbers = table[["x", "y"]].to_numpy()
    observe({"f": lambda x: x @ x.T}, "f", [reduce([numbers])])
    table.groupby("label").mean().round(1).to_string()
    if "sklearn" in sys.modules:
        with suppress(ImportError, AttributeError):
            importlib.import_module("sklearn.utils.parallel")._get_threadpool_controller()
    shell.grade_cell("'warm'[0]")
    shell.reset(new_session=False)  # type: ignore[no-untyped-call]

    # A collection in a fork would touch, and so copy, every page of the template.
    gc.freeze()
