"""Questions whose answer is typed, not programmed: choices and written answers."""

import copy
import textwrap
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import ClassVar, Self

from nearmark.authoring.base import Draft, Variant
from nearmark.runtime.choices import read_letters
from nearmark.runtime.question import Kind, Question


class Choice(Draft):
    """One letter. The notebook lists the options; `hints` explains the wrong ones."""

    kind: ClassVar[Kind] = "choice"

    def __init__(
        self,
        id: str,
        *,
        points: float,
        answer: str,
        hints: Mapping[str, str] | None = None,
        objectives: Sequence[str] = (),
        shuffle: bool = True,
    ) -> None:
        super().__init__(id, points=points, objectives=objectives)
        self.key = read_letters(answer, ascii_uppercase) or set()
        self.hints = {k.upper(): " ".join(hint.split()) for k, hint in (hints or {}).items()}
        if not self.key or (self.kind == "choice" and len(self.key) > 1):
            fix = 'Give one letter, such as "B", or use SelectAll for several.'
            raise self.error(f"{answer!r} is not an answer.", fix)
        self.shuffle = shuffle
        self._make_variants()

    def relettered(self, new_letters: Mapping[str, str]) -> Self:
        """The same question, once its options have moved."""
        moved = copy.copy(self)
        moved.key = {new_letters.get(letter, letter) for letter in self.key}
        moved.hints = {new_letters.get(letter, letter): hint for letter, hint in self.hints.items()}
        moved._make_variants()
        return moved

    def outline(self, seed: int) -> Question:
        question = super().outline(seed)
        question.option_hints = self.hints
        return question

    def _make_variants(self) -> None:
        self.solution = self._choosing(self.key)
        slips = [(self._slip(letter), hint) for letter, hint in self.hints.items()]
        self.mistakes = [self._choosing(chosen, hint) for chosen, hint in slips if chosen]

    def _slip(self, letter: str) -> set[str]:
        """The answer of a student who is wrong about this option alone."""
        return {letter}

    def _choosing(self, letters: set[str], hint: str = "") -> Variant:
        text = "".join(sorted(letters))
        return Variant(f"choosing {text}", f'{self.id} = "{text}"', hint)


class SelectAll(Choice):
    """Any number of letters. A hint is shown when its option is wrongly chosen or left out."""

    kind = "select-all"

    def _slip(self, letter: str) -> set[str]:
        return self.key ^ {letter}


class Written(Draft):
    """Text for a person to mark. It is worth the sum of its rubric's points."""

    kind = "written"

    def __init__(
        self,
        id: str,
        *,
        rubric: Mapping[str, float],
        model_answer: str,
        objectives: Sequence[str] = (),
    ) -> None:
        super().__init__(id, points=sum(rubric.values()), objectives=objectives)
        self._rubric = dict(rubric)
        if not rubric or not model_answer.strip():
            raise self.error("it lacks a rubric or a model answer.", "Give both.")
        text = textwrap.dedent(model_answer).strip()
        literal = repr(text) if '"""' in text else f'r"""\n{text}\n"""'
        self.solution = Variant("model answer", f"{id} = {literal}")

    def outline(self, seed: int) -> Question:
        question = super().outline(seed)
        question.rubric = self._rubric
        return question
