"""Run Nearmark as a user does, and read what it wrote."""

import csv
import subprocess
import sys

import pytest

from nearmark.engine.sandbox import why_unavailable

SANDBOX = not why_unavailable()
needs_sandbox = pytest.mark.skipif(not SANDBOX, reason=why_unavailable() or "")
GRADE = ("grade",) if SANDBOX else ("grade", "--no-sandbox")


def run(*arguments, status=0, python=sys.executable, module="nearmark", **options):
    """Everything that the command printed."""
    done = subprocess.run(
        [python, "-m", module, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
        **options,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def rows(results):
    with (results / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def feedback(results, student):
    return (results / "feedback" / f"{student}.html").read_text("utf-8")
