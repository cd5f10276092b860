"""The `nearmark` command: a thin layer over the Python API."""

import gc
from importlib import metadata
from typing import Annotated

import typer

from nearmark.cli import quiz, results, staff, student

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for panel, commands in {
    "For instructors": (staff.demo, staff.init, staff.new, staff.build, staff.grade),
    "After grading": (results.mark, results.report, results.export),
    "For students": (student.start, student.check, student.submit, quiz.quiz),
}.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"nearmark {metadata.version('nearmark')}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Build, check and grade notebook assignments."""
    gc.set_threshold(50_000)  # At the default of 700, collecting takes a fifth of a regrade.
