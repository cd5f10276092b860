"""Time `nearmark grade`, `otter run` and `nbgrader autograde` side by side.

All three get the same simulated notebooks, the same checks and the same cores. The peers are timed
on a sample, and their scores are compared with Nearmark's.
"""

import argparse
import csv
import json
import math
import sys
import sysconfig
import tempfile
from pathlib import Path

from as_nbgrader import NbgraderCourse
from timing import on_one_core, own_code_seconds, timed

import nearmark
from nearmark.engine.limits import available_cores
from nearmark.simulation.students import simulate_class

PYTHON = [sys.executable, "-m"]
HEADER = (
    "| Assignment | Nearmark | `otter run` | nbgrader | Own code + Nearmark's, on one core "
    "| A single submission: Nearmark, Otter, nbgrader |\n|---|---|---|---|---|---|"
)


def time_nearmark(autograder: Path, submissions: Path, out: Path, cores: int) -> float:
    grade = [*PYTHON, "nearmark", "grade", autograder, submissions, "--out", out, "--jobs", cores]
    return timed([grade], 1)


def time_otter(autograder: Path, notebooks: list[Path], out: Path, cores: int) -> float:
    commands = []
    for notebook in notebooks:
        (out / notebook.stem).mkdir(parents=True)
        commands.append([*PYTHON, "otter", "run", "-a", autograder, "-o", out / notebook.stem])
        commands[-1].append(notebook)
    return timed(commands, cores)


def time_nbgrader(built: nearmark.Build, notebooks: list[Path], out: Path, cores: int) -> float:
    """One process for each core, each with a batch, so that it starts up only once."""
    courses = [NbgraderCourse(built, notebooks[n::cores], out / str(n)) for n in range(cores)]
    return timed([course.autograde for course in courses], cores)


def check_scores(notebooks: list[Path], work: Path, built: nearmark.Build) -> None:
    with (work / "nearmark/grades.csv").open(encoding="utf-8") as file:
        ours = {row["student"]: row for row in csv.DictReader(file)}
    theirs = NbgraderCourse.totals(work / "nbgrader")
    for student in (notebook.stem for notebook in notebooks):
        tests = json.loads((work / "otter" / student / "results.json").read_bytes())["tests"]
        otter_total = sum(test.get("score", 0) for test in tests)
        assert math.isclose(otter_total, float(ours[student]["total"])), student
        # nbgrader gives all or nothing for each question.
        whole = [q.points for q in built.key.questions if ours[student][q.id] == f"{q.points:g}"]
        assert math.isclose(theirs[student], sum(whole)), student


def compare(built: nearmark.Build, work: Path, students: int, sample: int, cores: int) -> str:
    simulate_class(built.assignment, work / "in", students)
    everyone = sorted((work / "in").iterdir())
    some, one, autograder = everyone[:sample], everyone[:1], built.autograder

    time_nearmark(autograder, one[0], work / "warm-up", 1)  # fills matplotlib's font cache
    ours = time_nearmark(autograder, work / "in", work / "nearmark", cores) * cores / students
    with on_one_core():  # so that every process, and the start-up, counts in full
        alone = time_nearmark(autograder, work / "in", work / "alone", 1) / students
        own = own_code_seconds(built, everyone[::4])
    otter = time_otter(autograder, some, work / "otter", cores) * cores / len(some)
    nbgrader = time_nbgrader(built, some, work / "nbgrader", cores) * cores / len(some)
    check_scores(some, work, built)
    single = [
        time_nearmark(autograder, one[0], work / "nearmark-1", 1),
        time_otter(autograder, one, work / "otter-1", 1),
        time_nbgrader(built, one, work / "nbgrader-1", 1),
    ]
    return (
        f"| {built.key.name} | {ours * 1000:.0f} ms | {otter:.1f} s, {otter / ours:.0f} times "
        f"| {nbgrader:.1f} s, {nbgrader / ours:.0f} times "
        f"| {own * 1000:.0f} + {(alone - own) * 1000:.0f} ms "
        f"| {', '.join(f'{seconds:.1f} s' for seconds in single)} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["knn"], help="assignments (default: knn)")
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--sample", type=int, default=8, help="notebooks for the peers")
    parser.add_argument("--cores", type=int, default=available_cores())
    options = parser.parse_args()

    # Without its bytecode, a peer would look slower than it is.
    timed([[*PYTHON, "compileall", "-qq", sysconfig.get_path("purelib")]], 1, check=False)
    print(f"Time of one core for each submission; {options.students} on {options.cores} cores.\n")
    print(HEADER)
    with tempfile.TemporaryDirectory() as scratch:
        for built in nearmark.build(options.names, Path(scratch, "build")):
            work = Path(scratch, built.key.name)
            print(compare(built, work, options.students, options.sample, options.cores), flush=True)


if __name__ == "__main__":
    main()
