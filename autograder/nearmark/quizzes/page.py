"""The quiz as one web page that needs no network."""

from pathlib import Path

from markupsafe import Markup

from nearmark.pages import template
from nearmark.quizzes.bank import Bank
from nearmark.quizzes.cards import card
from nearmark.runtime.student.self_checks import renderer


def write_page(bank: Bank, path: Path, seed: int) -> list[str]:
    used = dict.fromkeys(id for item in bank.items for id in item.objectives)
    objectives = [
        [id, bank.objectives.get(id, "")] for id in {**bank.objectives, **used} if id in used
    ]
    data = {"objectives": objectives, "cards": [card(item, seed) for item in bank.items]}
    page = template("quizzes", "page.html").render(data=data, renderer=Markup(renderer()))
    path.write_text(page, "utf-8")
    return []
