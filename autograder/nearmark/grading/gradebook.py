"""The SQLite gradebook: every attempt, what was observed of it, its grade, and people's marks."""

import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from nearmark.autograder import Autograder
from nearmark.errors import NearmarkError
from nearmark.grading.grade import Grade
from nearmark.grading.marks import Mark, with_marks
from nearmark.grading.record import Attempt, CellError, Record
from nearmark.intake.lms import Identity
from nearmark.intake.work import Work
from nearmark.runtime.cells import Cell
from nearmark.runtime.verdict import Example, Verdict

FORMAT = 1
FILE = "gradebook.sqlite"
# `grade` is the automatic grade, as JSON. `work` and `record` are JSON too, compressed with zlib.
SCHEMA = """
CREATE TABLE assignment (name TEXT NOT NULL, finished INTEGER NOT NULL, manifest BLOB NOT NULL);
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    received TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    identity TEXT NOT NULL,
    total REAL,
    setup TEXT NOT NULL,
    grade TEXT NOT NULL,
    work BLOB NOT NULL,
    record BLOB NOT NULL
);
CREATE INDEX attempts_by_student ON attempts (student);
CREATE VIEW latest AS
    SELECT * FROM attempts WHERE id IN (SELECT max(id) FROM attempts GROUP BY student);
CREATE TABLE marks (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    question TEXT NOT NULL,
    given TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    mark TEXT NOT NULL
);
CREATE INDEX marks_by_answer ON marks (student, question);
"""


class Gradebook:
    def __init__(self, db: sqlite3.Connection, folder: Path) -> None:
        self.db, self.folder = db, folder

    @classmethod
    @contextmanager
    def open(cls, folder: Path, *, create: bool = False) -> Iterator[Self]:
        path = folder / FILE
        if not create and not path.is_file():
            raise NearmarkError(
                f"{folder} has no {FILE}. Give the --out folder of `nearmark grade`."
            )
        try:
            with closing(sqlite3.connect(path, timeout=30, check_same_thread=False)) as db:
                [version] = db.execute("PRAGMA user_version").fetchone()
                if version > FORMAT:
                    raise NearmarkError(f"{path} is from a newer Nearmark. Upgrade to use it.")
                db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
                if version == 0:
                    db.executescript(f"BEGIN; {SCHEMA} PRAGMA user_version = {FORMAT}; COMMIT;")
                yield cls(db, folder)
        except sqlite3.Error as error:
            raise NearmarkError(f"Cannot use the gradebook {path}: {error}.") from error

    def begin_run(self, autograder: Autograder) -> None:
        """Until `finish_run`, some grades may be those of the autograder before this one."""
        for (holds,) in self.db.execute("SELECT name FROM assignment"):
            if holds != autograder.name:
                raise NearmarkError(
                    f"{self.folder} holds the grades of {holds!r}. "
                    f"Give {autograder.name!r} its own --out folder."
                )
        with self.db:
            self.db.execute("DELETE FROM assignment")
            row = (autograder.name, autograder.manifest())
            self.db.execute("INSERT INTO assignment VALUES (?, FALSE, ?)", row)

    def finish_run(self) -> None:
        with self.db:
            self.db.execute("UPDATE assignment SET finished = TRUE")

    def autograder(self) -> Autograder:
        if not (
            row := self.db.execute("SELECT manifest FROM assignment WHERE finished").fetchone()
        ):
            raise NearmarkError(
                f"Grading into {self.folder} has not finished. Wait for it, or run it again."
            )
        return Autograder.from_manifest(row[0])

    def identities(self) -> dict[str, Identity]:
        rows = self.db.execute("SELECT student, identity FROM latest")
        return {student: Identity(**json.loads(identity)) for student, identity in rows}

    def attempt(self, student: str) -> Attempt | None:
        """A student's latest attempt."""
        return next(self.attempts(student), None)

    def attempts(self, student: str) -> Iterator[Attempt]:
        """The latest first."""
        query = "SELECT identity, work, record, setup FROM attempts WHERE student = ?"
        for row in self.db.execute(f"{query} ORDER BY id DESC", [student]).fetchall():
            identity, work, record = json.loads(row[0]), _unpack(row[1]), _unpack(row[2])
            work["cells"] = [Cell(**cell) for cell in work["cells"]]
            yield Attempt(
                student, Identity(**identity), Work(**work), Record.from_json(record), row[3]
            )

    def save(self, attempt: Attempt, grade: Grade, before: Attempt | None) -> None:
        """`before` is the student's latest attempt. The same work again is the same attempt."""
        stored = {
            k: v for k, v in vars(grade).items() if k not in ("student", "identity", "autograder")
        }
        row: dict[str, object] = {
            "student": attempt.student,
            "identity": _json(attempt.identity),
            "total": grade.total,
            "setup": attempt.setup,
            "grade": _json(stored),
        }
        repeats = attempt.repeats(before)
        for column in ("work", "record"):
            if not repeats or getattr(attempt, column) != getattr(before, column):
                row[column] = zlib.compress(_json(getattr(attempt, column)).encode(), 1)
        if repeats:
            changes = ", ".join(f"{column} = :{column}" for column in row)
            latest = "SELECT max(id) FROM attempts WHERE student = :student"
            statement = f"UPDATE attempts SET {changes} WHERE id = ({latest})"
        else:
            statement = f"INSERT INTO attempts ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        with self.db:
            self.db.execute(statement, row)

    def automatic_grades(self, autograder: Autograder) -> Iterator[Grade]:
        """Each student's latest, in order of name, without people's marks."""
        students = [student for (student,) in self.db.execute("SELECT student FROM latest")]
        for name in sorted(students, key=lambda name: (name.casefold(), name)):
            query = "SELECT identity, grade FROM attempts WHERE student = ? ORDER BY id DESC"
            identity, stored = map(json.loads, self.db.execute(query, [name]).fetchone())
            stored["verdicts"] = {id: _verdict(v) for id, v in stored["verdicts"].items()}
            stored["errors"] = [CellError(**error) for error in stored["errors"]]
            yield Grade(name, Identity(**identity), autograder, **stored)

    def grades(self, autograder: Autograder) -> Iterator[Grade]:
        marks = self.marks()
        for grade in self.automatic_grades(autograder):
            yield with_marks(grade, marks[grade.student])

    def marks(self) -> dict[str, dict[str, Mark]]:
        """The marks in force, by student and question. Earlier ones stay in the table."""
        rows = self.db.execute("SELECT student, question, mark FROM marks ORDER BY id")
        marks: dict[str, dict[str, Mark]] = defaultdict(dict)
        for name, question, text in rows:
            marks[name].pop(question, None)
            if mark := json.loads(text):
                marks[name][question] = Mark(**mark)
        return marks

    def add_mark(self, student: str, question: str, mark: Mark | None) -> None:
        """None withdraws a mark. The caller commits."""
        row = (student, question, _json(mark))
        self.db.execute("INSERT INTO marks (student, question, mark) VALUES (?, ?, ?)", row)


Results = tuple[Autograder, list[Grade]]


def read_results(folder: Path) -> Results:
    """A finished run's assignment and all its grades, with people's marks."""
    with Gradebook.open(folder) as book:
        key = book.autograder()
        return key, list(book.grades(key))


def _json(value: object) -> str:
    return json.dumps(value, default=vars)


def _unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


def _verdict(data: dict[str, Any]) -> Verdict:
    verdict = Verdict(**data)
    return replace(verdict, example=Example(**data["example"])) if data["example"] else verdict
