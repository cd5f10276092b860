"""A course folder: `assignments/`, `solutions/` and `data/`."""

import importlib
import re
import sys
import tomllib
import traceback
import uuid
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Self

from nearmark.authoring.base import Draft
from nearmark.authoring.fresh import Fresh
from nearmark.authoring.handout import Handout
from nearmark.autograder import RUNTIME_PACKAGE, modules_among
from nearmark.errors import AuthorError, Finding, NearmarkError
from nearmark.runtime.cells import imports
from nearmark.runtime.observe import describe_error

PARTS = ("assignments", "solutions", "data")


@dataclass(frozen=True)
class Assignment:
    """`files` maps each path that the notebook can use to the file behind it."""

    name: str
    handout: Handout
    drafts: list[Draft]
    files: dict[str, Path]
    draws: list[Fresh]
    objectives: dict[str, str]
    fresh: list[str] = field(default_factory=list)  # the variables that `draws` have set

    @property
    def solution(self) -> dict[str, str]:
        """The source of each reference answer."""
        return {draft.id: draft.variants[0].source for draft in self.drafts}

    @property
    def own_modules(self) -> set[str]:
        """What the bundle itself offers for import."""
        return {RUNTIME_PACKAGE, *modules_among(self.files)}

    @property
    def modules(self) -> list[str]:
        """The libraries that the notebook and its Python files import."""
        scripts = [path for path in self.files.values() if path.suffix == ".py"]
        sources = [cell.source for cell in self.handout.cells if cell.is_code]
        sources += [path.read_text("utf-8-sig") for path in scripts]
        names = {name for source in sources for name in imports(source)}
        return sorted(name for name in names if name.partition(".")[0] not in self.own_modules)


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def bundled(cls) -> Self:
        """The unit that comes with Nearmark: inside the package, or around it in a checkout."""
        package = Path(__file__).parents[1]
        return cls(package / "course" if (package / "course").is_dir() else package.parents[1])

    @classmethod
    def find(cls, root: Path | None = None) -> Self:
        """The course at `root`; by default the one around this folder, or else the bundled one."""
        if root and not _is_course(root):
            raise NearmarkError(f"{root} is not a course: it needs assignments/ and solutions/.")
        root = root or cls.around(Path.cwd())
        return cls(root.resolve()) if root else cls.bundled()

    @staticmethod
    def around(folder: Path) -> Path | None:
        return next(filter(_is_course, [folder, *folder.parents]), None)

    @property
    def names(self) -> list[str]:
        notebooks = (self.root / "assignments").glob("[!.]*/*.ipynb")
        return sorted({notebook.parent.name for notebook in notebooks})

    @property
    def objectives(self) -> dict[str, str]:
        """What the course teaches, by id. A course need not say."""
        path = self.root / "assignments" / "objectives.toml"
        try:
            listed = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        except ValueError as error:
            fix = 'Save it as UTF-8, with lines such as `O1 = "Compute a distance"`.'
            raise AuthorError(Finding(path, "", f"it cannot be read: {error}.", fix)) from error
        return {id: str(text) for id, text in listed.items()}

    def load(self, name: str) -> Assignment:
        if name not in self.names:
            known = ", ".join(self.names) or "none"
            raise NearmarkError(f"{self.root} has no assignment {name!r}. It has: {known}.")
        folder = self.root / "assignments" / name
        handout = Handout(folder / f"{name}.ipynb")
        found = _load_solutions(self.root / "solutions" / name)
        drafts = _in_notebook_order([item for item in found if isinstance(item, Draft)], handout)
        objectives = self.objectives
        for draft in drafts if objectives else ():
            if unknown := set(draft.objectives) - set(objectives):
                fix = "Use an id from assignments/objectives.toml, or add it there."
                raise draft.error(f"there is no objective {min(unknown)}.", fix)
        draws = [item for item in found if isinstance(item, Fresh)]
        return Assignment(name, handout, drafts, self._files(folder, handout), draws, objectives)

    def _files(self, folder: Path, handout: Handout) -> dict[str, Path]:
        """The assignment's own files, and the data that its code names."""
        files = {}
        for path in sorted(folder.rglob("*")):
            parts = path.relative_to(folder).parts
            stray = any(part.startswith((".", "__pycache__")) for part in parts)
            # Another notebook here is most likely a copy in which someone tried the answers.
            if path.is_file() and not stray and path.suffix != ".ipynb":
                files["/".join(parts)] = path
        texts = [cell.source for cell in handout.cells if cell.is_code]
        texts += [path.read_text("utf-8-sig") for path in files.values() if path.suffix == ".py"]
        for name in re.findall(r"""["'](?:\./)?(data/[^"'\n]+)["']""", "\n".join(texts)):
            if (self.root / name).is_file() and ".." not in name:
                files.setdefault(name, self.root / name)
        return files


def _is_course(folder: Path) -> bool:
    return (folder / "assignments").is_dir() and (folder / "solutions").is_dir()


def _load_solutions(folder: Path) -> list[Draft | Fresh]:
    """Import a solutions folder as a package, afresh each time, and collect what it defines."""
    files = sorted(folder.glob("[!.]*.py"))
    if not files:
        raise AuthorError(Finding(folder, "", "there are no solutions.", "Add a .py file here."))
    package = ModuleType(f"_nearmark_solutions_{uuid.uuid4().hex}")
    package.__path__ = [str(folder)]
    sys.modules[package.__name__] = package
    # Cached bytecode can miss an edit made within the same second.
    caching, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        modules = [_import(f"{package.__name__}.{file.stem}", file) for file in files]
    finally:
        sys.dont_write_bytecode = caching
    values = (value for module in modules for value in vars(module).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, (Draft, Fresh))))


def _import(name: str, file: Path) -> ModuleType:
    try:
        return importlib.import_module(name)
    except AuthorError:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [f"{f.filename}:{f.lineno}" for f in frames if str(file.parent) in f.filename]
        if isinstance(error, SyntaxError):
            places.append(f"{error.filename}:{error.lineno}")
        problem, fix = f"{describe_error(error)}.", "Correct that line; see docs/authoring.md."
        raise AuthorError(Finding(places[-1] if places else file, "", problem, fix)) from error


def _in_notebook_order(drafts: list[Draft], handout: Handout) -> list[Draft]:
    by_id: dict[str, Draft] = {}
    for draft in drafts:
        if (first := by_id.setdefault(draft.id, draft)) is not draft:
            raise draft.error(f"the id is also used at {first.where}.", "Rename one answer.")
        if draft.id not in handout.checks:
            fix = f'Add a cell `grader.check("{draft.id}")` below its stub.'
            raise handout.error(draft.id, f"it is defined at {draft.where} but never checked.", fix)
    for name, times in Counter(handout.checks).items():
        if name not in by_id:
            fix = "Assign a question with this id to a variable in the solutions, or mend the id."
            raise handout.error(name, "it is checked, but the solutions do not define it.", fix)
        if times > 1:
            raise handout.error(name, f"it is checked {times} times.", "Keep one check.")
    if not drafts:
        raise handout.error("", "there are no questions.", "Add one; see docs/authoring.md.")
    return [by_id[name] for name in handout.checks]
