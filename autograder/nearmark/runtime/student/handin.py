"""Review a saved notebook in a fresh run, and pack it as Otter does."""

import zipfile
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path

from .bundle import Bundle, Saved
from .display import Review, Standing
from .needs import unmet_needs
from .rerun import Rerun, rerun, standings_in


def review(bundle: Bundle, saved: Saved, live: Mapping[str, Standing] | None = None) -> Review:
    """`live` is how things stand in the open notebook. Without it, the saved outputs tell."""
    if gone := [name for name in (*bundle.files, "tests") if not (bundle.folder / name).exists()]:
        advice = "Copy it back from the assignment's zip file."
        lead = f"`{saved.path.name}` could not be checked."
        return Review(lead, warnings=[f"`{name}` is missing. {advice}" for name in gone])
    run = rerun(bundle, saved.cells)
    warnings = [
        *_differences(live or standings_in(saved.notebook.cells), run, saved.path.name),
        *(f"{place} {what.rstrip('.')}." for place, what in run.failures.items()),
        *unmet_needs(bundle, saved.cells),
    ]
    if saved.rivals:
        warnings.append(
            f"`{saved.path.name}` was saved last, but there are answers in "
            f"`{'`, `'.join(saved.rivals)}` too. "
            'To choose another, use `grader.submit("name.ipynb")`.'
        )
    standings = [
        run.standings.get(name, Standing(name, "wrong", f"`{name}` did not finish.", ""))
        for name in bundle.questions
    ]
    lead = f"Ran the saved `{saved.path.name}` from the top. {answered(standings)}"
    if any(warning.startswith("Cell") for warning in warnings):
        lead += " Cells are counted from 1, text cells included."
    return Review(lead, standings, warnings)


def answered(standings: list[Standing]) -> str:
    count = sum(standing.status != "not answered" for standing in standings)
    return f"{count} of {len(standings)} questions are answered."


def write_zip(saved: Saved) -> Path:
    """The zip is written whatever the review found: a student must always be able to hand in."""
    stamp = datetime.now().strftime("%Y_%m_%dT%H_%M_%S_%f")
    archive = saved.path.with_name(f"{saved.path.stem}_{stamp}.zip")
    with zipfile.ZipFile(archive, "x", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        zipped.write(saved.path, f"{saved.path.stem}.ipynb")
        zipped.writestr("__zip_filename__", archive.name)
    return archive


def _differences(before: Mapping[str, Standing], run: Rerun, file: str) -> Iterator[str]:
    names = [
        f"`{name}`"
        for name, fresh in run.standings.items()
        if name in before
        and before[name].status != "not answered"
        and before[name].digest != fresh.digest
    ]
    if names:
        yield (
            f"The fresh run gives other results than you saw for {', '.join(names)}, and it is "
            f"the fresh run that counts. Either `{file}` is not saved, or these depend on running "
            "cells out of order, on a cell that is gone, or on chance. Restart the kernel, run all "
            "cells and save."
        )
