"""What a student waits for: the build's checks in a real kernel, the hand-in and the quiz page."""

import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

import nbclient
import nbformat
from playwright.sync_api import sync_playwright
from timing import timed

import nearmark

NEARMARK = [sys.executable, "-m", "nearmark"]
TIMED_CHECK = "_t = time.perf_counter(); display({}); _times.append(time.perf_counter() - _t)"


def check_milliseconds(built: nearmark.Build) -> list[float]:
    """Each check's first run, on a known mistake where there is one, which is the slower case."""
    wrong = {
        draft.id: draft.mistakes[0].source for draft in built.assignment.drafts if draft.mistakes
    }
    cells = [cell for cell in built.assignment.handout.answered(wrong) if cell.is_code]
    sources = [
        TIMED_CHECK.format(c.source) if c.checks else c.source for c in cells if not c.teaching
    ]
    sources = ["import time; _times = []", *sources, "print(*_times)"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.execute(notebook, cwd=str(built.student), allow_errors=True, timeout=60)
    return sorted(1000 * float(text) for text in notebook.cells[-1].outputs[0].text.split())


def time_page(path: Path) -> str:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        page.goto(path.as_uri())
        page.locator("#mastery li").first.wait_for()
        opened = time.perf_counter()
        page.select_option("#length", "Infinity")
        page.click("#start")
        page.locator("nearmark-card #prompt").wait_for()
        began = time.perf_counter()
    size = path.stat().st_size / 2**20
    return f"{size:.1f} MB, opens in {opened - started:.2f} s, starts in {began - opened:.2f} s"


def main(work: Path) -> None:
    print(
        f"build, all assignments: {timed([[*NEARMARK, 'build', '--out', work / 'timed']], 1):.0f} s"
    )
    for built in nearmark.build((), work / "build"):
        times = check_milliseconds(built)
        shutil.copy(built.solution, built.student)
        submit = timed([[*NEARMARK, "submit", built.student]], 1)
        checks = f"median {times[len(times) // 2]:.0f} ms, slowest {times[-1]:.0f} ms"
        print(f"{built.key.name}: grader.check {checks}; submit {submit:.1f} s")

    bank = nearmark.init(work / "course") / "assignments/self-checks"
    files = list(bank.iterdir())
    for copies in (1, 9):
        for copy in range(1, copies):
            for file in files:
                text = re.sub(
                    r"^## (?=\S+$)", f"## copy{copy}-", file.read_text("utf-8"), flags=re.M
                )
                (bank / f"{copy}-{file.name}").write_text(text, "utf-8")
        write = [*NEARMARK, "quiz", "--course", work / "course", "--html", work / "quiz.html"]
        seconds, count = timed([write], 1), len(nearmark.Quiz(course=work / "course").bank.items)
        print(f"quiz page of {count}: written in {seconds:.1f} s, {time_page(work / 'quiz.html')}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
