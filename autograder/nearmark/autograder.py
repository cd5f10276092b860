"""What `nearmark grade` reads from an autograder zip: the link between building and grading."""

import json
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from nearmark.errors import NearmarkError
from nearmark.runtime.cells import Cell
from nearmark.runtime.question import Question

FORMAT = 1
MANIFEST = "nearmark.json"
RUNTIME_PACKAGE = "nearmark_checks"
MAX_UNPACKED_MB = 2000
# What every grader has, whatever the assignment imports.
STACK = {"IPython", "joblib", "matplotlib", "numpy", "otter", "pandas", "scipy", "sklearn"}

Files = dict[str, bytes]  # by path, with forward slashes


@dataclass(frozen=True)
class OtterSettings:
    """How an assignment made by stock Otter is run and scored."""

    tests: dict[str, dict[str, Any]]  # by name: its path, its cases and whether all must pass
    assignment_name: str | None = None
    seed: int | None = None
    seed_variable: str | None = None
    points_possible: float | None = None
    score_threshold: float | None = None
    show_hidden: bool = False


@dataclass(frozen=True)
class Autograder:
    """An assignment's questions with their keys, and its notebook as it was handed out."""

    name: str
    title: str
    questions: list[Question]
    cells: list[Cell] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)  # what the notebook imports
    fresh: list[str] = field(default_factory=list)  # the given variables that a seed draws
    objectives: dict[str, str] = field(default_factory=dict)
    otter: OtterSettings | None = None

    @property
    def checks_name(self) -> bool:
        """Whether `name` is one that the assignment's notebooks carry."""
        return not self.otter or bool(self.otter.assignment_name)

    @property
    def written(self) -> list[Question]:
        return [question for question in self.questions if question.kind == "written"]

    @property
    def out_of(self) -> float:
        """The points that are decided without a person."""
        rescaled = self.otter and self.otter.points_possible
        return rescaled or self._possible

    def prompt(self, id: str) -> str:
        """The text cell nearest above a question's check."""
        check = next((n for n, cell in enumerate(self.cells) if id in cell.checks), 0)
        return next((c.source for c in reversed(self.cells[:check]) if c.kind == "markdown"), "")

    def total(self, earned: float) -> float:
        """The total for these points, after any rescaling or pass mark."""
        if not self.otter:
            return round(earned, 6)
        share = earned / self._possible if self._possible else 0
        if self.otter.score_threshold is not None:
            share = round(share, 9) >= self.otter.score_threshold
        return round(share * self.out_of, 6)

    @property
    def _possible(self) -> float:
        return round(sum(q.points for q in self.questions if q.kind != "written"), 9)

    def manifest(self) -> bytes:
        return json.dumps({"format": FORMAT, **vars(self)}, default=vars).encode()

    @classmethod
    def from_manifest(cls, manifest: bytes) -> Self:
        data = json.loads(manifest)
        if data.pop("format") > FORMAT:
            raise NearmarkError("This autograder was built by a newer Nearmark. Upgrade to use it.")
        data["questions"] = [Question.from_json(question) for question in data["questions"]]
        data["cells"] = [Cell(**cell) for cell in data["cells"]]
        data["otter"] = data["otter"] and OtterSettings(**data["otter"])
        return cls(**data)


def read_archive(archive: Path) -> Files:
    try:
        with zipfile.ZipFile(archive) as zipped:
            entries = [entry for entry in zipped.infolist() if not entry.is_dir()]
            if sum(entry.file_size for entry in entries) > MAX_UNPACKED_MB * 2**20:
                raise NearmarkError(f"{archive} unpacks to more than {MAX_UNPACKED_MB} MB.")
            if any(".." in entry.filename.split("/") for entry in entries):
                raise NearmarkError(f"{archive} has an entry that leads out of it.")
            return {entry.filename: zipped.read(entry) for entry in entries}
    except OSError as error:
        raise NearmarkError(f"Cannot read {archive}: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, ValueError) as error:
        raise NearmarkError(f"{archive} is not an autograder zip, or is damaged.") from error


def modules_among(files: Iterable[str]) -> set[str]:
    """The names that these files, beside a notebook, offer for import."""
    return {Path(name).parts[0].removesuffix(".py") for name in files}


def files_under(folder: str, entries: Files) -> Files:
    inside = {name: content for name, content in entries.items() if name.startswith(f"{folder}/")}
    return {name[len(folder) :].lstrip("/"): content for name, content in inside.items()}
