"""Recover the cells of a notebook that was exported as a Python script."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nearmark.runtime.cells import Cell, parse

CELL_MARKER = re.compile(r"^# ?(?:In\[[ \d*]*\]:|%%).*\n", re.M)  # Jupyter's, and VS Code's
MAX_STATEMENT_CELLS = 1000


def script_cells(text: str) -> list[Cell]:
    pieces = CELL_MARKER.split(text) if CELL_MARKER.search(text) else _statements(text)
    return [cell for piece in pieces for cell in _code_and_text(piece)]


def _statements(text: str) -> list[str]:
    """With no markers, as from Colab, an error in one statement must not stop the others."""
    lines, body = text.split("\n"), parse(text).body
    ends = sorted({0, *(node.end_lineno or 0 for node in body[:MAX_STATEMENT_CELLS]), len(lines)})
    return ["\n".join(lines[start:end]) for start, end in pairwise(ends)]


def _code_and_text(piece: str) -> Iterator[Cell]:
    """An exporter writes text cells as comments, after the code cell above them."""
    paragraphs = piece.strip("\n").split("\n\n")
    text: list[str] = []
    while paragraphs and not re.search(r"^[^#\n]", paragraphs[-1], re.M):
        text.append(re.sub(r"^# ?", "", paragraphs.pop().strip("\n"), flags=re.M))
    if paragraphs:
        yield Cell("code", "\n\n".join(paragraphs).strip("\n"))
    yield from (Cell("markdown", paragraph) for paragraph in reversed(text) if paragraph)
