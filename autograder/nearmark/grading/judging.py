"""Turn what was observed of a submission into its grade. No student code runs here."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from nearmark.autograder import Autograder
from nearmark.grading.edition import Edition
from nearmark.grading.grade import Grade
from nearmark.grading.record import Attempt, CellError, Record
from nearmark.grading.stock.judge import judge_test
from nearmark.runtime.cases import FAULTS
from nearmark.runtime.cells import Cell
from nearmark.runtime.judge import judge, written_text
from nearmark.runtime.plain import MAX_ITEMS
from nearmark.runtime.question import Observation, Question
from nearmark.runtime.verdict import Verdict

MAX_REMEMBERED = 5000
MAX_CODE_SHOWN = 4000
OTHER_SEED = (
    "the notebook's numbers or options are not those of this autograder, "
    "so it comes from a bundle built with another seed, or its given values were edited"
)


class Judge:
    def __init__(self, autograder: Autograder) -> None:
        self._key, self._edition = autograder, Edition(autograder)
        self._remembered: dict[str, Verdict] = {}

    def grade(self, attempt: Attempt) -> Grade:
        work, record = attempt.work, attempt.record
        grade = Grade(attempt.student, attempt.identity, self._key)
        other_seed, changed = self._edition.compare(work.cells)
        if work.problem or other_seed:
            return replace(grade, problem=work.problem or OTHER_SEED)
        verdicts, seen = {}, {}
        written = {q.id: self._written(q.id, attempt) for q in self._key.written}
        for question in self._key.questions:
            verdict, seen[question.id] = self._verdict(question, record.observations)
            failed = verdict.status not in ("right", "check failed")
            if failed and (cause := _cause(question.id, verdict, work.cells, record.errors)):
                verdict = replace(verdict, message=f"{verdict.message} {cause}")
            observed = record.observations.get(question.id, {})
            if written.get(question.id) and not written_text(observed):
                verdict = replace(verdict, message="It did not run, but a person will read it.")
            verdicts[question.id] = verdict
        edits = [f"the given value of {name} was changed" for name in changed]
        return replace(
            grade,
            verdicts=verdicts,
            seen=seen,
            errors=record.errors,
            notes=[*work.notes, *_faults(record), *edits],
            written=written,
            code={
                str(e.number): work.cells[e.number - 1].source[:MAX_CODE_SHOWN]
                for e in record.errors
            },
        )

    def _written(self, id: str, attempt: Attempt) -> str:
        """An answer that never ran, being in a broken cell or a text cell, is still read."""
        if text := written_text(attempt.record.observations.get(id, {})):
            return text
        cells, stub = attempt.work.cells, re.compile(rf"^\s*{id}\s*=", re.M)
        own = {n for n, cell in enumerate(cells) if id in cell.checks or stub.search(cell.source)}
        beside = {n for n, cell in enumerate(cells) if not cell.is_code and own & {n - 1, n + 1}}
        found = [
            text
            for text in (cells[index].source.strip() for index in sorted(own | beside))
            if not any(text in given.source for given in self._key.cells)
            and set(re.findall(r"\w+", text)) - {id, "r", "grader", "check"}
        ]
        return "\n\n".join(found)[:MAX_ITEMS]

    def _verdict(
        self, question: Question, observations: Mapping[str, Observation]
    ) -> tuple[Verdict, str]:
        """The verdict, and a digest of what it was passed on."""
        if self._key.otter:
            verdict = judge_test(question, self._key.otter, observations.get(question.id, {}))
            return verdict, f"{verdict.points} {verdict.message} {verdict.mistake}"
        names = [question.id, *(question.follow_through.answers if question.follow_through else ())]
        seen = {name: observations.get(name, {}) for name in names}
        digest = hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:32]
        # Judging is pure, and a class gives the same few answers many times.
        verdict = self._remembered.get(digest) or judge(question, seen)
        if len(self._remembered) < MAX_REMEMBERED:
            self._remembered[digest] = verdict
        return verdict, digest


def _faults(record: Record) -> Iterator[str]:
    yield from (f"cell {error.number} {error.what}" for error in record.errors if error.fault)
    for name, observation in record.observations.items():
        problems = (str(case.get("problem")) for group in observation.values() for case in group)
        if fault := next((problem for problem in problems if problem in FAULTS), None):
            yield f"{name} {FAULTS[fault]}"


def _cause(name: str, verdict: Verdict, cells: Sequence[Cell], errors: list[CellError]) -> str:
    """Why an answer that the student wrote may never have taken effect."""
    for error in errors:
        if cells[error.number - 1].answers(name):
            return f"Its cell, number {error.number}, {error.what}."
    if verdict.status == "not answered":
        for number, cell in enumerate(cells, 1):
            if not cell.is_code and cell.answers(name):
                kind = "Markdown" if cell.kind == "markdown" else "raw text"
                return f"Cell {number} seems to hold it, but is {kind}, not code, so it never ran."
    if "NameError" in verdict.message and errors:
        return f"The cause may be cell {errors[0].number}, which {errors[0].what}."
    return ""
