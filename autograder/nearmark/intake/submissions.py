"""Find the submissions in files and folders, and give each its own student name."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from operator import attrgetter
from pathlib import Path, PurePath

from nearmark.errors import NearmarkError

CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
MAX_NAME_BYTES = 110  # twice this, and a suffix, must still fit in a file name


@dataclass(frozen=True)
class Submission:
    student: str
    path: Path


def find_submissions(paths: Iterable[Path], ignore: Iterable[Path] = ()) -> list[Submission]:
    """One submission for each notebook, and one for each entry of a folder that holds none.

    The latter cannot be graded, but get a row, so that nobody's work is dropped in silence.
    """
    ignored = {path.resolve() for path in ignore}
    found: dict[Path, str] = {}
    for path in paths:
        if not path.exists():
            raise NearmarkError(f"There is no file or folder {path}.")
        for file, name in _in_folder(path, ignored) if path.is_dir() else [(path, path.stem)]:
            found.setdefault(Path(os.path.abspath(file)), name)
    if not found:
        raise NearmarkError("There are no submissions to grade: the folders given are empty.")
    return [Submission(name, path) for path, name in _told_apart(found).items()]


def is_notebook(path: PurePath) -> bool:
    """Whether a relative path names a notebook, other than a checkpoint or the like."""
    return path.suffix.lower() == ".ipynb" and not any(map(_is_clutter, path.parts))


def _in_folder(folder: Path, ignored: set[Path]) -> Iterator[tuple[Path, str]]:
    for entry in sorted(folder.iterdir()):
        if _is_clutter(entry.name) or entry.resolve() in ignored:
            continue
        if not entry.is_dir():
            yield entry, entry.stem
            continue
        inside = [path.relative_to(folder) for path in sorted(entry.rglob("*"))]
        notebooks = [path for path in inside if is_notebook(path)]
        yield from ((folder / path, "-".join(path.with_suffix("").parts)) for path in notebooks)
        if not notebooks:
            yield entry, entry.name


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def _told_apart(names: dict[Path, str]) -> dict[Path, str]:
    """Names become file names, so they must differ by more than letter case."""
    names = {path: _as_text(name) for path, name in names.items()}
    for qualify in (attrgetter("parent.name"), attrgetter("name")):
        clashes = defaultdict(list)
        for path, name in names.items():
            clashes[name.casefold()].append(path)
        for paths in clashes.values():
            if len({qualify(path) for path in paths}) > 1:
                names |= {path: f"{names[path]} ({_as_text(qualify(path))})" for path in paths}
    taken: set[str] = set()
    for path, name in names.items():
        candidates = chain([name], (f"{name} ({number})" for number in count(2)))
        names[path] = next(free for free in candidates if free.casefold() not in taken)
        taken.add(names[path].casefold())
    return names


def _as_text(name: str) -> str:
    return re.sub(
        r"[\x00-\x1f]", " ", os.fsencode(name)[:MAX_NAME_BYTES].decode("utf-8", "replace")
    )
