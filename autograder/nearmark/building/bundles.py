"""Lay out the two things that a build hands over: the student bundle and Otter's autograder."""

import json
import shutil
import sys
import zipfile
from contextlib import chdir
from dataclasses import asdict
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from otter.generate import main as generate

from nearmark import runtime
from nearmark.archives import write_zip
from nearmark.authoring.course import Assignment
from nearmark.autograder import MANIFEST, RUNTIME_PACKAGE, STACK, Autograder
from nearmark.building.key import public_part
from nearmark.building.otter_tests import write_test
from nearmark.runtime.question import Question
from nearmark.runtime.student import bundle
from nearmark.runtime.student.self_checks import CARDS


def copy_files(assignment: Assignment, folder: Path) -> None:
    """The data and Python files that the notebook uses."""
    folder.mkdir(parents=True)
    for name, source in assignment.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def write_student_bundle(
    assignment: Assignment, questions: list[Question], cards: dict[str, Any], folder: Path
) -> None:
    _copy_with_runtime(assignment, folder)
    (folder / CARDS).write_text(json.dumps(cards), "utf-8")
    _describe(assignment, folder)
    assignment.handout.write(folder / f"{assignment.name}.ipynb")
    for question in questions:
        write_test(folder / "tests", public_part(question))
    needs = ["otter-grader>=7,<8", "jupyterlab", *_distributions(assignment)]
    (folder / "requirements.txt").write_text("".join(f"{need}\n" for need in needs), "utf-8")
    files = [path for path in folder.rglob("*") if path.is_file()]
    entries = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
    write_zip(folder.with_suffix(".zip"), entries)


def write_autograder(assignment: Assignment, key: Autograder, work: Path, archive: Path) -> None:
    """Have Otter Generate make the zip, then add what `nearmark grade` reads."""
    _copy_with_runtime(assignment, work / "files")
    for question in key.questions:
        write_test(work / "tests", public_part(question), question)
    (work / "requirements.txt").write_text(pinned_requirements(assignment), "utf-8")
    with chdir(work / "files"):
        generate(
            tests_dir=str(work / "tests"),
            output_path=str(archive),
            no_config=True,
            no_environment=True,
            requirements=str(work / "requirements.txt"),
            files=sorted(path.name for path in Path().iterdir()),
            python_version=f"{sys.version_info.major}.{sys.version_info.minor}",
        )
    with zipfile.ZipFile(archive) as zipped:
        entries = {name: zipped.read(name) for name in zipped.namelist()}
    write_zip(archive, entries | {MANIFEST: key.manifest()})


def pinned_requirements(assignment: Assignment) -> str:
    """The versions that the key came from."""
    return "".join(f"{name}=={metadata.version(name)}\n" for name in _distributions(assignment))


def _copy_with_runtime(assignment: Assignment, folder: Path) -> None:
    copy_files(assignment, folder)
    source = Path(runtime.__file__).parent
    shutil.copytree(source, folder / RUNTIME_PACKAGE, ignore=shutil.ignore_patterns("__pycache__"))


def _describe(assignment: Assignment, folder: Path) -> None:
    """What the hand-in needs to know of the grader."""
    packages = {module.partition(".")[0] for module in assignment.modules}
    description = {
        "format": bundle.FORMAT,
        "name": assignment.name,
        "cells": [asdict(cell) for cell in assignment.handout.cells],
        "files": {name: bundle.fingerprint(path) for name, path in assignment.files.items()},
        "packages": sorted(packages | assignment.own_modules | STACK),
    }
    (folder / bundle.MANIFEST).write_text(json.dumps(description), "utf-8")


def _distributions(assignment: Assignment) -> list[str]:
    packages = {module.partition(".")[0] for module in (*assignment.modules, *STACK)}
    packages -= {"otter", "IPython"}  # Otter brings these.
    names = {name for package in packages for name in _providers().get(package, [])}
    return sorted(names)


_providers = cache(metadata.packages_distributions)
