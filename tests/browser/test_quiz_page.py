"""The quiz page, offline and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from support.bank import write_bank
from support.browsing import draws_maths, press, violations
from support.commands import run
from support.unit import ROOT


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    course = write_bank(tmp_path_factory.mktemp("bank"))
    run("quiz", "--html", "quiz.html", cwd=course)
    return (course / "quiz.html").as_uri()


def answer(page, rightly):
    """Answer whichever question is up, and return its id."""
    card = page.locator("nearmark-card")
    id, status = card.evaluate("element => element.card.id"), card.get_by_role("status")
    if id == "pick":
        assert draws_maths(card.locator("#prompt math"))
        expect(card).to_contain_text("Is a < b when <script>window.hacked = 1</script>")
        expect(card).to_contain_text("It costs $5 or $10.")
        press(page, "Yes" if rightly else "No <img")
        expect(card).to_contain_text("is </script> small" if rightly else "Look again.")
    elif id == "tick":
        expect(card.get_by_alt_text("Two dots on a rising line")).to_be_visible()
        for option in ("two", "four", "six") if rightly else ("two", "three"):
            press(page, option, "Space")
        press(page, "Check")
        expect(card.get_by_text("One is left over.")).to_be_visible()
    else:
        before = card.locator("#prompt").inner_text()
        press(page, "New numbers")
        n = int(re.search(r"\d+", prompt := card.locator("#prompt").inner_text())[0])
        assert prompt != before
        page.keyboard.type(f"{n / 2}".replace(".", ",") if rightly else f"{n * 2}")
        page.keyboard.press("Enter")
        expect(status).to_contain_text("between two" if rightly else "That is double.")
    expect(status).to_contain_text("Right" if rightly else "Try again")
    return id


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_round_a_reload_and_a_retry(page, small, scheme):
    trouble = []
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
    page.on("pageerror", trouble.append)
    page.context.set_offline(True)
    page.emulate_media(color_scheme=scheme)
    page.goto(small)
    expect(page.locator("#home")).to_be_visible()
    assert violations(page) == []

    press(page, "Start")
    asked = set()
    for button in ("Next", "Next", "Finish"):
        asked.add(answer(page, rightly=False))
        assert violations(page) == []
        press(page, button)
        page.reload()
    assert asked == {"pick", "tick", "halve"}
    expect(page.locator("#mastery")).to_contain_text("O1 Compare0 of 2 right, 2 missed")

    press(page, "Retry what I missed (3)")
    for button in ("Next", "Next", "Finish"):
        answer(page, rightly=True)
        assert violations(page) == []
        press(page, button)
    expect(page.locator("#summary")).to_contain_text("3 of 3 right")
    assert violations(page) == []
    page.reload()
    expect(page.locator("#mastery")).to_contain_text("O2 Divide2 of 2 right")
    assert trouble == []
    assert page.evaluate("window.hacked") is None


def test_no_reload_loses_the_round(page, small):
    """A page that reads its storage too early finds it empty, but only now and then."""
    page.goto(small)
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="Skip").click()
    for _ in range(40):
        page.reload()
        expect(page.locator("#round h2")).to_contain_text("Question 2 of 3")


def test_options_are_shuffled(page, small):
    page.goto(small)
    orders = page.evaluate("""() => Array.from({length: 40}, () => {
        const element = Object.assign(document.createElement("nearmark-card"), {card: byId.get("tick")});
        document.body.append(element);
        return element.rows.map((row) => row.option.answer).join();
    })""")  # noqa: E501
    assert len(set(orders)) > 8


def test_the_bundled_bank_fits_a_phone_and_a_screen_reader(page, tmp_path):
    run("quiz", "--html", tmp_path / "quiz.html", cwd=ROOT)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((tmp_path / "quiz.html").as_uri())
    expect(page.locator("#home")).to_be_visible()
    for box in page.locator("#topics input").all()[1:]:
        box.uncheck()
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#round h2")).to_contain_text("Question 1 of 10: Distance")

    page.evaluate("""() => cards.forEach((card) => {
        const element = Object.assign(document.createElement("nearmark-card"), {card});
        document.querySelector("#question").append(element);
        element.finish("");
    })""")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert violations(page) == []
