"""The command for self-checks."""

from pathlib import Path
from typing import Annotated

import typer

import nearmark
from nearmark.cli.console import plain_errors
from nearmark.cli.staff import CourseFolder


def quiz(
    topics: Annotated[
        list[str] | None, typer.Argument(help="Topics, objectives or ids, such as knn or O4.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="Questions to ask in the terminal.")] = 10,
    html: Annotated[Path | None, typer.Option(help="Write a web page instead.")] = None,
    qti: Annotated[Path | None, typer.Option(help="Write a QTI zip for Canvas instead.")] = None,
    moodle: Annotated[Path | None, typer.Option(help="Write Moodle XML instead.")] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Test the keys against their witnesses instead.")
    ] = False,
    seed: Annotated[int | None, typer.Option(min=0, help="Picks the numbers.")] = None,
    course: CourseFolder = None,
) -> None:
    """Take the self-checks, or export them."""
    with plain_errors():
        chosen = nearmark.Quiz(topics or (), course=course, seed=seed)
        size = len(chosen.bank.items)
        if verify:
            typer.echo(f"{chosen.verify()} of {size} questions have a witness, and all agree.")
        exports = (html, chosen.write_html), (qti, chosen.write_qti), (moodle, chosen.write_moodle)
        for path, write in exports:
            if path:
                notes = write(path)
                typer.echo("\n  ".join([f"Wrote {size} questions to {path}.", *notes]))
        if not (verify or html or qti or moodle):
            chosen.take(count)
