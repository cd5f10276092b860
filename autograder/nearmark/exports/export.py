"""Write one export from one or more folders of results."""

from collections.abc import Iterable
from pathlib import Path

from nearmark.errors import NearmarkError
from nearmark.exports.canvas import fill_canvas
from nearmark.exports.matching import Export
from nearmark.exports.moodle import fill_moodle, write_feedback_zip
from nearmark.exports.table import write_table
from nearmark.grading.gradebook import FILE, read_results
from nearmark.paths import StrPath, as_paths


def export(
    results: StrPath | Iterable[StrPath],
    out: StrPath,
    *,
    canvas: StrPath | None = None,
    moodle: StrPath | None = None,
    moodle_feedback: bool = False,
    column: str | None = None,
    autograded_only: bool = False,
) -> Export:
    """Fill in the `canvas` or `moodle` file, pack feedback for Moodle, or else write a table.

    A total that awaits marking is left out, unless `autograded_only` leaves out written answers.
    """
    folders, done = as_paths(results), Export(Path(out))
    kinds = sum(map(bool, (canvas, moodle, moodle_feedback)))
    if kinds > 1 or (kinds and len(folders) > 1):
        raise NearmarkError("An export for an LMS takes one folder of results and one format.")
    sources = [*(Path(f) for f in (canvas, moodle) if f), *(folder / FILE for folder in folders)]
    if done.path.resolve() in (source.resolve() for source in sources):
        raise NearmarkError(f"{out} is what the export is made from. Give --out another name.")

    assignments = [read_results(folder) for folder in folders]
    key, grades = assignments[0]
    done.path.parent.mkdir(parents=True, exist_ok=True)
    if canvas:
        fill_canvas(Path(canvas), key, grades, done, column, autograded_only)
    elif moodle:
        fill_moodle(Path(moodle), grades, done, column, autograded_only)
    elif moodle_feedback:
        write_feedback_zip(grades, done)
    else:
        write_table(assignments, done, autograded_only)
    return done
