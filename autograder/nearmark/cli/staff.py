"""The instructor's commands."""

import time
from pathlib import Path
from typing import Annotated

import typer

import nearmark
from nearmark.cli.console import plain_errors, progress_bar
from nearmark.cli.summary import summarise

CourseFolder = Annotated[
    Path | None, typer.Option(help="The course folder, if it is not around this one.")
]


def demo(out: Annotated[Path, typer.Option(help="Where to put it all.")] = Path("demo")) -> None:
    """Build an assignment, simulate a class of 30 and grade it."""
    typer.echo("Building and auditing the knn assignment, then grading 30 simulated students.")
    with plain_errors(), progress_bar() as advance:
        result = nearmark.demo(out, on_progress=advance)
    summarise(result, "Graded")
    typer.echo(f"\nOpen the class report: {result.out / 'report.html'}")
    typer.echo(f"Open a feedback page:  {result.out / 'feedback' / 'student03.html'}")
    typer.echo(f"Try the assignment:    {out / 'build' / 'knn' / 'student' / 'knn.ipynb'}")
    typer.echo(f"Mark written answers:  nearmark mark {result.out}")


def init(folder: Annotated[Path, typer.Argument(help="Where to put the course.")]) -> None:
    """Make your own editable copy of the course."""
    with plain_errors():
        nearmark.init(folder)
    typer.echo(f"Copied the course to {folder}. Edit it, then run `nearmark build` there.")


def new(
    name: Annotated[str, typer.Argument(help="The new assignment's name.")],
    course: CourseFolder = None,
) -> None:
    """Add the skeleton of an assignment, which builds as it is."""
    with plain_errors():
        notebook, questions = nearmark.new(name, course=course)
    typer.echo(f"What students read:  {notebook}\nAnswers and hints:   {questions}")
    typer.echo(f"Edit them, then run `nearmark build {name}`.")


def build(
    names: Annotated[list[str] | None, typer.Argument(help="Assignments; all if none.")] = None,
    out: Annotated[Path, typer.Option(help="Where to put a folder for each.")] = Path("build"),
    seed: Annotated[
        int,
        typer.Option(
            min=0, help="Picks fresh numbers, option order and hidden inputs. Keep it secret."
        ),
    ] = 0,
    course: CourseFolder = None,
) -> None:
    """Audit assignments, and make their student bundles and autograders."""
    with plain_errors():
        builds = nearmark.build(names or (), out, course=course, seed=seed)
    for built in builds:
        drafts = built.assignment.drafts
        mistakes = sum(len(draft.mistakes) for draft in drafts)
        typer.echo(
            f"{built.key.name}: audit passed ({len(drafts)} questions, {mistakes} known mistakes)\n"
            f"  for students  {built.student}.zip\n"
            f"  for staff     {built.autograder}, {built.gradescope.name}, {built.solution.name}"
        )


def grade(
    autograder: Annotated[Path, typer.Argument(help="The zip from `nearmark build`, or Otter's.")],
    submissions: Annotated[
        list[Path], typer.Argument(help="An LMS download, or notebooks, zips and folders.")
    ],
    out: Annotated[Path, typer.Option(help="Where to put grades, feedback and the gradebook.")],
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Notebooks to run at once.", show_default="all cores")
    ] = None,
    cell_timeout: Annotated[
        float, typer.Option(min=0.1, max=86400, help="Seconds for a cell or a group of tests.")
    ] = nearmark.Limits.cell_seconds,
    memory: Annotated[
        int, typer.Option(min=128, help="Megabytes for each notebook.")
    ] = nearmark.Limits.memory_mb,
    sandbox: Annotated[bool, typer.Option(help="Turn it off only for code you trust.")] = True,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
) -> None:
    """Grade notebooks, and write grades.csv and a feedback page for each student."""
    started = time.monotonic()
    limits = nearmark.Limits(cell_seconds=cell_timeout, memory_mb=memory)
    with plain_errors(), progress_bar() as advance:
        result = nearmark.grade(
            autograder,
            submissions,
            out,
            jobs=jobs,
            limits=limits,
            sandbox=sandbox,
            cluster=cluster,
            on_progress=advance,
        )
    summarise(result, f"In {time.monotonic() - started:.1f} s, graded")
