"""One assignment's files and limits, on an engine that starts only when there is work for it."""

import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from nearmark.engine.limits import MEGABYTE, Limits, available_cores
from nearmark.engine.sandbox import why_unavailable
from nearmark.engine.steps import Program, Report, Step
from nearmark.engine.supervisor import Engine
from nearmark.errors import NearmarkError


@dataclass(frozen=True)
class Job:
    """All that a machine needs to run submissions. It holds no answer of Nearmark's."""

    files: dict[str, bytes]
    modules: list[str]
    limits: Limits
    sandbox: bool
    user: int | None = None  # For root: run as this user, with as much of the sandbox as there is.


class Runner(Protocol):
    @property
    def slots(self) -> int:
        """How many programs to have under way."""

    def run(self, program: Program) -> dict[Step, Report]: ...

    def close(self) -> None: ...


class LocalRunner:
    def __init__(self, job: Job, secrets: Sequence[Path] = (), slots: int | None = None) -> None:
        if job.sandbox and not job.user and (reason := why_unavailable()):
            raise NearmarkError(
                f"Other people's code cannot be run safely here: {reason}. Grade on a Linux "
                "machine or in a Linux container, or pass --no-sandbox if you trust every notebook."
            )
        self.slots = slots or available_cores()
        self._job, self._secrets = job, secrets
        self._stack, self._lock = ExitStack(), threading.Lock()
        self._started: tuple[Engine, Path] | None = None
        self._closed = False

    def run(self, program: Program) -> dict[Step, Report]:
        with self._lock:
            if self._closed:
                raise NearmarkError("Grading was stopped.")
            engine, files = self._started = self._started or self._start()
        return engine.run(program, files)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stack.close()

    def _start(self) -> tuple[Engine, Path]:
        job = self._job
        given_mb = sum(map(len, job.files.values())) // MEGABYTE
        limits = replace(
            job.limits,
            disk_mb=job.limits.disk_mb + given_mb,
            files=job.limits.files + 2 * len(job.files),
        )
        engine = Engine(
            job.modules, limits, sandbox=job.sandbox, secrets=self._secrets, user=job.user
        )
        return self._stack.enter_context(engine), engine.stage(job.files)
