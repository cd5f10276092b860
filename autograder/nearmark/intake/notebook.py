"""Read the cells of a notebook file, and nothing else: saved outputs are never trusted."""

import io
import json
from dataclasses import dataclass
from typing import Any

from nearmark.intake.files import MEGABYTE, File, UnreadableError
from nearmark.intake.script import script_cells
from nearmark.runtime.cells import TEACHING_TAG, Cell

MAX_CELLS = 2000
MAX_CODE_MB = 5
SIGNATURES = {b"%PDF": "a PDF", b"<": "an HTML page", b"PK": "a zip archive"}


@dataclass(frozen=True)
class Notebook:
    """`assignment` is the name that the notebook's metadata gives, if any."""

    cells: list[Cell]
    assignment: str = ""


def read_notebook(file: File) -> Notebook:
    notebook = Notebook(script_cells(read_script(file))) if file.suffix == ".py" else _parse(file)
    if len(notebook.cells) > MAX_CELLS:
        raise UnreadableError(f"the notebook has more than {MAX_CELLS} cells")
    if sum(len(cell.source) for cell in notebook.cells if cell.is_code) > MAX_CODE_MB * MEGABYTE:
        raise UnreadableError(f"the notebook has more than {MAX_CODE_MB} MB of code")
    if not notebook.cells:
        raise UnreadableError("the notebook has no cells")
    return notebook


def read_script(file: File) -> str:
    if file.size > MAX_CODE_MB * MEGABYTE:
        raise UnreadableError(f"the script has more than {MAX_CODE_MB} MB of code")
    try:
        return io.TextIOWrapper(io.BytesIO(file.read()), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise UnreadableError("the script is not UTF-8 text") from error


def _parse(file: File) -> Notebook:
    # Not nbformat: its schema rejects notebooks that Jupyter opens, and takes longer than grading.
    content = file.read()
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(_diagnose(content.lstrip(), error)) from error
    match data:
        case {"cells": list(cells)}:
            assignment = _get(data, "metadata", "otter", "assignment_name")
            return Notebook(list(map(_cell, cells[: MAX_CELLS + 1])), str(assignment or "")[:100])
        case {"worksheets": _}:
            raise UnreadableError("the notebook is in IPython's format 3; save it from Jupyter")
    raise UnreadableError("the file is JSON, but has no notebook cells")


def _diagnose(content: bytes, error: Exception) -> str:
    if not content:
        return "the file is empty"
    for signature, name in SIGNATURES.items():
        if content.startswith(signature):
            return f"the file is {name}, not a notebook"
    if isinstance(error, UnicodeDecodeError):
        return "the file is not UTF-8 text, as a notebook is"
    if content.startswith(b"{") and isinstance(error, json.JSONDecodeError):
        return f"the notebook is cut short or damaged at line {error.lineno}"
    return "the file is not a notebook"


def _cell(data: Any) -> Cell:
    kind, source = _get(data, "cell_type"), _get(data, "source") or ""
    lines = source if isinstance(source, list) else [source]
    if not isinstance(kind, str) or not all(isinstance(line, str) for line in lines):
        raise UnreadableError("the notebook has a cell that is damaged")
    metadata = _get(data, "metadata")
    teaching = TEACHING_TAG in _words(_get(metadata, "tags")) or _get(metadata, "otter", "ignore")
    text, id = "".join(lines).replace("\r\n", "\n"), str(_get(data, "id") or "")
    return Cell(kind, text, id, bool(teaching), _words(_get(metadata, "otter", "tests")))


def _words(data: Any) -> list[str]:
    return [word for word in data if isinstance(word, str)] if isinstance(data, list) else []


def _get(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data
