"""Among one student's files, find the notebook that holds their work."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from nearmark.autograder import RUNTIME_PACKAGE, Autograder
from nearmark.intake.files import MAX_UNPACKED_MB, MEGABYTE, File, Parts, UnreadableError
from nearmark.intake.lms import own_name
from nearmark.intake.notebook import Notebook, read_notebook, read_script
from nearmark.runtime.cells import Cell

MAX_CANDIDATES = 50
MAX_MODULES = 20
MAX_NAMED = 3
STUB = re.compile(r"^\s*(\w+\s*=\s*)?\.\.\.\s*$", re.M)
NEVER_WORK = {"tests", RUNTIME_PACKAGE}
OTTERS_OWN = ("__zip_filename__", "requirements.txt")


@dataclass(frozen=True)
class Work:
    """What is graded of a submission. `modules` are the student's own .py files, by name."""

    file: str
    cells: list[Cell] = field(default_factory=list)
    modules: dict[str, str] = field(default_factory=dict)
    problem: str = ""
    notes: list[str] = field(default_factory=list)


class Chooser:
    def __init__(self, autograder: Autograder, given_files: set[str]) -> None:
        self._key = autograder
        self._ids = {question.id for question in autograder.questions}
        self._given = {name.rpartition("/")[2] for name in given_files}
        self._handed_out = {cell.source.strip() for cell in autograder.cells}
        self._unrelated = f"the file has none of the questions of {autograder.name!r}"

    def is_one_students(self, files: list[File]) -> bool:
        """Whether these are one notebook and its copies, rather than the work of several."""
        candidates = self._candidates(files)
        if len(candidates) < 2 or any(file.fatal for file in files if len(file.parts) == 1):
            return True
        if len({file.parts[:-1] for file in candidates}) > 1:
            return False
        stems = {file: re.sub(r"-Copy\d+$", "", file.path.stem) for file in candidates}
        rivals = set()
        for file, stem in stems.items():
            blank_is_spare = stem == self._key.name or any(
                other != stem and other.startswith(stem) and not other[len(stem)].isalnum()
                for other in stems.values()
            )
            if not self._is_spare(_Candidate(self, file), blank_is_spare):
                rivals.add(stem)
            if len(rivals) > 1:
                return False
        return True

    def choose(self, files: list[File]) -> Work:
        for file in files:
            if file.fatal:
                return Work(str(file.path), problem=file.problem)
        if sum(file.size for file in files) > MAX_UNPACKED_MB * MEGABYTE and len(files) > 1:
            return Work(files[0].parts[0], problem=f"it holds more than {MAX_UNPACKED_MB} MB")
        real = [file for file in files if file.parts[-1] not in ("", *OTTERS_OWN)] or files
        candidates = self._candidates(real) or (real if len(real) == 1 else [])
        if not candidates:
            return Work(files[0].parts[0], problem=f"there is no notebook, only {_named(real)}")
        if len(candidates) > MAX_CANDIDATES:
            return Work(files[0].parts[0], problem=f"it has over {MAX_CANDIDATES} notebooks")

        # Of equally finished notebooks, the last by name, as uploads and zips are numbered.
        found = (_Candidate(self, file) for file in sorted(candidates, key=_order, reverse=True))
        best = max(found, key=lambda c: c.rank) if candidates[1:] else next(found)
        name = str(best.file.path)
        if best.problem:
            return Work(name, problem=best.problem)
        modules = dict(self._modules(best, real))
        rest = [file for file in real if file != best.file and own_name(file) not in modules]
        others = [file for file in rest if file in candidates]
        unused = [
            file
            for file in rest
            if file not in others
            and own_name(file) not in self._given
            and not NEVER_WORK & set(file.parts)
        ]
        chosen = f"graded {best.file.parts[-1]}, the most finished, and not {_named(others)}"
        notes = [chosen] * bool(others) + [f"not used: {_named(unused)}"] * bool(unused)
        return Work(name, best.notebook.cells, modules, notes=notes)

    def mismatch(self, notebook: Notebook) -> str:
        """Why this is not the assignment's notebook, if it is not."""
        key = self._key
        if key.checks_name and notebook.assignment not in ("", key.name):
            return f"the notebook is for {notebook.assignment!r}, and this is {key.name!r}"
        if key.otter:
            return ""  # Its tests' names need not appear in the notebook.
        checks = {name for cell in notebook.cells for name in cell.checks}
        if len(checks - self._ids) > max(len(checks & self._ids), 1):
            return f"the notebook checks the questions of an assignment other than {key.name!r}"
        if not any(id in cell.source for cell in notebook.cells for id in self._ids):
            return self._unrelated
        return ""

    def progress(self, notebook: Notebook) -> tuple[int, int]:
        """The questions answered, and then the cells filled in."""
        edited = [
            c for c in notebook.cells if c.is_code and c.source.strip() not in self._handed_out
        ]
        answered = sum(any(cell.answers(id) for cell in edited) for id in self._ids)
        if self._key.otter:  # A notebook that checks our tests is more likely than a scratch one.
            answered = any(self._ids.intersection(cell.checks) for cell in notebook.cells)
        return answered, sum(cell.does_work and not STUB.search(cell.source) for cell in edited)

    def _candidates(self, files: list[File]) -> list[File]:
        own = [file for file in files if not NEVER_WORK & set(file.parts[:-1])]
        scripts = [f for f in own if f.suffix == ".py" and own_name(f) not in self._given]
        notebooks = [f for f in own if f.suffix == ".ipynb" or (f.suffix == ".zip" and f.problem)]
        return notebooks + list(filter(_is_exported_notebook, scripts)) if notebooks else scripts

    def _is_spare(self, candidate: "_Candidate", if_untouched: bool) -> bool:
        if candidate.problem:
            return candidate.problem == self._unrelated
        return if_untouched and self.progress(candidate.notebook) == (0, 0)

    def _modules(self, chosen: "_Candidate", files: list[File]) -> Iterator[tuple[str, str]]:
        """The scripts beside the notebook that it names, or that those name in turn."""
        beside = {
            own_name(file): file
            for file in sorted(files, key=_order)
            if file != chosen.file
            and file.parts[:-1] == chosen.file.parts[:-1]
            and re.fullmatch(r"[A-Za-z]\w{0,60}\.py", own_name(file), re.A)
            and own_name(file) not in self._given
        }
        code = "\n".join(cell.source for cell in chosen.notebook.cells if cell.is_code)
        words = set(re.findall(r"\w+", code)) if beside else set()
        for _ in range(MAX_MODULES):
            if not (name := next((n for n in beside if n.removesuffix(".py") in words), None)):
                return
            with suppress(UnreadableError):
                yield name, (text := read_script(beside.pop(name)))
                words.update(re.findall(r"\w+", text))


class _Candidate:
    def __init__(self, chooser: Chooser, file: File) -> None:
        self._chooser, self.file = chooser, file
        try:
            self.notebook = read_notebook(file)
            self.problem = chooser.mismatch(self.notebook)
        except UnreadableError as error:
            self.notebook, self.problem = Notebook([]), str(error)

    @cached_property
    def rank(self) -> tuple[int, int]:
        return (-1, 0) if self.problem else self._chooser.progress(self.notebook)


def _is_exported_notebook(script: File) -> bool:
    with suppress(UnreadableError):
        return bool(Cell("code", read_script(script)).checks)
    return False


def _order(file: File) -> tuple[bool, Parts]:
    return file.suffix != ".py", file.parts


def _named(files: list[File]) -> str:
    names = [os.path.basename(file.path) for file in files[:MAX_NAMED]]
    return ", ".join(names) + (f" and {len(files) - MAX_NAMED} more" if files[MAX_NAMED:] else "")
