"""Find what a notebook needs that is on the student's machine, but not on the grader's."""

import ast
import os
import posixpath
import sys
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath, PureWindowsPath

from ..cells import Cell, imports, parse
from .bundle import Bundle, fingerprint


def unmet_needs(bundle: Bundle, cells: Sequence[Cell]) -> Iterator[str]:
    for name, original in bundle.files.items():
        if fingerprint(bundle.folder / name) != original:
            yield f"`{name}` was changed, but the grader has the original. Work in the notebook."
    given = {cell.source for cell in bundle.cells}
    known = {*sys.stdlib_module_names, *bundle.packages}
    for number, cell in enumerate(cells, 1):
        if not cell.is_code or cell.source in given:
            continue
        for package in sorted({name.partition(".")[0] for name in imports(cell.source)} - known):
            yield (
                f"Cell {number} imports `{package}`, which the grader may not have. "
                "If so, nothing below that line of the cell will run."
            )
        for node in ast.walk(parse(cell.source)):
            match node:
                case ast.Constant(value=str(text)) if advice := _path_advice(text, bundle):
                    yield f"Cell {number} names `{text}`, which the grader does not have. {advice}"


def _path_advice(text: str, bundle: Bundle) -> str:
    """A missing file shows in the fresh run. These are the paths that work here, and only here."""
    path = posixpath.normpath(text)
    if path in bundle.files:
        return ""
    spelling = "/" + path.replace("\\", "/").casefold()
    for name in bundle.files:
        if spelling.endswith(f"/{name.casefold()}"):
            return f"Write `{name}`."
    local = os.path.expanduser(text)
    absolute = any(kind(local).is_absolute() for kind in (PurePosixPath, PureWindowsPath))
    if absolute and len(text.strip("/~")) > 1 and os.path.exists(local):
        return "It has only the files that came with the assignment."
    return ""
