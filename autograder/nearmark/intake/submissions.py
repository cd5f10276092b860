"""Sort the files that were handed in by student. In doubt, files get rows of their own."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

from nearmark.errors import NearmarkError
from nearmark.intake.files import File, list_files
from nearmark.intake.lms import Identity, owners
from nearmark.intake.work import Chooser

MAX_NAME_BYTES = 110  # twice this, and a suffix, must still fit in a file name


@dataclass(frozen=True)
class Submission:
    """`student` is unique in the class, and is safe as a file name."""

    student: str
    identity: Identity
    files: list[File]
    source: Path


def find_submissions(
    paths: Iterable[Path], chooser: Chooser, ignore: Iterable[Path] = ()
) -> list[Submission]:
    """Every file is in some submission, so that nobody's work is dropped in silence."""
    given = dict.fromkeys(Path(os.path.abspath(path)) for path in paths)
    ignored = {path.resolve() for path in (*ignore, *given)}  # One may lie inside another.
    found = []
    for path in given:
        if not path.exists():
            raise NearmarkError(f"There is no file or folder {os.path.relpath(path)}.")
        files = list(list_files(path, ignored))
        if path.is_dir():
            groups = _by_student(files, "", chooser)
        else:
            groups = _in_entry(path.name, files, "", chooser, named=False)
        source = path if path.is_dir() else path.parent
        found += [Submission(_safe(who.label), who, files, source) for who, files in groups]
    if not found:
        raise NearmarkError("There are no submissions to grade: the folders given are empty.")
    return _told_apart(found)


Groups = Iterator[tuple[Identity, list[File]]]


def _by_student(files: list[File], prefix: str, chooser: Chooser) -> Groups:
    """Share out a folder that holds the work of several students."""
    entries = _entries(files)
    known = owners(entries)
    theirs: dict[tuple[Identity, str], list[File]] = defaultdict(list)
    late = set()
    for entry, team in known.items():
        for who in team:
            # Two Gradescope submissions stay apart, even if their submitters look the same.
            key = replace(who, late=False), entry if who.lms == "gradescope" else ""
            theirs[key] += entries.get(entry) or [File((entry,), problem="no file was submitted")]
            late |= {key} if who.late else set()
    for key, inside in theirs.items():
        yield replace(key[0], late=key in late), inside
    for entry, inside in entries.items():
        if entry not in known:
            yield from _in_entry(entry, inside, prefix, chooser, named=True)


def _in_entry(entry: str, files: list[File], prefix: str, chooser: Chooser, named: bool) -> Groups:
    """One file, folder or zip. If it holds several students, `named` prefixes its name."""
    is_file = files[0].parts == (entry,) or entry.lower().endswith(".zip")
    name = prefix + (Path(entry).stem if is_file else entry)
    inside = [file.below() for file in files if len(file.parts) > 1]
    while len(entries := _entries(inside)) == 1 and all(len(file.parts) > 1 for file in inside):
        if owners(entries):
            break
        inside = [file.below() for file in inside]  # a folder that only wraps another
    if inside and (owners(entries) or not chooser.is_one_students(inside)):
        yield from _by_student(inside, f"{name}-" if named else prefix, chooser)
    else:
        yield Identity(name), files


def _entries(files: list[File]) -> dict[str, list[File]]:
    entries = defaultdict(list)
    for file in files:
        entries[file.parts[0]].append(file)
    return dict(entries)


def _told_apart(submissions: list[Submission]) -> list[Submission]:
    """Names become file names, so they must differ by more than letter case."""
    names = [submission.student for submission in submissions]
    for marks in ([s.source.name for s in submissions], [s.files[0].parts[0] for s in submissions]):
        clashes = defaultdict(list)
        for index, name in enumerate(names):
            clashes[name.casefold()].append(index)
        for indices in clashes.values():
            for index in indices if len({marks[index] for index in indices}) > 1 else ():
                names[index] = f"{submissions[index].student} ({_safe(marks[index])})"
    taken: set[str] = set()
    for index, name in enumerate(names):
        candidates = chain([name], (f"{name} ({number})" for number in count(2)))
        names[index] = next(free for free in candidates if free.casefold() not in taken)
        taken.add(names[index].casefold())
    return [replace(s, student=name) for s, name in zip(submissions, names, strict=True)]


def _safe(name: str) -> str:
    text = name.encode("utf-8", "surrogateescape")[:MAX_NAME_BYTES].decode("utf-8", "replace")
    return re.sub(r"[\x00-\x1f/\\]", " ", text)
