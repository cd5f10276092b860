"""An assignment's notebook as the author wrote it: prompts, stubs and check cells."""

import copy
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import nbformat

from nearmark.authoring.source import bound_names
from nearmark.errors import AuthorError, Finding, NearmarkError
from nearmark.intake.files import single_file
from nearmark.intake.notebook import read_notebook
from nearmark.runtime.cells import OPTION, Cell, parse

FORMAT = 1
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


@dataclass(frozen=True)
class Place:
    """Where a statement stands: a cell, and a slice of its lines."""

    cell: int
    start: int
    stop: int


class Handout:
    """The notebook of one assignment."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.cells = read_notebook(single_file(path)).cells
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

    def stub(self, name: str) -> Place:
        """The last statement before the question's check that binds its name."""
        check = next(i for i, cell in enumerate(self.cells) if name in cell.checks)
        if places := [place for place in self._bindings(name) if place.cell <= check]:
            return places[-1]
        fix = f"Above its check, add a cell with `{name} = ...` or `def {name}(...): ...`."
        raise self.error(name, "the notebook has no stub for the answer.", fix)

    def given(self, name: str) -> Place:
        """The one statement that sets a variable which is drawn afresh for each seed."""
        if len(places := list(self._bindings(name))) == 1:
            return places[0]
        problem = f"`{name}` is drawn fresh, but {len(places)} statements set it."
        raise self.error("", problem, f"Set it once, as `{name} = <a literal value>`.")

    def prompt(self, name: str) -> int:
        """The index of the text cell just above a question's stub."""
        above = range(self.stub(name).cell)
        return max((i for i in above if self.cells[i].kind == "markdown"), default=0)

    def options(self, name: str) -> list[str]:
        prompt = self.cells[self.prompt(name)].source
        return [option["letter"].upper() for option in OPTION.finditer(prompt)]

    def answered(self, answers: Mapping[str, str]) -> list[Cell]:
        """The cells, with the stubs of these questions replaced by these sources."""
        return self.edited({self.stub(name): answer for name, answer in answers.items()})

    def edited(self, edits: Mapping[Place, str]) -> list[Cell]:
        cells = list(self.cells)
        for place in sorted(edits, key=lambda place: -place.start):
            lines = cells[place.cell].source.split("\n")
            lines[place.start : place.stop] = [edits[place]]
            cells[place.cell] = replace(cells[place.cell], source="\n".join(lines))
        return cells

    def with_cells(self, cells: list[Cell]) -> Self:
        edited = copy.copy(self)
        edited.cells = cells
        return edited

    def write(self, path: Path, answers: Mapping[str, str] | None = None) -> None:
        """Save a copy that Otter and Nearmark recognise as this assignment."""
        notebook: Any = copy.deepcopy(self._notebook)
        notebook.metadata.setdefault("otter", {})["assignment_name"] = self.path.parent.name
        notebook.metadata["kernelspec"] = KERNEL
        for saved, cell in zip(notebook.cells, self.answered(answers or {}), strict=True):
            saved.source = cell.source
        path.write_text(nbformat.writes(notebook), "utf-8")

    def error(self, question: str, problem: str, fix: str) -> AuthorError:
        return AuthorError(Finding(self.path, question, problem, fix))

    def _bindings(self, name: str) -> Iterator[Place]:
        for index, cell in enumerate(self.cells):
            if cell.is_code and not cell.teaching and name in cell.source:
                for node in parse(cell.source).body:
                    if bound_names(node) == {name}:
                        yield Place(index, node.lineno - 1, node.end_lineno or node.lineno)
