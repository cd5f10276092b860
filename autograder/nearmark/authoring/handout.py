"""An assignment's notebook as the author wrote it: prompts, stubs and check cells."""

import ast
import copy
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from nearmark.authoring.source import bound_names
from nearmark.cells import Cell
from nearmark.errors import AuthorError, Finding, NearmarkError
from nearmark.intake.notebook import read_notebook

FORMAT = 1
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
OPTION = re.compile(r"^[-*] +\*\*([A-Za-z])[.)]?\*\*", re.M)


@dataclass(frozen=True)
class Stub:
    """Where a question's answer goes: a cell, and a slice of its lines."""

    cell: int
    start: int
    stop: int


class Handout:
    """The notebook of one assignment."""

    def __init__(self, path: Path) -> None:
        import nbformat  # slow to import, and grading has no need of it

        self.path = path
        try:
            self.cells = read_notebook(path).cells
            self._notebook = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
        except (NearmarkError, ValueError, nbformat.ValidationError) as error:
            raise self.error("", f"cannot be read: {error}.", "Save it from Jupyter.") from error
        if self._notebook.metadata.get("nearmark", {}).get("format", FORMAT) > FORMAT:
            raise self.error("", "it was written for a newer Nearmark.", "Upgrade Nearmark.")

    @property
    def title(self) -> str:
        text = "\n".join(cell.source for cell in self.cells if cell.kind == "markdown")
        heading = re.search(r"^# +(.+)", text, re.M)
        return heading[1].strip() if heading else self.path.stem

    @property
    def checks(self) -> list[str]:
        """The ids of the questions, in the order in which they are checked."""
        return [name for cell in self.cells for name in cell.checks]

    @property
    def has_outputs(self) -> bool:
        return any(cell.get("outputs") for cell in self._notebook.cells)

    def stub(self, name: str) -> Stub:
        """The last statement before the question's check that binds its name."""
        check = next(i for i, cell in enumerate(self.cells) if name in cell.checks)
        for index in range(check, -1, -1):
            cell = self.cells[index]
            body = parse(cell.source).body if cell.is_code and not cell.teaching else []
            for node in reversed(body):
                if bound_names(node) == {name}:
                    return Stub(index, node.lineno - 1, node.end_lineno or node.lineno)
        fix = f"Above its check, add a cell with `{name} = ...` or `def {name}(...): ...`."
        raise self.error(name, "the notebook has no stub for the answer.", fix)

    def options(self, name: str) -> list[str]:
        """The option letters in the prompt just above a question's stub."""
        above = self.cells[: self.stub(name).cell]
        prompt = next((cell.source for cell in reversed(above) if cell.kind == "markdown"), "")
        return [letter.upper() for letter in OPTION.findall(prompt)]

    def answered(self, answers: Mapping[str, str]) -> list[Cell]:
        """The cells, with the stubs of these questions replaced by these sources."""
        cells = list(self.cells)
        stubs = {self.stub(name): answer for name, answer in answers.items()}
        for stub in sorted(stubs, key=lambda stub: -stub.start):
            lines = cells[stub.cell].source.split("\n")
            lines[stub.start : stub.stop] = [stubs[stub]]
            cells[stub.cell] = replace(cells[stub.cell], source="\n".join(lines))
        return cells

    def write(self, path: Path, answers: Mapping[str, str] | None = None) -> None:
        """Save a copy that Otter and Nearmark recognise as this assignment."""
        import nbformat

        notebook: Any = copy.deepcopy(self._notebook)
        notebook.metadata.setdefault("otter", {})["assignment_name"] = self.path.parent.name
        notebook.metadata["kernelspec"] = KERNEL
        for saved, cell in zip(notebook.cells, self.answered(answers or {}), strict=True):
            saved.source = cell.source
        path.write_text(nbformat.writes(notebook), "utf-8")

    def error(self, question: str, problem: str, fix: str) -> AuthorError:
        return AuthorError(Finding(self.path, question, problem, fix))


@cache
def parse(source: str) -> ast.Module:
    """A cell's syntax tree, line for line, without its magics. Empty if it is not Python."""
    for text in (source, re.sub(r"^([ \t]*)[%!].*", r"\1pass", source, flags=re.M)):
        with suppress(SyntaxError):
            return ast.parse(text)
    return ast.parse("")
