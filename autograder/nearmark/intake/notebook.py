"""Read the cells of a notebook file, and nothing else: saved outputs are never trusted."""

import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from nearmark.errors import NearmarkError
from nearmark.intake.submissions import is_notebook
from nearmark.runtime.cells import TEACHING_TAG, Cell

MAX_FILE_MB = 100
MAX_CELLS = 2000
MAX_TEXT_MB = 5
SIGNATURES = {b"%PDF": "a PDF", b"<": "an HTML page", b"PK": "a zip archive"}


class UnreadableError(NearmarkError):
    """A file is not a notebook that can be graded."""


@dataclass(frozen=True)
class Notebook:
    """`assignment` is the name that the notebook's metadata gives, if any."""

    cells: list[Cell]
    assignment: str = ""


def read_notebook(path: Path) -> Notebook:
    # Not nbformat: its schema rejects notebooks that Jupyter opens, and takes longer than grading.
    match data := _read_json(path):
        case {"cells": list(cells)} if len(cells) > MAX_CELLS:
            raise UnreadableError(f"the notebook has more than {MAX_CELLS} cells")
        case {"cells": list(cells)}:
            assignment = _get(data, "metadata", "otter", "assignment_name")
            notebook = Notebook([_cell(cell) for cell in cells], str(assignment or "")[:100])
        case {"worksheets": _}:
            raise UnreadableError("the notebook is in IPython's format 3; save it from Jupyter")
        case _:
            raise UnreadableError("the file is JSON, but has no notebook cells")
    if sum(len(cell.source) for cell in notebook.cells if cell.is_code) > MAX_TEXT_MB * 2**20:
        raise UnreadableError(f"the notebook has more than {MAX_TEXT_MB} MB of code")
    return notebook


def _read_json(path: Path) -> Any:
    try:
        if not path.is_file():
            raise UnreadableError("there is no such file")
        if path.stat().st_size > MAX_FILE_MB * 2**20:
            raise UnreadableError(f"the file is larger than {MAX_FILE_MB} MB")
        content = _unzipped(path) if path.suffix.lower() == ".zip" else path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"the file cannot be opened ({error.strerror})") from error
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(_diagnose(content.lstrip(), error)) from error


def _unzipped(path: Path) -> bytes:
    """The one notebook in a hand-in zip. Nothing goes to disk, and no other entry is read."""
    try:
        with zipfile.ZipFile(path) as zipped:
            entries = [
                entry for entry in zipped.infolist() if is_notebook(PurePath(entry.filename))
            ]
            if len(entries) != 1:
                raise UnreadableError(f"the zip holds {len(entries)} notebooks, not one")
            if entries[0].file_size > MAX_FILE_MB * 2**20:
                raise UnreadableError(f"the notebook in the zip is larger than {MAX_FILE_MB} MB")
            with zipped.open(entries[0]) as file:
                return file.read(entries[0].file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise UnreadableError("the zip is damaged or has a password") from error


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
    tags = _get(data, "metadata", "tags")
    teaching = isinstance(tags, list) and TEACHING_TAG in tags
    text = "".join(lines).replace("\r\n", "\n")
    return Cell(kind, text, str(_get(data, "id") or ""), teaching)


def _get(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data
