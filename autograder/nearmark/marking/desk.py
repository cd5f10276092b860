"""What the marking page can see and do. It knows nothing of HTTP."""

import hashlib
import secrets
from dataclasses import asdict
from typing import Any

from nearmark.errors import NearmarkError
from nearmark.grading.gradebook import Gradebook
from nearmark.grading.marks import Mark, basis, with_marks
from nearmark.marking.similarity import similar_together
from nearmark.runtime.question import Question

MAX_COMMENT = 10_000

Json = dict[str, Any]


class ConflictError(NearmarkError):
    """The page acted on something that has changed since it was shown."""


class Desk:
    """Not for several threads at once. `changed` collects the students whose pages are stale."""

    def __init__(self, book: Gradebook) -> None:
        self._book, self._version = book, None
        self._salt = secrets.token_bytes()
        self._orders: dict[tuple[str, ...], list[int]] = {}
        self.changed: set[str] = set()
        self.refresh()

    def refresh(self) -> None:
        """Read the gradebook again if another program has written to it."""
        [version] = self._book.db.execute("PRAGMA data_version").fetchone()
        if version == self._version:
            return
        self.key = self._book.autograder()
        grades = self._book.automatic_grades(self.key)
        self._grades = {grade.student: grade for grade in grades if not grade.problem}
        self._handles = {self._handle(student): student for student in self._grades}
        self._marks = self._book.marks()
        self._answers = {question.id: self._to_mark(question) for question in self.key.written}
        self._version = version

    def overview(self) -> Json:
        questions = [
            {"id": q.id, "prompt": self.key.prompt(q.id)} | _guide(q) for q in self.key.written
        ]
        return {"title": self.key.title, "questions": questions, "students": list(self._grades)}

    def answers(self, question: str) -> Json:
        """Across the class, without names."""
        listed = self._answers[question]
        return {"answers": [a | self._state(student, question) for student, a in listed.items()]}

    def mark(self, question: str, changes: list[Json]) -> Json:
        """Each change has the answer's `handle` and `basis`, its mark as shown, and the new one."""
        [asked] = [q for q in self.key.written if q.id == question]
        marks = {}
        for change in changes:
            student, wanted = self._handles[change["handle"]], change["mark"]
            now = self._answers[question][student] | self._state(student, question)
            if (change["basis"], change["shown"]) != (now["basis"], now["mark"]):
                raise ConflictError(
                    "That answer or its mark was changed elsewhere. It is now shown as it stands."
                )
            if wanted and not set(wanted["items"]) <= set(asked.rubric):
                raise ValueError("no such rubric item")
            items = [item for item in asked.rubric if wanted and item in wanted["items"]]
            marks[student] = wanted and Mark(now["basis"], _text(wanted["comment"]), items)
        self._save(question, marks)
        return {"states": [self._state(student, question) for student in marks]}

    def scores(self, student: str) -> Json:
        automatic, marks = self._grades[student], self._marks[student]
        final = with_marks(automatic, marks)
        rows = [
            {
                "id": q.id,
                "out_of": q.points,
                "automatic": automatic.verdicts[q.id].points,
                "message": automatic.verdicts[q.id].message,
                "basis": basis(q, automatic),
                "mark": asdict(marks[q.id]) if final.verdicts[q.id].by_person else None,
            }
            for q in self.key.questions
            if q.kind != "written"
        ]
        return {"total": final.total, "out_of": final.out_of, "notes": final.notes, "rows": rows}

    def override(self, student: str, shown: Json, points: float | None, reason: str) -> Json:
        """`shown` is the row of `scores` that was acted on. Points of None undo an override."""
        [now] = [row for row in self.scores(student)["rows"] if row["id"] == shown["id"]]
        if now != shown:
            raise ConflictError("That score was changed elsewhere. It is now shown as it stands.")
        if points is not None and not 0 <= points <= now["out_of"]:
            raise NearmarkError(f"The score must be from 0 to {now['out_of']:g}.")
        if points is not None and not reason.strip():
            raise NearmarkError("Give a reason. The student will see it.")
        mark = None if points is None else Mark(now["basis"], _text(reason), points=points)
        self._save(now["id"], {student: mark})
        return self.scores(student)

    def _to_mark(self, question: Question) -> dict[str, Json]:
        """By student, with blanks last. Before sorting by likeness, the names' order is lost."""
        texts = {s: self._grades[s].written[question.id] for _, s in sorted(self._handles.items())}
        writers = [student for student, text in texts.items() if text]
        written = tuple(texts[student] for student in writers)
        if written not in self._orders:
            self._orders[written] = similar_together(written)
        students = [writers[n] for n in self._orders[written]] + [s for s in texts if not texts[s]]
        return {
            s: {
                "handle": self._handle(s),
                "text": texts[s],
                "basis": basis(question, self._grades[s]),
            }
            for s in students
        }

    def _state(self, student: str, question: str) -> Json:
        mark = self._marks[student].get(question)
        shown = mark and {"items": mark.items, "comment": mark.comment}
        current = mark and mark.basis == self._answers[question][student]["basis"]
        return {"mark": shown if current else None, "outdated": None if current else shown}

    def _save(self, question: str, marks: dict[str, Mark | None]) -> None:
        with self._book.db:
            for student, mark in marks.items():
                self._book.add_mark(student, question, mark)
        for student, mark in marks.items():
            self._marks[student].pop(question, None)
            self._marks[student] |= {question: mark} if mark else {}
        self.changed |= set(marks)

    def _handle(self, student: str) -> str:
        return hashlib.sha256(self._salt + student.encode()).hexdigest()[:16]


def _guide(question: Question) -> Json:
    model = str(question.groups[0].expected[0]).strip()
    return {"rubric": list(question.rubric.items()), "model": model, "points": question.points}


def _text(text: str) -> str:
    if len(text) > MAX_COMMENT:
        raise NearmarkError(f"A comment may have up to {MAX_COMMENT} characters.")
    return text.strip()
