"""Questions whose reference answer is Python code: functions, values and properties."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import combinations
from typing import Any, ClassVar, TypeVar

import numpy as np

from nearmark.authoring import source
from nearmark.authoring.base import Draft, Variant, as_list, generator
from nearmark.runtime.compare import matches
from nearmark.runtime.observe import describe_error
from nearmark.runtime.plain import Plain, is_data, reduce
from nearmark.runtime.question import EXAMPLES, Code, Group, Kind, Question, Rule, Tolerance

F = TypeVar("F", bound=Callable[..., Any])
Arguments = tuple[Any, ...]
Cases = Callable[[np.random.Generator], Iterable[Arguments]]


class Coded(Draft):
    """A question whose answers, right and wrong, are written as decorated functions."""

    def reference(self, function: F) -> F:
        """Mark the right answer. Every expected value is computed from it."""
        if self.solution:
            raise self.error("there are two reference answers.", "Make one an `also_right`.")
        self.solution = self._variant(function)
        return function

    def also_right(self, function: F) -> F:
        """Mark a differently written answer that must earn full marks."""
        self.alternatives.append(self._variant(function))
        return function

    def mistake(self, hint: str) -> Callable[[F], F]:
        """Mark a wrong answer. A student whose outputs match it is told `hint`."""
        hint = self._text(hint, "mistake")

        def register(function: F) -> F:
            self.mistakes.append(self._variant(function, hint))
            return function

        return register

    @property
    def inputs(self) -> list[str]:
        return [] if self._is_called else self._parameters

    @property
    def _is_called(self) -> bool:
        """Whether the student's answer is a function, rather than a function's result."""
        return False

    @property
    def _parameters(self) -> list[str]:
        function = self.variants[0].function
        return list(inspect.signature(function).parameters) if function else []

    def _variant(self, function: Callable[..., Any], hint: str = "") -> Variant:
        lift = source.definition if self._is_called else source.assignment
        return Variant(function.__name__, self._lift(lift, function, self.id), hint, function)

    def _code(self, function: Callable[..., Any]) -> Code:
        return Code("check", self._lift(source.definition, function, "check"))

    def _lift(self, lift: Callable[[F, str], str], function: F, name: str) -> str:
        try:
            return lift(function, name)
        except (ValueError, AttributeError) as error:
            problem = f"the source of {getattr(function, '__name__', function)} cannot be used."
            raise self.error(problem, "Write it with `def`, at the top of its file.") from error

    def _text(self, text: str, decorator: str) -> str:
        if not isinstance(text, str) or not text.strip():
            raise self.error(f"a `{decorator}` has no text.", f'Write `.{decorator}("...")`.')
        return " ".join(text.split())


class Value(Coded):
    """A variable: a number worked out by hand, or anything computed in the notebook.

    The reference's parameters name notebook variables. If one is an earlier `Value`, an answer
    that rightly follows from the student's own wrong value is right. With `decimals`, a number is
    right if it rounds as the reference does. `one_of` and `within` tell the student's check
    what is plausible, so that it catches a misspelt word or a percentage given for a fraction.
    """

    kind = "value"

    def __init__(
        self,
        id: str,
        *,
        points: float,
        objectives: Sequence[str] = (),
        decimals: int | None = None,
        one_of: Sequence[str | float] = (),
        within: tuple[float, float] | None = None,
        tolerance: Tolerance | None = None,
    ) -> None:
        super().__init__(id, points=points, objectives=objectives)
        self._one_of, self._decimals = as_list(one_of), decimals
        self._within = list(within or ())
        by_hand = None if decimals is None else Tolerance(0.5 * 10**-decimals, 1e-9)
        self._tolerance = tolerance or by_hand or Tolerance()

    def outline(self, seed: int) -> Question:
        question = super().outline(seed)
        question.groups[0].tolerance, question.options = self._tolerance, self._one_of
        question.within = self._within
        return question

    def is_fair_on(self, given: Mapping[str, Any]) -> bool:
        """Whether these numbers tell every mistake apart, and round the same way for everyone."""
        results = []
        for variant in self.variants:
            assert variant.function
            names = inspect.signature(variant.function).parameters
            if not set(names) <= set(given) or not self.inputs:
                return True  # It is about other data, and the audit will judge it.
            results.append((variant.hint, variant.function(*(deepcopy(given[n]) for n in names))))
        apart = Tolerance(4 * self._tolerance.absolute, self._tolerance.relative)
        for (hint, result), (other_hint, other) in combinations(results, 2):
            if hint != other_hint and matches(result, other, apart):
                return False
        right = np.asarray(results[0][1])
        if self._decimals is None or right.dtype.kind != "f":
            return True
        # Near a rounding boundary, a rounded intermediate step would flip the last digit.
        return bool(np.all(abs(right * 10**self._decimals % 1 - 0.5) > 0.2))


class Function(Coded):
    """A function, tried on `public` examples and on groups of hidden cases.

    Each case is a tuple of arguments. Lists become numpy arrays unless `arrays` is false.
    An answer that calls into a module named in `forbid` earns nothing.
    """

    kind: ClassVar[Kind] = "function"

    def __init__(
        self,
        id: str,
        *,
        points: float,
        objectives: Sequence[str] = (),
        public: Sequence[Arguments] = (),
        tolerance: Tolerance | None = None,
        forbid: Sequence[str] = (),
        arrays: bool = True,
    ) -> None:
        super().__init__(id, points=points, objectives=objectives)
        self._public, self._forbid, self._arrays = list(public), as_list(forbid), arrays
        self._tolerance = tolerance or Tolerance()
        self._hidden: list[tuple[Group, Cases]] = []

    def hidden(
        self,
        name: str,
        *,
        accept: Callable[..., bool] | None = None,
        tolerance: Tolerance | None = None,
    ) -> Callable[[F], F]:
        """Mark a generator of hidden cases, which takes a numpy random generator.

        The group earns its share only if every case passes. Students see its `name`.
        Where several results are right, as in a tie, `accept(result, *arguments)` decides.
        """
        group = Group(self._text(name, "hidden"), False, tolerance=tolerance or self._tolerance)
        if group.name in (EXAMPLES, *(other.name for other, _ in self._hidden)):
            raise self.error(f"two groups are called {name!r}.", "Rename one.")
        if accept:
            group.rules = [Rule("", self._code(accept))]

        def register(cases: F) -> F:
            self._hidden.append((group, cases))
            return cases

        return register

    def outline(self, seed: int) -> Question:
        if not self._public or not self._hidden:
            fix = "Give `public=[...]`, and decorate a generator with the question's `hidden`."
            raise self.error("it needs both public examples and hidden cases.", fix)
        question = super().outline(seed)
        examples = self._inputs(EXAMPLES, lambda _: self._public, seed)
        question.groups = [Group(EXAMPLES, True, examples, tolerance=self._tolerance)]
        for group, cases in self._hidden:
            inputs = self._inputs(group.name, cases, seed)
            question.groups.append(replace(group, inputs=inputs))
        question.parameters, question.forbid = self._parameters, self._forbid
        return question

    @property
    def _is_called(self) -> bool:
        return True

    def _inputs(self, group: str, cases: Cases, seed: int) -> list[Plain]:
        rng = generator(seed, f"{self.id}/{group}")
        try:
            inputs = [self._reduced(case) for case in cases(rng)]
        except Exception as error:
            problem = f"making the cases of {group!r} failed: {describe_error(error)}."
            raise self.error(problem, "Yield small tuples of plain arguments.") from error
        if not inputs:
            raise self.error(f"the group {group!r} has no cases.", "Yield at least one.")
        return inputs

    def _reduced(self, case: Arguments) -> Plain:
        if not isinstance(case, tuple):
            raise TypeError("a case is not a tuple; write one argument as `(x,)`")
        plain = reduce([np.array(a) if self._arrays and isinstance(a, list) else a for a in case])
        if not is_data(plain):
            raise TypeError("an argument is not plain data; build it in a `probe`")
        return plain


class Property(Function):
    """An answer that is right if it meets every rule. The reference is one such answer.

    With `public` cases it is a function, and without them a variable. With a `probe`, it is an
    object, such as a model, that the probe exercises on each case.
    """

    kind = "property"

    def __init__(self, id: str, *, probe: Callable[..., Any] | None = None, **options: Any) -> None:
        super().__init__(id, **options)
        self._probe = probe
        self._rules: list[Rule] = []

    def rule(self, text: str, *, public: bool = False) -> Callable[[F], F]:
        """Mark a test `(answer, *arguments) -> bool`. Rules run in order, until one fails.

        `text` is shown when it fails. A `public` rule's code goes to students, for their checks.
        """
        text = self._text(text, "rule").rstrip(".")

        def register(test: F) -> F:
            self._rules.append(Rule(text, self._code(test), public))
            return test

        return register

    def outline(self, seed: int) -> Question:
        if not self._rules:
            raise self.error("it has no rule.", "Decorate a test with the question's `rule`.")
        has_cases = self._public or self._hidden or self._probe
        question = super().outline(seed) if has_cases else Draft.outline(self, seed)
        for group in question.groups:
            group.rules = self._rules + group.rules
        if self._probe:
            question.probe = self._code(self._probe)
            question.parameters = list(inspect.signature(self._probe).parameters)[1:]
        return question

    @property
    def _is_called(self) -> bool:
        return bool(self._public) and not self._probe
