"""Run a question's own code: draw its numbers, paint its figure and hear its witness."""

import ast
import io
import math
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from nearmark.authoring.base import generator
from nearmark.errors import AuthorError, Finding
from nearmark.quizzes.item import Item, Option
from nearmark.runtime.observe import describe_error

VERSIONS = 12  # of a question with a `numbers` block
MAX_DRAWS = 2000
SLOT = re.compile(r"\{\{(?!\{)(.+?)\}\}")
SLACK = 1e-11  # relative, so that 0.3 is within 0.1 of 0.4
# What would turn a one-line option, such as "1." or "> 5", into a list or a quotation.
BLOCK_MARKER = re.compile(r"\A(\d+(?=[.)](?: |$))|(?=>|[#+*-]+(?: |$)))(?=.*\Z)")
FIGURE_DPI = 110


@dataclass(frozen=True)
class Instance:
    """A question with its numbers filled in. `names` holds what its `numbers` block set."""

    item: Item
    prompt: str
    options: list[Option]
    names: dict[str, Any]

    @property
    def values(self) -> list[float]:
        """The options of a question of the kind `number`."""
        try:
            if all(map(math.isfinite, values := [float(option.text) for option in self.options])):
                return values
        except ValueError:
            pass
        raise self.item.error("an option is not a number.", "Write it as in `- [x] 2.5`.")

    @property
    def is_clear(self) -> bool:
        """Whether no answer could match two options."""
        if self.item.kind != "number":
            return len({option.text for option in self.options}) == len(self.options)
        pairs = combinations(self.values, 2)
        return all(abs(a - b) > self.reach(a) + self.reach(b) for a, b in pairs)

    def reach(self, value: float) -> float:
        """How far from a value an answer may be."""
        return self.item.tolerance + SLACK * max(abs(value), self.item.tolerance)

    def matches(self, answer: float) -> list[bool]:
        return [abs(value - answer) <= self.reach(value) for value in self.values]

    def figure(self) -> bytes:
        """The figure as a PNG file."""
        from PIL import Image

        raw, small = io.BytesIO(), io.BytesIO()
        with self._painted() as (_, figure):
            figure.savefig(raw, format="png", dpi=FIGURE_DPI, bbox_inches="tight")
        # A palette makes it a third of the size, which counts in a page that holds dozens.
        Image.open(raw).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(small, "PNG")
        return small.getvalue()

    def testimony(self) -> list[bool]:
        """Which options are right, according to the witness and with no sight of the key."""
        item = self.item
        with self._painted() as (names, _), _blaming(item, "its witness"):
            exec(item.code["witness"], names)
            if item.kind == "number":
                return self.matches(names["answer"])
            for option in self.options:
                if isinstance(ast.parse(option.holds, mode="eval").body, ast.Constant):
                    raise item.error("a `holds:` line tests nothing.", "Test the witness's result.")
            return [bool(eval(option.holds, names)) for option in self.options]

    @contextmanager
    def _painted(self) -> Iterator[tuple[dict[str, Any], Any]]:
        """The witness sees the figure's variables, so that it tests the very models drawn."""
        from matplotlib.figure import Figure

        item, figure = self.item, Figure(figsize=(6, 3.4), layout="constrained")
        with _blaming(item, "its setup or figure"):
            names = _setup(item.code.get("setup", "")) | self.names
            names |= {"fig": figure, "rng": generator(0, item.id)}
            exec(item.code.get("figure", ""), names)
        yield names, figure


def instances(item: Item, seed: int = 0) -> list[Instance]:
    """One for a plain question, and up to `VERSIONS` different ones for a template."""
    found: dict[tuple[str, ...], Instance] = {}
    if "numbers" not in item.code:
        drawn = iter([Instance(item, item.prompt, item.options, {})])
    else:
        rng = generator(seed, item.id)
        drawn = filter(None, (_draw(item, rng) for _ in range(MAX_DRAWS)))
    for instance in drawn:
        if instance.is_clear:
            found[instance.prompt, *(option.text for option in instance.options)] = instance
        if len(found) == VERSIONS:
            break
    if not found:
        fix = "Keep values more than twice the tolerance apart, and let `usable` be true at times."
        raise item.error("its options cannot be told apart.", fix)
    return list(map(_with_literal_options, found.values()))


def disagreements(item: Item, seed: int = 0) -> Iterator[Finding]:
    """Where the witness and the key differ."""
    for instance in instances(item, seed) if "witness" in item.code else ():
        for option, holds in zip(instance.options, instance.testimony(), strict=True):
            if option.right != holds:
                marked, found = ("right", "wrong") if option.right else ("wrong", "right")
                problem = f"{option.text!r} is marked {marked}, but the witness finds it {found}."
                yield item.finding(problem, "Mend the key, the option or the witness.")
                return


def _with_literal_options(instance: Instance) -> Instance:
    if instance.item.kind == "number":
        return instance
    options = [replace(o, text=BLOCK_MARKER.sub(r"\1\\", o.text)) for o in instance.options]
    return replace(instance, options=options)


def _draw(item: Item, rng: np.random.Generator) -> Instance | None:
    names: dict[str, Any] = {"np": np, "rng": rng}

    def filled(text: str) -> str:
        return SLOT.sub(lambda slot: _typed(eval(slot[1].strip(), names)), text)

    with _blaming(item, "drawing its numbers"):
        exec(item.code["numbers"], names)
        if not names.get("usable", True):
            return None
        options = [replace(o, text=filled(o.text), why=filled(o.why)) for o in item.options]
        return Instance(item, filled(item.prompt), options, names)


def _typed(value: Any) -> str:
    """A value as a person would write it: 5, 0.25, or (1, 2) for any sequence."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return f"({', '.join(map(_typed, value))})"
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 2**53 else f"{value:.12g}"
    return str(value)


@cache
def _setup(source: str) -> dict[str, Any]:
    names: dict[str, Any] = {"np": np}
    exec(source, names)
    return names


@contextmanager
def _blaming(item: Item, what: str) -> Iterator[None]:
    try:
        yield
    except AuthorError:
        raise
    except Exception as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if "<" in f.filename]
        at = f" at line {lines[0]} of the block" if lines else ""
        problem = f"{what} failed{at}: {describe_error(error)}."
        raise item.error(problem, "Mend the code; see docs/self-checks.md.") from error
