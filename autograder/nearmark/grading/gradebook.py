"""The SQLite gradebook: every attempt, what was observed of it, and its latest marks."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Self

from nearmark.errors import NearmarkError
from nearmark.grading.grade import Grade
from nearmark.grading.record import Attempt, Record
from nearmark.runtime.cells import Cell

FORMAT = 1
SCHEMA = """
CREATE TABLE assignment (name TEXT NOT NULL);
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    file TEXT NOT NULL,
    received TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    status TEXT NOT NULL,
    total REAL,
    problem TEXT NOT NULL,
    setup TEXT NOT NULL,
    cells TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX attempts_by_student ON attempts (student);
CREATE TABLE scores (
    attempt INTEGER NOT NULL REFERENCES attempts,
    question TEXT NOT NULL,
    status TEXT NOT NULL,
    points REAL,
    message TEXT NOT NULL,
    hint TEXT NOT NULL,
    mistake TEXT NOT NULL,
    PRIMARY KEY (attempt, question)
);
CREATE VIEW latest AS SELECT student, max(id) AS attempt FROM attempts GROUP BY student;
"""


class Gradebook:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    @classmethod
    @contextmanager
    def open(cls, path: Path, assignment: str) -> Iterator[Self]:
        """Open or create the gradebook of an assignment. One run holds it at a time."""
        try:
            with closing(sqlite3.connect(path, timeout=1)) as db:
                db.executescript(
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;"
                    "PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE; COMMIT;"
                )
                _prepare(db, path, assignment)
                yield cls(db)
        except sqlite3.Error as error:
            busy = error.sqlite_errorname == "SQLITE_BUSY"
            cause = "another run or program has it open" if busy else error
            raise NearmarkError(f"Cannot use the gradebook {path}: {cause}.") from error

    def latest(self) -> dict[str, int]:
        """Each student's latest attempt."""
        return dict(self._db.execute("SELECT student, attempt FROM latest"))

    def attempt(self, id: int) -> Attempt:
        student, file, cells, problem, record, setup = self._db.execute(
            "SELECT student, file, cells, problem, record, setup FROM attempts WHERE id = ?", [id]
        ).fetchone()
        cells = [Cell(**cell) for cell in json.loads(cells)]
        record = Record.from_json(json.loads(record))
        return Attempt(student, file, cells, problem, record, setup)

    def save(self, attempt: Attempt, grade: Grade) -> None:
        """Store an attempt with its marks. The same work handed in again is the same attempt."""
        record = attempt.record
        row = {
            **vars(attempt),
            "file": _storable(attempt.file),
            "problem": _storable(attempt.problem),
            "cells": json.dumps([vars(cell) for cell in attempt.cells]),
            "record": json.dumps({**vars(record), "errors": list(map(asdict, record.errors))}),
            "status": _storable(grade.status),
            "total": grade.total,
        }
        with self._db:
            [id] = self._db.execute(
                """INSERT INTO attempts
                    (id, student, file, status, total, problem, setup, cells, record)
                VALUES (
                    (SELECT id FROM attempts WHERE cells = :cells AND problem = :problem
                        AND id = (SELECT max(id) FROM attempts WHERE student = :student)),
                    :student, :file, :status, :total, :problem, :setup, :cells, :record)
                ON CONFLICT (id) DO UPDATE SET
                    file = :file, status = :status, total = :total, setup = :setup, record = :record
                RETURNING id""",
                row,
            ).fetchone()
            self._db.execute("DELETE FROM scores WHERE attempt = ?", [id])
            self._db.executemany(
                "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, ?)",
                [
                    (id, name, v.status, v.points, _storable(v.message), v.hint, v.mistake)
                    for name, v in grade.verdicts.items()
                ],
            )


def _prepare(db: sqlite3.Connection, path: Path, assignment: str) -> None:
    [version] = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise NearmarkError(f"{path} was written by a newer Nearmark. Upgrade to use it.")
    if version == 0:
        with db:
            db.executescript(f"BEGIN; {SCHEMA} PRAGMA user_version = {FORMAT};")
            db.execute("INSERT INTO assignment VALUES (?)", [assignment])
    [holds] = db.execute("SELECT name FROM assignment").fetchone()
    if holds != assignment:
        raise NearmarkError(
            f"{path} holds the grades of {holds!r}. Give {assignment!r} its own --out folder."
        )


def _storable(text: str) -> str:
    """Python text may hold lone surrogates, which SQLite refuses."""
    return text.encode("utf-8", "replace").decode()
