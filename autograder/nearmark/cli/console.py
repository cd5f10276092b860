"""What all commands share: errors without tracebacks, and a progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from nearmark.errors import NearmarkError


def say(lines: list[str]) -> None:
    """Print lines that quote students, whose text must not steer the terminal."""
    typer.echo("".join(c if c.isprintable() or c == "\n" else "?" for c in "\n".join(lines)))


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (NearmarkError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from error
    except KeyboardInterrupt:
        typer.echo("Stopped. What was finished is kept.", err=True)
        raise typer.Exit(130) from None


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    console = Console(stderr=True)
    columns = ("Grading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as progress:
        task = progress.add_task("", visible=False)
        yield lambda done, total: progress.update(task, completed=done, total=total, visible=True)
