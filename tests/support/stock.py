"""Stock Otter and a real kernel, in an environment that lacks Nearmark."""

import json
import os
import sys
import sysconfig
import venv
from pathlib import Path

import nbformat

from support.commands import run


def make_stock_python(folder):
    """Links to every installed package but Nearmark, which is much quicker than installing."""
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/python*/site-packages")
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "nearmark" not in entry.name:
            (packages / entry.name).symlink_to(entry)
    (folder / "share").symlink_to(Path(sys.prefix, "share"))


def environment(python, home):
    """Jupyter then finds this Python's kernel, and none of the user's settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    own = {f"JUPYTER_{kind}_DIR": str(home / f".{kind}") for kind in ("CONFIG", "DATA", "RUNTIME")}
    path = f"{Path(python).parent}{os.pathsep}{os.defpath}"
    return kept | own | {"PATH": path, "IPYTHONDIR": str(home / ".ipython")}


def otter_run(python, autograder, submission, folder):
    """Otter's own score for each question."""
    folder.mkdir(parents=True)
    arguments = ("run", "--autograder", autograder, "--no-logo", submission)
    run(*arguments, python=python, module="otter", cwd=folder, env=environment(python, folder))
    tests = json.loads((folder / "results.json").read_bytes())["tests"]
    return {test["name"]: test["score"] for test in tests if "score" in test}


def run_in_kernel(python, path):
    """The notebook's cells, with the outputs that they gave."""
    arguments = ("--execute", "--allow-errors", "--to", "notebook", "--inplace", path)
    run(*arguments, python=python, module="nbconvert", env=environment(python, path.parent))
    return nbformat.read(path, 4).cells


def shown(cells, source, kind="text/plain"):
    [cell] = [cell for cell in cells if cell.source == source]
    return cell.outputs[-1].data[kind]
