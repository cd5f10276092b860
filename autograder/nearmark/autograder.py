"""What `nearmark grade` reads from an autograder zip: the link between building and grading."""

import compileall
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from nearmark.errors import NearmarkError
from nearmark.runtime.cells import Cell
from nearmark.runtime.question import Question

FORMAT = 1
MANIFEST = "nearmark.json"
RUNTIME_PACKAGE = "nearmark_checks"


@dataclass(frozen=True)
class Autograder:
    """An assignment's questions with their keys, and its notebook as it was handed out."""

    name: str
    title: str
    questions: list[Question]
    cells: list[Cell]
    modules: list[str]  # what the notebook imports
    fresh: list[str]  # the given variables that differ from seed to seed

    @property
    def out_of(self) -> float:
        """The points that are decided without a person."""
        return round(sum(q.points for q in self.questions if q.kind != "written"), 6)

    def manifest(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}).encode()

    @classmethod
    def unpack(cls, archive: Path, folder: Path) -> Self:
        """Read the zip, and put the files that notebooks need in `folder / "files"`."""
        try:
            with zipfile.ZipFile(archive) as zipped:
                if MANIFEST not in zipped.namelist():
                    raise NearmarkError(
                        f"{archive} was not made by `nearmark build`: it has no {MANIFEST}. "
                        "Give the assignment's autograder.zip."
                    )
                data = json.loads(zipped.read(MANIFEST))
                for name in zipped.namelist():
                    if name.startswith("files/") and name.split("/")[1] != RUNTIME_PACKAGE:
                        zipped.extract(name, folder)
        except OSError as error:
            raise NearmarkError(f"Cannot read {archive}: {error.strerror}.") from error
        except (zipfile.BadZipFile, zlib.error, ValueError) as error:
            raise NearmarkError(f"{archive} is not an autograder zip, or is damaged.") from error
        if data["format"] > FORMAT:
            raise NearmarkError(f"{archive} was built by a newer Nearmark. Upgrade to grade it.")

        (folder / "files").mkdir(exist_ok=True)
        compileall.compile_dir(folder / "files", quiet=2)  # once, and not in every worker
        questions = [Question.from_json(question) for question in data["questions"]]
        cells = [Cell(**cell) for cell in data["cells"]]
        return cls(data["name"], data["title"], questions, cells, data["modules"], data["fresh"])
