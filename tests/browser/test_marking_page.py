"""Marking by keyboard, through `nearmark mark`."""

import csv
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import nearmark
from support.browsing import press, violations
from support.commands import SANDBOX, feedback, rows
from support.toy import FULL, answered, save

MARKUP = "<script>window.hacked = 1</script> & <b>more"
TEXTS = {"a_1": "Only the extremes count.", "b_2": MARKUP, "c_3": "No idea.", "d_4": "", "e_5": ""}
GRADEBOOK = "Student,ID,Section,Toy (9)\n  Points Possible,,,13\n" + "".join(
    f"Student,{n},A,\n" for n in range(1, 6)
)


@pytest.fixture
def grade(toy, tmp_path):
    def grade(texts):
        for number, (student, text) in enumerate(texts.items(), 900):
            notebook = answered(toy, why=f"why = {text!r}", even=f"even = {'ab'[bool(text)]!r}")
            save(notebook, tmp_path / f"in/{student}_{number}_toy.ipynb")
        return nearmark.grade(
            toy.autograder, tmp_path / "in", tmp_path / "out", sandbox=SANDBOX
        ).out

    return grade


@contextmanager
def marking(out, stop=signal.SIGINT):
    command = [sys.executable, "-m", "nearmark", "mark", out, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.send_signal(stop)


def saved(page):
    expect(page.locator("#saved")).to_have_text("All saved")


def test_marks_survive_a_kill_and_a_regrade(page, grade, tmp_path):
    out = grade(TEXTS)
    with marking(out, stop=signal.SIGKILL) as url:
        page.goto(url)
        expect(page.locator("#progress")).to_have_text("0 of 5 marked")
        assert not any(student in page.locator("main").inner_text() for student in TEXTS)
        for _ in range(3):
            keys = {TEXTS["a_1"]: "a", MARKUP: "122c", "No idea.": "0"}[page.inner_text("#answer")]
            page.keyboard.type(keys)
            if "c" in keys:
                page.keyboard.type("See <i>section 2, and 10 more")
                page.keyboard.press("Escape")
                assert violations(page) == []
            page.keyboard.press("n")
        page.keyboard.press("b")
        expect(page.locator("#progress")).to_have_text("5 of 5 marked")

        press(page, "Override a score")
        page.keyboard.press("Tab")
        page.keyboard.type("d_4")
        page.get_by_label("New score for even").focus()
        page.keyboard.type("0.5")
        page.keyboard.press("Tab")
        page.keyboard.type("The prompt was unclear.\n")
        expect(page.locator("#total")).to_have_text(f"{FULL - 0.5} / 13")
        saved(page)
        assert violations(page) == []
        assert page.evaluate("window.hacked") is None

    table = rows(grade(TEXTS | {"c_3": "A better answer."}))
    totals = {student: (row["why"], row["total"], row["out_of"]) for student, row in table.items()}
    assert totals == {
        "a_1": ("3", "13", "13"),
        "b_2": ("2", "12", "13"),
        "c_3": ("", "10", "10"),
        "d_4": ("0", "9.5", "13"),
        "e_5": ("0", "9", "13"),
    }
    assert "why has changed, and needs marking again" in table["c_3"]["status"]
    assert "See &lt;i&gt;section 2, and 10 more" in feedback(out, "b_2")
    assert "✓ 2 / 2</span> Names the cause" in feedback(out, "b_2")
    assert "changed this score from 0: The prompt was unclear." in feedback(out, "d_4")

    with marking(out) as url:
        page.goto(url)
        expect(page.locator("#outdated")).to_contain_text("mark it again")
        expect(page.locator("#answer")).to_have_text("A better answer.")
        page.keyboard.press("2")
        saved(page)
    assert rows(out)["c_3"]["total"] == "11"
    (tmp_path / "canvas.csv").write_text(GRADEBOOK)
    nearmark.export(out, tmp_path / "upload.csv", canvas=tmp_path / "canvas.csv")
    upload = list(csv.reader((tmp_path / "upload.csv").read_text().splitlines()))
    assert [row[-1] for row in upload[2:]] == ["13", "12", "11", "9.5", "9"]


def test_two_tabs_do_not_lose_each_others_marks(page, grade):
    out, other = grade({"a_1": "First answer.", "b_2": "Second answer."}), page.context.new_page()
    with marking(out) as url:
        for tab in (page, other):
            tab.goto(url)
            expect(tab.locator("#progress")).to_have_text("0 of 2 marked")
        page.keyboard.press("a")
        saved(page)
        other.keyboard.type("j2")
        saved(other)
        other.keyboard.type("k0")
        expect(other.get_by_role("alert")).to_contain_text("Not saved. That answer or its mark")
        expect(other.locator("#points")).to_have_text("3 / 3")
    assert sorted(row["why"] for row in rows(out).values()) == ["1", "3"]
