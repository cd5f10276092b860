"""What a class got right and wrong, as figures."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from nearmark.autograder import Autograder
from nearmark.grading.grade import Grade
from nearmark.reports.statistics import discrimination, reliability
from nearmark.runtime.cells import OPTION
from nearmark.runtime.explain import NOT_RIGHT
from nearmark.runtime.question import Question
from nearmark.runtime.verdict import Verdict

BINS = 10


@dataclass(frozen=True)
class Shared:
    """One wrong answer, and the students who gave it."""

    question: str
    verdict: Verdict
    students: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Item:
    """`mean` is a share of the question's points. `options` holds (letter, text, right, count)."""

    question: Question
    mean: float
    discrimination: float | None
    blank: int
    options: list[tuple[str, str, bool, int]]


class Analysis:
    """Figures leave out submissions with no total, and written questions until all are marked."""

    def __init__(self, key: Autograder, grades: Sequence[Grade]) -> None:
        self.key, self.submissions = key, len(grades)
        self.attention = [grade for grade in grades if grade.needs_attention]
        self.graded = graded = [grade for grade in grades if grade.total is not None]
        self.unmarked = Counter(id for grade in graded for id in grade.unmarked)
        counted = [q for q in key.questions if q.points and q.id not in self.unmarked and graded]
        points = [[grade.verdicts[q.id].points for q in counted] for grade in graded]
        scores = np.array(points, float).reshape(len(graded), len(counted))

        self.out_of = sum(question.points for question in counted)
        self.totals = scores.sum(axis=1)
        shares = (self.totals / (self.out_of or 1) * BINS).round(6)
        self.bins = np.bincount(shares.astype(int).clip(0, BINS - 1), minlength=BINS).tolist()
        self.median = float(np.median(self.totals)) if graded else 0.0
        self.reliability = reliability(scores)
        self.items = [
            Item(
                question,
                float(scores[:, column].mean() / question.points),
                discrimination(scores, column),
                sum(grade.verdicts[question.id].status == "not answered" for grade in graded),
                self._options(question),
            )
            for column, question in enumerate(counted)
        ]
        self.mastery = self._mastery()
        self.mistakes, self.unexplained = self._wrong_answers()

    def _mastery(self) -> dict[str, float]:
        """The share of each objective's points that the class earned."""
        named = [id for item in self.items for id in item.question.objectives]
        mastery = {}
        for id in dict.fromkeys([*self.key.objectives, *named]):
            if items := [item for item in self.items if id in item.question.objectives]:
                weights = [item.question.points for item in items]
                mastery[id] = float(np.average([item.mean for item in items], weights=weights))
        return mastery

    def _options(self, question: Question) -> list[tuple[str, str, bool, int]]:
        if question.kind not in ("choice", "select-all"):
            return []
        counts = Counter("".join(grade.verdicts[question.id].chosen for grade in self.graded))
        listed = OPTION.finditer(self.key.prompt(question.id))
        texts = {option["letter"].upper(): option["text"].strip() for option in listed}
        key = question.groups[0].expected[0]
        return [(x, texts.get(x, ""), x in key, counts[x]) for x in question.options]

    def _wrong_answers(self) -> tuple[list[Shared], list[Shared]]:
        known: dict[object, Shared] = {}
        unknown: dict[object, Shared] = {}
        for grade in self.graded:
            for id, verdict in grade.verdicts.items():
                if verdict.status not in ("wrong", "partly right") or verdict.by_person:
                    continue
                if verdict.mistake:
                    groups, answer = known, verdict.hint or verdict.mistake
                elif verdict.example or NOT_RIGHT in verdict.message:
                    groups, answer = unknown, re.sub(r"\.0\b", "", str(verdict))
                else:  # The message does not say what they gave.
                    groups, answer = unknown, grade.seen[id]
                groups.setdefault((id, answer), Shared(id, verdict)).students.append(grade.student)
        several = [shared for shared in unknown.values() if len(shared.students) > 1]
        return _commonest(list(known.values())), _commonest(several)


def _commonest(answers: list[Shared]) -> list[Shared]:
    return sorted(answers, key=lambda shared: (-len(shared.students), shared.question))
