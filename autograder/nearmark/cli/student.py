"""The student's commands."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

import nearmark
from nearmark.cli.console import plain_errors

Work = Annotated[Path, typer.Argument(help="Your notebook, or the folder that holds it.")]


def start(
    assignment: Annotated[
        str, typer.Argument(help="A name, or the zip that your instructor handed out.")
    ],
    out: Annotated[
        Path | None, typer.Option(help="The folder to work in.", show_default="its name")
    ] = None,
) -> None:
    """Lay out a folder to work in. No file is ever overwritten."""
    with plain_errors():
        started = nearmark.start(assignment, out)
    kept = f", and left the {started.kept} that were there as they are" if started.kept else ""
    typer.echo(f"Added {started.added} files to {started.notebook.parent}{kept}.")
    typer.echo(f"Begin with:  jupyter lab {shlex.quote(str(started.notebook))}")


def check(work: Work = Path()) -> None:
    """Run your saved notebook from the top, and show where you stand."""
    with plain_errors():
        review = nearmark.check(work)
    typer.echo(review)
    raise typer.Exit(0 if review.is_clean else 1)


def submit(work: Work = Path()) -> None:
    """Check your saved notebook, and write the zip to hand in."""
    with plain_errors():
        typer.echo(nearmark.submit(work))
