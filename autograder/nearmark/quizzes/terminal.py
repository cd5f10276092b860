"""The quiz in a terminal."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import compress
from string import ascii_uppercase

from rich.console import Console
from rich.markdown import Markdown
from rich.padding import Padding
from rich.table import Table

from nearmark.quizzes.bank import Bank
from nearmark.quizzes.instances import Instance, instances
from nearmark.quizzes.item import Item, Option
from nearmark.quizzes.markup import Markup
from nearmark.runtime.choices import read_letters

ASKS = {
    "choice": "One letter",
    "select-all": "All the letters that apply",
    "number": "A number",
}


class TerminalQuiz:
    def __init__(self, bank: Bank, seed: int | None) -> None:
        self._bank, self._random = bank, random.Random(seed)
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._results: dict[str, bool] = {}

    def take(self, count: int) -> None:
        items = self._random.sample(self._bank.items, min(count, len(self._bank.items)))
        self._console.print("Type s to skip a question, or q to stop.")
        with suppress(EOFError, KeyboardInterrupt):
            while items:
                for number, item in enumerate(items, 1):
                    self._console.rule(f"Question {number} of {len(items)}: {item.topic}")
                    self._ask(item)
                items = [item for item in items if self._results.get(item.id) is False]
                if items and not self._input(f"Retry the {len(items)} missed? (y/n)").startswith(
                    "y"
                ):
                    break
        self._summarise()

    def _ask(self, item: Item) -> None:
        versions = instances(item, self._random.getrandbits(32))
        drawn, is_number = self._random.choice(versions), item.kind == "number"
        instance = replace(drawn, options=self._random.sample(drawn.options, len(drawn.options)))
        options = dict(zip(ascii_uppercase, instance.options, strict=False))
        self._console.print(_text(instance, instance.prompt))
        if not is_number:
            self._list(instance, {f"{letter}.": option.text for letter, option in options.items()})

        ask = ASKS[item.kind] + (", or n for new numbers" if len(versions) > 1 else "")
        while (typed := self._input(ask)) != "s":
            if typed == "n" and len(versions) > 1:
                return self._ask(item)
            if (chosen := _read(typed, instance, options)) is not None:
                return self._conclude(instance, options, chosen)
        return None

    def _conclude(self, instance: Instance, options: dict[str, Option], chosen: set[str]) -> None:
        key = {letter for letter, option in options.items() if option.right}
        right = self._results[instance.item.id] = chosen == key
        is_number = instance.item.kind == "number"
        answer = options[min(key)].text if is_number else ", ".join(sorted(key))
        verdict = "Right." if right else f"Not quite. The answer is {answer}."
        self._console.print(verdict, style="bold green" if right else "bold red")
        rows = {
            f"{'✓' if option.right else '✗'} {option.text if is_number else letter}": option.why
            for letter, option in options.items()
            if letter in key | chosen or not is_number
        }
        self._list(instance, rows)

    def _summarise(self) -> None:
        results = self._results
        self._console.rule(f"{sum(results.values())} of {len(results)} right")
        asked = [item for item in self._bank.items if item.id in results]
        for id in dict.fromkeys(
            [*self._bank.objectives, *(o for i in asked for o in i.objectives)]
        ):
            if marks := [results[item.id] for item in asked if id in item.objectives]:
                text = self._bank.objectives.get(id, "")
                self._console.print(f"{sum(marks)} of {len(marks)}  {id} {text}")

    def _list(self, instance: Instance, rows: dict[str, str]) -> None:
        table = Table.grid(padding=(0, 1))
        for label, source in rows.items():
            table.add_row(label, _text(instance, source))
        self._console.print(Padding(table, (1, 2)))

    def _input(self, prompt: str) -> str:
        typed = self._console.input(f"{prompt}: ", markup=False).strip().lower()
        if typed in ("q", "quit"):
            raise EOFError
        return typed


def _read(typed: str, instance: Instance, options: dict[str, Option]) -> set[str] | None:
    """The options that an answer matches, or None if it is not an answer at all."""
    item = instance.item
    if item.kind != "number":
        chosen = read_letters(typed, list(options))
        return chosen if chosen and (item.kind == "select-all" or len(chosen) == 1) else None
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", typed):
        return None  # People read 1,000 in two ways.
    try:
        top, _, bottom = typed.replace(",", ".").replace("\N{MINUS SIGN}", "-").partition("/")
        value = float(Fraction(float(top)) / Fraction(float(bottom or 1)))
    except (ValueError, ArithmeticError):
        return None
    return set(compress(options, instance.matches(value)))


def _text(instance: Instance, source: str) -> Markdown:
    text = Markdown("", hyperlinks=False)
    text.parsed = Markup(instance).terminal(source)  # Rich's own parser would drop `<script>`.
    return text
