"""Tell whether a notebook shows the numbers and options that the key was made for.

It goes by what the notebook says, not by a stamp: metadata gets lost, and a seed must stay secret.
"""

import ast
from collections.abc import Sequence
from contextlib import suppress

from nearmark.autograder import Autograder
from nearmark.runtime.cells import OPTION, Cell, parse

ENOUGH_OPTION_LISTS = 3

Features = dict[str | frozenset[str], object]


class Edition:
    def __init__(self, autograder: Autograder) -> None:
        self._fresh = set(autograder.fresh)
        self._known = {cell.source: self._features(cell) for cell in autograder.cells}
        self._ours = self._collect(autograder.cells)

    def compare(self, cells: Sequence[Cell]) -> tuple[bool, list[str]]:
        """Whether the notebook is from another seed, and which given variables differ."""
        theirs = self._collect(cells)
        shared = [key for key in self._ours if key in theirs]
        changed = [key for key in shared if theirs[key] != self._ours[key]]
        names = [key for key in changed if isinstance(key, str)]
        variables = sum(isinstance(key, str) for key in shared)
        # A student may try out other numbers, but does not reorder options. A few lists of options
        # can keep their order by chance, and then the numbers have to decide.
        by_numbers = len(shared) - variables < ENOUGH_OPTION_LISTS and 2 * len(names) > variables
        return len(names) < len(changed) or by_numbers, names

    def _collect(self, cells: Sequence[Cell]) -> Features:
        found: Features = {}
        for cell in reversed(cells):  # The first value is the given one.
            known = self._known.get(cell.source)
            found |= self._features(cell) if known is None else known
        return found

    def _features(self, cell: Cell) -> Features:
        if not cell.is_code:
            options = [option["text"].strip() for option in OPTION.finditer(cell.source)]
            lead = OPTION.split(cell.source)[0]  # Two prompts may share their options.
            return {frozenset([lead, *options]): options} if options else {}
        if not any(name in cell.source for name in self._fresh):
            return {}
        values: Features = {}
        for node in reversed(parse(cell.source).body):
            match node:
                case ast.Assign(targets=[ast.Name(id=name)]) if name in self._fresh:
                    with suppress(ValueError, TypeError, RecursionError):
                        values[name] = ast.literal_eval(node.value)
        return values
