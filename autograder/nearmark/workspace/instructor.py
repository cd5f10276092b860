"""An editable copy of the course, and the skeleton of a new assignment."""

import re
import shutil
from pathlib import Path

from nearmark.authoring.course import PARTS, Course
from nearmark.errors import NearmarkError
from nearmark.paths import StrPath

SKELETON = Path(__file__).with_name("skeleton")
# What a course's repository must not hold: built keys, and students' grades.
GITIGNORE = "/build/\n/demo/\n/results/\n__pycache__/\n.ipynb_checkpoints/\n"


def init(folder: StrPath) -> Path:
    """Copy the bundled unit into `folder`. Nothing that is there is overwritten."""
    folder = Path(folder)
    if taken := [f"{part}/" for part in PARTS if (folder / part).exists()]:
        raise NearmarkError(f"{folder} already has {', '.join(taken)}. Choose another folder.")
    for part in PARTS:
        clutter = shutil.ignore_patterns(".*", "__pycache__")
        shutil.copytree(Course.bundled().root / part, folder / part, ignore=clutter)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text(GITIGNORE, "utf-8")
    return folder


def new(name: str, *, course: StrPath | None = None) -> list[Path]:
    """Add a small assignment that builds as it is. Outside a course, start one in this folder."""
    if not re.fullmatch(r"\w[\w-]{0,59}", name) or name == "self-checks":
        raise NearmarkError(
            f"{name!r} cannot name an assignment. Use up to 60 letters, digits and dashes."
        )
    root = Path(course or Course.around(Path.cwd()) or ".")
    notebook = root / "assignments" / name / f"{name}.ipynb"
    questions = root / "solutions" / name / "questions.py"
    for target in (notebook, questions):
        if target.parent.exists():
            raise NearmarkError(f"{target.parent} already exists. Choose another name.")
    for target, model in ((notebook, "notebook.ipynb"), (questions, "questions.py")):
        target.parent.mkdir(parents=True)
        text = (SKELETON / model).read_text("utf-8")
        target.write_text(text.replace("ASSIGNMENT", name), "utf-8")
    return [notebook, questions]
