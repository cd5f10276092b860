"""The commands that follow grading."""

import signal
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import nearmark
from nearmark.cli.console import plain_errors, say

Results = Annotated[Path, typer.Argument(help="The --out folder of `nearmark grade`.")]


def mark(
    results: Results,
    port: Annotated[int, typer.Option(min=0, max=65535, show_default="any free one")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Mark written answers and override scores, on a local page."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with plain_errors(), nearmark.marking_page(results, port) as url, suppress(KeyboardInterrupt):
        typer.echo(f"Mark at {url}\nEach mark is saved at once. Press Ctrl-C when you are done.")
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        while not threading.Event().wait(1):  # On Windows, Ctrl-C does not end an endless wait.
            pass


def report(results: Results) -> None:
    """Write a page on what the class understood, and what it did not."""
    with plain_errors():
        typer.echo(f"Report:  {nearmark.report(results)}")


def export(
    results: Annotated[
        list[Path], typer.Argument(help="Several folders make one table of totals.")
    ],
    out: Annotated[Path, typer.Option(help="The file to write.")],
    canvas: Annotated[
        Path | None, typer.Option(help="Canvas's gradebook export to fill in.")
    ] = None,
    moodle: Annotated[
        Path | None, typer.Option(help="Moodle's grading worksheet to fill in.")
    ] = None,
    moodle_feedback: Annotated[
        bool, typer.Option("--moodle-feedback", help="Write a zip of feedback pages for Moodle.")
    ] = False,
    column: Annotated[
        str | None, typer.Option(help="The column to fill, if it is unclear.")
    ] = None,
    autograded_only: Annotated[
        bool, typer.Option("--autograded-only", help="Leave written questions out of the totals.")
    ] = False,
) -> None:
    """Write grades in the form that your LMS imports."""
    with plain_errors():
        done = nearmark.export(
            results,
            out,
            canvas=canvas,
            moodle=moodle,
            moodle_feedback=moodle_feedback,
            column=column,
            autograded_only=autograded_only,
        )
    lines = [f"Wrote {done.written} student{'s' * (done.written != 1)} to {done.path}."]
    lines += [f"Their grades are in the column {done.column!r}."] * bool(done.column)
    for reason, names in done.left_out.items():
        lines += [f"{reason} ({len(names)}):", *(f"  {name}" for name in names)]
    say(lines)
    raise typer.Exit(0 if done.written else 1)
