"""Start, check and hand in an assignment, from outside the notebook."""

import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from nearmark.building.pipeline import build
from nearmark.errors import NearmarkError
from nearmark.paths import StrPath
from nearmark.runtime.student.bundle import MANIFEST, Bundle, HandInError, Saved
from nearmark.runtime.student.display import Review
from nearmark.runtime.student.handin import review, write_zip


@dataclass(frozen=True)
class Started:
    """A working folder. `kept` counts the files that were there already, and were left alone."""

    notebook: Path
    added: int
    kept: int


def start(assignment: StrPath, out: StrPath | None = None) -> Started:
    """Lay out an assignment, given by name or as the student zip that an instructor handed out."""
    with tempfile.TemporaryDirectory(prefix="nearmark-") as scratch, _plain_errors():
        source = Path(scratch)
        if Path(assignment).suffix.lower() == ".zip":
            try:
                with zipfile.ZipFile(assignment) as zipped:
                    zipped.getinfo(MANIFEST)
                    zipped.extractall(source)
            except (zipfile.BadZipFile, KeyError) as error:
                raise NearmarkError(f"{assignment} is not a student bundle.") from error
        else:
            source = build([str(assignment)], source)[0].student
        bundle = Bundle.open(source)
        folder = Path(out or bundle.name)
        if (folder / MANIFEST).exists() and Bundle.open(folder).cells != bundle.cells:
            raise NearmarkError(
                f"{folder} holds another assignment, or another edition of this one. "
                "Choose a new folder with --out."
            )
        files = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
        missing = [name for name in files if not (folder / name).exists()]
        for name in missing:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write((source / name).read_bytes())
    return Started(folder / f"{bundle.name}.ipynb", len(missing), len(files) - len(missing))


def check(path: StrPath = ".") -> Review:
    """Run a notebook, or the one in a folder, from the top, and review it."""
    with _plain_errors():
        return review(*_find(Path(path)))


def submit(path: StrPath = ".") -> Review:
    """Review a notebook, and write the zip to hand in beside it."""
    with _plain_errors():
        bundle, saved = _find(Path(path))
        result = review(bundle, saved)
    result.zip = write_zip(saved)
    return result


def _find(path: Path) -> tuple[Bundle, Saved]:
    bundle = Bundle.open(path if path.is_dir() else path.parent)
    return bundle, bundle.notebook(None if path.is_dir() else path)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except HandInError as error:
        raise NearmarkError(str(error)) from error
