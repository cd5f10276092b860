"""List the files in folders and zips alike. Nothing is unpacked to disk."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath

from nearmark.errors import NearmarkError

MEGABYTE = 2**20
MAX_FILE_MB = 100
# For one student's zip, with all the zips inside it.
MAX_UNPACKED_MB = 1000
MAX_ENTRIES = 20_000
MAX_ZIP_DEPTH = 3
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages", "node_modules"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)

Parts = tuple[str, ...]


class UnreadableError(NearmarkError):
    """A file cannot be graded."""


@dataclass(frozen=True, slots=True)
class File:
    """A zip counts as a folder in `parts`. A `fatal` problem refuses the whole submission."""

    parts: Parts
    size: int = 0
    load: Callable[[], bytes] = bytes
    problem: str = ""
    fatal: bool = False

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(*self.parts)

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.parts[-1])[1].lower()

    def below(self) -> "File":
        """The same file, as seen from its first folder."""
        return replace(self, parts=self.parts[1:])

    def read(self) -> bytes:
        if self.problem:
            raise UnreadableError(self.problem)
        if self.size > MAX_FILE_MB * MEGABYTE:
            raise UnreadableError(f"the file is larger than {MAX_FILE_MB} MB")
        try:
            return self.load()
        except OSError as error:
            raise UnreadableError(
                f"the file cannot be opened ({error.strerror or error})"
            ) from error
        except ZIP_ERRORS as error:
            raise UnreadableError("the zip is damaged or has a password") from error


def single_file(path: Path, parts: Parts = ()) -> File:
    parts = parts or (path.name,)
    if not path.is_file():
        return File(parts, problem="there is no such file")
    return File(parts, path.stat().st_size, partial(Path.read_bytes, path))


def list_files(path: Path, ignored: set[Path]) -> Iterator[File]:
    """The files in a folder, or a file as the only one. A zip given here may hold a whole class."""
    if path.is_dir():
        yield from _in_folder(path, (), ignored)
    else:
        yield from _opened(single_file(path), path, None)


def students_files(folder: Path) -> list[File]:
    """The files in a folder that is wholly one student's."""
    return list(_in_folder(folder, (folder.name,), set())) or [File(("",), problem="it is empty")]


def _in_folder(folder: Path, above: Parts, ignored: set[Path]) -> Iterator[File]:
    for path in sorted(folder.iterdir()):
        parts = (*above, path.name)
        if _is_clutter(path.name) or path.resolve() in ignored:
            continue
        # A student's link could point at a classmate's work. The top level is the instructor's.
        if above and path.is_symlink():
            yield File(parts, problem="the file is a link")
        elif not path.is_dir():
            yield from _opened(single_file(path, parts), path, _Budget())
        else:
            try:
                inside = list(_in_folder(path, parts, ignored))
            except (OSError, RecursionError):
                inside = [File(parts, problem="the folder cannot be opened")]
            yield from inside or [File(parts, problem="the folder is empty")]


class _Budget:
    def __init__(self) -> None:
        self._entries, self._bytes = MAX_ENTRIES, MAX_UNPACKED_MB * MEGABYTE

    def spend(self, entries: list[zipfile.ZipInfo], depth: int) -> None:
        self._entries -= len(entries)
        self._bytes -= sum(entry.file_size for entry in entries)
        if self._entries < 0:
            raise UnreadableError(f"the zip has more than {MAX_ENTRIES} entries")
        if self._bytes < 0:
            raise UnreadableError(f"the zip unpacks to more than {MAX_UNPACKED_MB} MB")
        if depth >= MAX_ZIP_DEPTH:
            raise UnreadableError(f"zips are nested more than {MAX_ZIP_DEPTH} deep")


def _opened(file: File, path: Path | None, budget: _Budget | None, depth: int = 0) -> list[File]:
    """A zip's files, or any other file as it is. `path` is where it is on disk, if it is."""
    if file.suffix != ".zip" or file.problem:
        return [file]
    source = (path, path.stat().st_mtime_ns) if path else file
    try:
        entries = _archive(source).infolist()
    except UnreadableError as error:
        return [File(file.parts, problem=str(error))]
    except (OSError, *ZIP_ERRORS):
        return [File(file.parts, problem="the zip is damaged, or is not a zip")]
    try:
        if budget:
            budget.spend(entries, depth)
    except UnreadableError as error:
        return [File(file.parts, problem=str(error), fatal=True)]

    files = []
    for entry in entries:
        if member := _member(file.parts, source, entry):
            # In a class's zip, which has no budget, each student's zip starts one of its own.
            inner = (budget, depth + 1) if budget else (_Budget(), 0)
            files += _opened(member, None, *inner)
    return files or [File(file.parts, problem="the zip is empty")]


def _member(above: Parts, source: "_Source", entry: zipfile.ZipInfo) -> File | None:
    names = tuple(name for name in re.split(r"[/\\]", entry.filename) if name not in ("", "."))
    if ".." in names or entry.filename.startswith(("/", "\\")):
        parts = (*above, *(name for name in names if name != ".."))
        return File(parts, problem="the zip has an entry that leads out of it", fatal=True)
    if not names or any(map(_is_clutter, names)):
        return None
    if stat.S_ISLNK(entry.external_attr >> 16):
        return File((*above, *names), problem="the zip holds a link", fatal=True)
    if entry.is_dir():
        return File((*above, *names, ""), problem="the folder is empty")
    return File((*above, *names), entry.file_size, partial(_unzip, source, entry))


_Source = File | tuple[Path, int]  # a zip in a zip, or one on disk with its time of change


@lru_cache(maxsize=4)
def _archive(source: _Source) -> zipfile.ZipFile:
    """The last few stay open, or a class's zip would be indexed again for each student."""
    return zipfile.ZipFile(io.BytesIO(source.read()) if isinstance(source, File) else source[0])


def _unzip(source: _Source, entry: zipfile.ZipInfo) -> bytes:
    # Only these two are unpacked piece by piece, so that a false size cannot fill the memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("the zip uses an unusual compression; zip it in the ordinary way")
    with _archive(source).open(entry) as file:
        return file.read(entry.file_size)


def close_archives() -> None:
    _archive.cache_clear()


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER
