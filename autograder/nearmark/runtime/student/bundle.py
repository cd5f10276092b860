"""A student's working folder: what the bundle came with, and which notebook holds their work."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from pathlib import Path

import nbformat

from ..cells import Cell

FORMAT = 1
MANIFEST = "nearmark_checks/bundle.json"


def fingerprint(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r", b"")).hexdigest()[:16]


class HandInError(Exception):
    """Something that the student can put right. The message says how."""


@dataclass(frozen=True)
class Saved:
    """A notebook as it is on disk."""

    path: Path
    notebook: nbformat.NotebookNode
    rivals: list[str] = field(default_factory=list)  # other notebooks that have answers

    @classmethod
    def read(cls, path: Path) -> "Saved":
        try:
            return cls(path, nbformat.reads(path.read_text("utf-8-sig"), as_version=4))
        except Exception as error:  # nbformat raises many kinds on a damaged file
            problem = f"{path.name} cannot be read as a notebook. Save it again from Jupyter."
            raise HandInError(problem) from error

    @property
    def cells(self) -> list[Cell]:
        return [Cell(c.cell_type, c.source, c.get("id", "")) for c in self.notebook.cells]

    @property
    def assignment(self) -> str:
        return str(self.notebook.metadata.get("otter", {}).get("assignment_name", ""))


@dataclass(frozen=True)
class Bundle:
    """`cells` is the notebook as handed out. The grader has only `files` and `packages`."""

    folder: Path
    name: str
    cells: list[Cell]
    files: dict[str, str]  # with the fingerprint of each
    packages: list[str]

    @classmethod
    def open(cls, folder: Path) -> "Bundle":
        if not (folder / MANIFEST).is_file():
            raise HandInError(
                f"{folder.resolve()} is not an assignment's folder: it has no {MANIFEST}. "
                "Keep your notebook in the folder that it came in."
            )
        data = json.loads((folder / MANIFEST).read_bytes())
        if data["format"] > FORMAT:
            raise HandInError("This bundle was built by a newer Nearmark. Upgrade to use it.")
        cells = [Cell(**cell) for cell in data["cells"]]
        return cls(folder, data["name"], cells, data["files"], data["packages"])

    @property
    def questions(self) -> list[str]:
        return [name for cell in self.cells for name in cell.checks]

    def notebook(self, path: Path | None = None, *, newest: bool = False) -> Saved:
        """The notebook with the work in it, whatever its name. Of several, perhaps the `newest`."""
        if path and not path.is_file():
            raise HandInError(f"There is no file {path}.")
        found = [Saved.read(path)] if path else self._candidates()
        if not found:
            raise HandInError(
                f"No saved notebook of {self.name} is in this folder. Save it here first. "
                "On Colab, choose File > Download > Download .ipynb, and hand in that file."
            )
        worked_on = [saved for saved in found if self._work(saved)] or found[:1]
        *older, saved = sorted(worked_on, key=lambda saved: saved.path.stat().st_mtime_ns)
        if older and not newest:
            names = ", ".join(saved.path.name for saved in worked_on)
            raise HandInError(f"Several notebooks here have answers: {names}. Name the one to use.")
        saved = replace(saved, rivals=[other.path.name for other in older])
        if saved.assignment not in ("", self.name):
            raise HandInError(f"{saved.path.name} is for {saved.assignment}, not {self.name}.")
        return saved

    def _candidates(self) -> list[Saved]:
        found, damaged = [], []
        for path in sorted(self.folder.glob("[!.]*.ipynb")):
            try:
                saved = Saved.read(path)
            except HandInError as error:
                damaged.append(error)
                continue
            if any(cell.checks or cell.answers(q) for cell in saved.cells for q in self.questions):
                found += [saved] if saved.assignment in ("", self.name) else []
        if damaged and not any(map(self._work, found)):
            raise damaged[0]
        return found

    def _work(self, saved: Saved) -> set[str]:
        """The code that the student wrote or changed."""
        given = {"", *(cell.source.strip() for cell in self.cells)}
        return {cell.source.strip() for cell in saved.cells if cell.is_code} - given
