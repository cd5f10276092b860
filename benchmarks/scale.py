"""Time and memory as a class grows, and the time of all that follows grading."""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import Request, urlopen

import psutil
from timing import timed

import nearmark
from nearmark.simulation.students import simulate_class

NEARMARK = [sys.executable, "-m", "nearmark"]
SIZES = (200, 500, 2000)


def write_download(built: nearmark.Build, folder: Path, size: int, lms: str) -> None:
    """A simulated class as an LMS names its files, with a different written answer from each."""
    simulate_class(built.assignment, folder, size)
    words = built.assignment.solution["advice_on_k"].replace('"', "").replace("'", "").split()
    for id, path in enumerate(sorted(folder.iterdir()), 1001):
        own = " ".join(random.Random(id).sample(words, 30))
        middle = f"{id}_9{id}" if lms == "canvas" else f"{id}_assignsubmission_file"
        text = path.read_text("utf-8").replace("advice_on_k = '", f"advice_on_k = '{own} ")
        (folder / f"{path.stem}_{middle}_knn.ipynb").write_text(text, "utf-8")
        path.unlink()


def watched(command: list[object]) -> str:
    """The seconds, and the peak resident memory of the grader and of any one worker."""
    started, grader, worker = time.perf_counter(), 0, 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            grader = max(grader, process.memory_info().rss)
            worker = max([worker, *(p.memory_info().rss for p in process.children(recursive=True))])
        time.sleep(0.2)
    assert process.returncode == 0
    return (
        f"{time.perf_counter() - started:.1f} s; grader {grader >> 20} MB, worker {worker >> 20} MB"
    )


def time_marking(results: Path) -> None:
    """Mark 200 answers one by one, as a person would but without pause, and then the rest."""
    started = time.perf_counter()
    command = [*NEARMARK, "mark", str(results), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        address, token = server.stdout.readline().split()[-1].split("?token=")
        print(f"mark, until it serves: {time.perf_counter() - started:.1f} s")
        seconds: dict[str, list[float]] = {}

        def ask(action: str, **body: object) -> dict:
            started = time.perf_counter()
            request = Request(
                address + action, json.dumps(body).encode(), {"X-Nearmark-Token": token}
            )
            with urlopen(request) as response:
                answer = json.load(response)
            seconds.setdefault(action, []).append(time.perf_counter() - started)
            return answer

        question = ask("overview")["questions"][0]["id"]
        mark = {"items": [], "comment": "Simulated."}
        changes = [
            {"handle": answer["handle"], "basis": answer["basis"], "shown": None, "mark": mark}
            for answer in ask("answers", question=question)["answers"]
        ]
        for change in changes[:200]:
            ask("mark", question=question, changes=[change])
            time.sleep(0.02)
        ask("answers", question=question)
        for action, times in seconds.items():
            print(f"mark, slowest of {len(times)} `{action}` requests: {max(times) * 1000:.0f} ms")
        ask("mark", question=question, changes=changes[200:])
        server.terminate()


def time_exports(work: Path, size: int) -> None:
    rows = [(f"student{n:04}", n + 1000) for n in range(1, size + 1)]
    sheets = {
        "canvas": "Student,ID,Section,knn (1)\nPoints Possible,,,10\n"
        + "".join(f"{name},{id},A,\n" for name, id in rows),
        "moodle": "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
        + "".join(f"Participant {id},{name},,10,-\n" for name, id in rows),
    }
    commands = {"report": ["report", work / "canvas"]}
    for lms, sheet in sheets.items():
        (work / f"{lms}.csv").write_text(sheet)
        commands[f"export --{lms}"] = ["export", work / lms, f"--{lms}", work / f"{lms}.csv"]
    commands["export --moodle-feedback"] = ["export", work / "moodle", "--moodle-feedback"]
    commands["export, five assignments"] = ["export", *[work / "canvas"] * 5]
    for name, command in commands.items():
        out = ["--out", work / "exported", "--autograded-only"] * (name != "report")
        print(f"{name}: {timed([[*NEARMARK, *command, *out]], 1):.1f} s")


def main(work: Path) -> None:
    [built] = nearmark.build("knn", work / "build")
    grade = [*NEARMARK, "grade", built.autograder]
    for size in SIZES:
        write_download(built, work / f"in-{size}", size, "canvas")
        print(
            f"grade {size}:", watched([*grade, work / f"in-{size}", "--out", work / f"out-{size}"])
        )

    course = nearmark.init(work / "course")
    source = course / "solutions/knn/classify.py"
    source.write_text(source.read_text("utf-8").replace("points=", "points=1 + "), "utf-8")
    [changed] = nearmark.build("knn", work / "changed", course=course)
    again = [*NEARMARK, "grade", changed.autograder, work / "in-500", "--out", work / "out-500"]
    print(f"grade 500 again, with other points: {timed([again], 1):.1f} s")

    size = SIZES[-1]
    shutil.move(work / f"out-{size}", work / "canvas")
    write_download(built, work / "in-moodle", size, "moodle")
    timed([[*grade, work / "in-moodle", "--out", work / "moodle"]], 1)
    print(f"With {size} students:")
    time_marking(work / "canvas")
    time_exports(work, size)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
