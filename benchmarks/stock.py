"""Time `nearmark grade` and `otter run` on the assignments that the tests make with stock Otter."""

import sys
import tempfile
from pathlib import Path

from peers import time_nearmark, time_otter

from nearmark.engine.limits import available_cores

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.stock_assignments import build, write_submission

NAMES = ("doctests", "exceptions", "assigned-files")
STUDENTS, SAMPLE = 200, 6


def main(scratch: Path) -> None:
    cores = available_cores()
    for name in NAMES:
        work = scratch / name
        autograder = build(name, work / "source")
        notebooks = [write_submission(name, number, work / "in") for number in range(STUDENTS)]
        ours = time_nearmark(autograder, work / "in", work / "ours", cores) * cores / STUDENTS
        otter = time_otter(autograder, notebooks[:SAMPLE], work / "otter", cores) * cores / SAMPLE
        print(f"| {name} | {ours * 1000:.0f} ms | {otter:.1f} s, {otter / ours:.0f} times |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
