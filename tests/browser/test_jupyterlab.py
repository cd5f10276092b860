"""A student's whole path in JupyterLab, where Nearmark is not installed."""

import json
import os
import secrets
import socket
import subprocess
import time
from contextlib import contextmanager

import psutil
from playwright.sync_api import expect

from support.browsing import draws_maths
from support.commands import GRADE, rows, run
from support.stock import environment
from support.unit import assignment

QUESTION = "knn_regress"
SETTINGS = {
    # Every cell is then in the page, and typed code arrives as it is.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@contextmanager
def jupyterlab(python, folder):
    for name, settings in SETTINGS.items():
        path = folder.parent / f".CONFIG/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    options = [f"--port={port}", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"]
    options += ["--no-browser", "--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
    options += ["--allow-root"] * (os.geteuid() == 0)
    env = environment(python, folder.parent)
    server = psutil.Popen(
        [python, "-m", "jupyterlab", *options], cwd=folder, env=env, stderr=subprocess.DEVNULL
    )
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/doc/tree/knn.ipynb?token={token}"
    finally:
        for process in (*server.children(recursive=True), server):
            process.kill()
        server.wait()


def execute(page, cell, source=None):
    cell.locator(".cm-content").click()
    if source:
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(source)
    page.keyboard.press("Control+Enter")


def test_from_a_wrong_answer_to_a_graded_zip(page, unit, stock_python, tmp_path):
    work = tmp_path / "knn"
    run("start", unit / "knn/student.zip", cwd=tmp_path)
    [draft] = [draft for draft in assignment("knn").drafts if draft.id == QUESTION]
    cells = assignment("knn").handout.cells

    with jupyterlab(stock_python, work) as url:
        page.goto(url)
        # The toolbar's indicator is "idle" even with no kernel, when Run All does nothing.
        expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_attached()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        hand_in = page.locator(".jp-CodeCell").last
        expect(hand_in).to_contain_text("0 of 21 questions are answered")
        expect(page.locator(".jp-OutputArea [data-mime-type$=stderr]")).to_have_count(0)
        [first_zip] = work.glob("*.zip")

        code = [cell.source for cell in cells if cell.is_code]
        position = code.index(f'grader.check("{QUESTION}")')
        stub, check = (page.locator(".jp-CodeCell").nth(position + n) for n in (-1, 0))
        execute(page, stub, draft.mistakes[0].source)
        execute(page, check)
        expect(check).to_contain_text(f"Hint: {draft.mistakes[0].hint.replace('`', '')}")
        execute(page, stub, draft.variants[0].source)
        execute(page, check)
        expect(check).to_contain_text("passes the examples")

        explorer = page.locator(".jp-CodeCell", has=page.locator(".noUi-handle"))
        picture = explorer.get_by_alt_text("k = 1:").get_attribute("src")
        explorer.locator(".noUi-handle").press("ArrowRight")
        expect(explorer.locator(".widget-readout")).to_have_text("2")
        expect(explorer.get_by_alt_text("k = 2:")).not_to_have_attribute("src", picture)

        choice = page.locator("nearmark-card", has=page.locator("button.option")).first
        choice.locator("button.option").first.click()
        expect(choice.locator(".why:visible").first).to_contain_text(".")
        number = page.locator("nearmark-card", has=page.locator(".field")).first
        number.locator("input").press_sequentially("123.4")  # Each digit is also a shortcut.
        number.locator("input").press("Enter")
        expect(number.get_by_role("status")).to_contain_text("Not quite")
        number.get_by_text("Show the answer").press("Enter")
        expect(number.get_by_role("status")).to_contain_text("The answer is")
        expect(page.locator(".jp-CodeCell")).to_have_count(len(code))
        assert draws_maths(page.locator("nearmark-card math:visible").first)

        page.keyboard.press("Escape")
        stub.locator(".cm-content").click()
        with page.expect_response(
            lambda response: response.request.method == "PUT" and "contents" in response.url
        ):
            page.keyboard.press("Control+s")
        execute(page, hand_in)
        expect(hand_in).to_contain_text("1 of 21 questions are answered")
        expect(hand_in).not_to_contain_text("Warning")
        archive = work / hand_in.locator(".jp-OutputArea a").inner_text()

    assert archive != first_zip
    run(*GRADE, unit / "knn/autograder.zip", archive, "--out", tmp_path / "results")
    row = rows(tmp_path / "results")[archive.stem]
    assert float(row[QUESTION]) == float(row["total"]) == draft.points
