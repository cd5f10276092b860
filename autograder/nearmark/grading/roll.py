"""Which work counts for each student: what is handed in now, or what the gradebook holds."""

import os
from collections.abc import Iterator
from dataclasses import replace

from nearmark.grading.gradebook import Gradebook
from nearmark.grading.record import Attempt
from nearmark.intake.submissions import Submission
from nearmark.intake.work import Chooser

Pair = tuple[Attempt, Attempt | None]  # an attempt, and the student's latest in the gradebook


class Roll:
    """Reads one submission at a time, so that memory does not grow with the class."""

    def __init__(self, book: Gradebook, chooser: Chooser, handed_in: list[Submission]) -> None:
        self._book, self._chooser = book, chooser
        known, names = book.identities(), {submission.student for submission in handed_in}
        # A student whose name has changed in the LMS keeps their row, and so their marks.
        rows = {(w.lms, w.id): name for name, w in known.items() if w.id and name not in names}
        self._handed_in = [
            s
            if s.student in known
            else replace(s, student=rows.pop((s.identity.lms, s.identity.id), s.student))
            for s in handed_in
        ]
        self._absent = sorted(known.keys() - {s.student for s in self._handed_in})
        self._replaced: list[str] = []
        self._kept: list[str] = []

    def __len__(self) -> int:
        return len(self._handed_in) + len(self._absent)

    def __iter__(self) -> Iterator[Pair]:
        yield from map(self._pair, self._handed_in)
        for attempt in filter(None, map(self._book.attempt, self._absent)):
            yield attempt, attempt

    @property
    def remarks(self) -> list[str]:
        changes = {
            "New work replaced the earlier attempts of": self._replaced,
            "These files were graded before, and later work still counts for": self._kept,
        }
        return [f"{what}: {', '.join(names)}" for what, names in changes.items() if names]

    def _pair(self, submission: Submission) -> Pair:
        student, work = submission.student, self._chooser.choose(submission.files)
        work = replace(work, file=str(submission.source / work.file))
        attempt, latest = Attempt(student, submission.identity, work), self._book.attempt(student)
        if not latest or attempt.repeats(latest):
            return attempt, latest
        # Grading the first download again must not undo the late work that came after it.
        if work.file != latest.work.file and any(
            attempt.repeats(old) and os.path.basename(old.work.file) == os.path.basename(work.file)
            for old in self._book.attempts(student)
        ):
            self._kept.append(student)
            return latest, latest
        self._replaced.append(student)
        return attempt, latest
