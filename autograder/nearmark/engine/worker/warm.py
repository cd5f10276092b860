"""Do once, before any fork, the slow things that every notebook would do."""

import gc
import importlib
import io
import json
import sys
from collections.abc import Iterable
from contextlib import suppress

import pandas as pd

from nearmark.engine.worker.shell import GradingShell
from nearmark.runtime.observe import observe
from nearmark.runtime.plain import reduce

# Students reach for these even where the assignment does not.
COMMON = ("statistics", "heapq", "numpy.random", "numpy.ma", "numpy.linalg", "numpy.char")
# Python rewrites a function's bytecode on its first calls, which in a fork copies its pages.
ROUNDS = 10
SMALL_SIZES = range(0, 480, 16)
BALLAST_BYTES = 100_000

_ballast: list[object] = []


def warm_up(shell: GradingShell, modules: Iterable[str]) -> None:
    gc.disable()
    for module in (*COMMON, *modules):
        with suppress(Exception):  # A notebook that needs it will report the error itself.
            importlib.import_module(module)
    for _ in range(ROUNDS):
        _use_libraries(shell)
    shell.reset(new_session=False)  # type: ignore[no-untyped-call]

    # A fork copies each page that it writes to. So fill the gaps in old pages, where new objects
    # would be scattered, and keep the garbage collector from touching old objects.
    for size in SMALL_SIZES:
        _ballast.append([bytes(size + 2) for _ in range(BALLAST_BYTES // (size + 48))])
    gc.freeze()
    gc.enable()


def _use_libraries(shell: GradingShell) -> None:
    """Libraries put off some imports and look-ups until their first use."""
    table = pd.read_csv(io.StringIO("x,y,label\n" + "0,1.5,a\n1,2.5,b\n" * 4))
    X, y = table[["x", "y"]].to_numpy(), table["label"].to_numpy(dtype=str)
    json.dumps(observe({"f": lambda x: x @ x.T}, "f", [reduce([X])], ["nothing"]))
    shell.grade_cell("def f(x):\n    return x\nf('warm')")
    if selection := sys.modules.get("sklearn.model_selection"):
        model = importlib.import_module("sklearn.dummy").DummyClassifier()
        X, _, y, _ = selection.train_test_split(X, y, stratify=y, random_state=0)
        model.fit(X, y).score(X, y)
    if preprocessing := sys.modules.get("sklearn.preprocessing"):
        preprocessing.StandardScaler().fit_transform(table[["x", "y"]])
    if "sklearn" in sys.modules:
        with suppress(ImportError, AttributeError):
            importlib.import_module("sklearn.utils.parallel")._get_threadpool_controller()
