"""By-hand numbers that are drawn again for each seed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nearmark.authoring.base import Draft, generator
from nearmark.authoring.coded import Value
from nearmark.errors import AuthorError, Finding
from nearmark.runtime.observe import describe_error

MAX_DRAWS = 20_000

Draw = Callable[[np.random.Generator], Mapping[str, Any] | None]


@dataclass(frozen=True)
class Fresh:
    function: Draw

    @property
    def where(self) -> str:
        code = self.function.__code__
        return f"{code.co_filename}:{code.co_firstlineno}"

    def draw(self, seed: int, drafts: Sequence[Draft]) -> dict[str, Any]:
        """The first draw that its author accepts, and on which every `Value` is a fair question."""
        name = self.function.__name__
        rng = generator(seed, name)
        values = [draft for draft in drafts if isinstance(draft, Value)]
        try:
            for _ in range(MAX_DRAWS):
                if drawn := self.function(rng):
                    given = {name: _literal(value) for name, value in drawn.items()}
                    if all(value.is_fair_on(given) for value in values):
                        return given
        except Exception as error:
            problem = f"{name} failed: {describe_error(error)}."
            fix = "Return a dict of notebook variables on which every answer can be computed."
            raise AuthorError(Finding(self.where, "", problem, fix)) from error
        problem = f"{name} made no usable numbers in {MAX_DRAWS} draws."
        fix = "Draw numbers on which each mistake gives its own wrong answer."
        raise AuthorError(Finding(self.where, "", problem, fix))


def fresh(function: Draw) -> Fresh:
    """Mark a function that draws new values for notebook variables, from a numpy generator.

    It returns `{name: value}`, or None to be called again.
    """
    return Fresh(function)


def _literal(value: Any) -> Any:
    """The value as a person would type it, without numpy's types."""
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, (list, tuple)):
        return type(value)(map(_literal, value))
    if isinstance(value, dict):
        return {_literal(key): _literal(item) for key, item in value.items()}
    return value
