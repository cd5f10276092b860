"""Find the self-checks that a notebook asks for, and make their cards for the bundle."""

import ast
from collections.abc import Iterator
from typing import Any

from nearmark.authoring.handout import Handout
from nearmark.quizzes.bank import Bank
from nearmark.quizzes.cards import card
from nearmark.runtime.cells import parse


def cards_for(handout: Handout, bank: Bank) -> dict[str, Any]:
    items, cards = {item.id: item for item in bank.items}, {}
    for id in self_check_ids(handout):
        if id not in items:
            fix = "Give the id of a question in assignments/self-checks/, in quotes."
            raise handout.error(id, "there is no such self-check.", fix)
        cards[id] = card(items[id])
    return cards


def self_check_ids(handout: Handout) -> Iterator[str]:
    for cell in handout.cells:
        for node in ast.walk(parse(cell.source if cell.is_code else "")):
            match node:
                case ast.Call(func=ast.Attribute(value=ast.Name("grader"), attr="self_check")):
                    yield from (str(getattr(a, "value", ast.unparse(a))) for a in node.args)
