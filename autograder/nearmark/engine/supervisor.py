"""Run a program in a worker, and start again without any step that kills it."""

import compileall
import json
import shutil
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, Self

from nearmark.engine.folders import remove_folder
from nearmark.engine.launch import ForkLauncher, FreshLauncher, Pipes, failed_to_start
from nearmark.engine.limits import MEGABYTE, Limits
from nearmark.engine.steps import MAX_REPORT_BYTES, Look, Program, Report, Run, Step
from nearmark.engine.watchdog import Watch, Watchdog
from nearmark.errors import NearmarkError
from nearmark.runtime.observe import MAX_DETAIL

MAX_RESTARTS = 30


@dataclass
class _Progress:
    """What the attempts at one program have established so far."""

    reports: dict[Step, Report] = field(default_factory=dict)
    skipped: set[Step] = field(default_factory=set)
    faults: Counter[str] = field(default_factory=Counter)
    seconds: float = 0.0
    sealed: bool = False  # Hidden inputs have been sent, so what is shown must not change.

    def record(self, step: Step, report: Report) -> None:
        if step not in self.reports or not self.sealed:
            self.reports[step] = report
        # A cell that was merely interrupted runs again: its first lines may define something.
        if report.get("fatal") or ("fault" in report and not isinstance(step, Run)):
            self.skipped.add(step)
            if isinstance(step, Look):
                self.faults[step.topic] += 1


class Engine:
    """Runs programs, from any number of threads. `modules` are imported ahead of time.

    With `sandbox`, the `secrets` stay unreadable even if they lie inside the Python installation.
    """

    def __init__(
        self,
        modules: Iterable[str],
        limits: Limits,
        *,
        sandbox: bool,
        secrets: Iterable[Path] = (),
        user: int | None = None,
    ) -> None:
        self._limits, self._sandbox = limits, sandbox and not user  # Else it may have children.
        self._scratch = Path(tempfile.mkdtemp(prefix="nearmark-")).resolve()
        if user:
            self._scratch.chmod(0o711)
        settings = {
            "modules": list(modules),
            "limits": asdict(limits),
            "sandbox": sandbox,
            "user": user,
            "secrets": [str(path.resolve()) for path in (*secrets, self._scratch)],
        }
        launcher = ForkLauncher if sandbox or can_fork() else FreshLauncher
        self._launcher = launcher(self._scratch, settings)
        self._watchdog = Watchdog()
        self._runs, self._run_ended = 0, threading.Condition()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._watchdog.close()
        self._launcher.close()
        with self._run_ended:  # Each clears away its own folder, which would trip this removal.
            self._run_ended.wait_for(lambda: not self._runs)
        remove_folder(self._scratch)

    def stage(self, files: Mapping[str, bytes]) -> Path:
        """Put files where `run` can copy them from, and where they go when the engine does."""
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        for script in folder.glob("*.py"):
            compileall.compile_file(script, quiet=2)  # once, and not in every worker
        return folder

    def run(self, program: Program, files: Path) -> dict[Step, Report]:
        """Run in a new folder that holds a copy of `files`. Every step gets a report."""
        progress = _Progress()
        for _ in range(MAX_RESTARTS):
            with self._while_open(), self._worker(files, program.files) as (pipes, watch):
                finished = self._attempt(program, progress, pipes, watch)
            progress.seconds += watch.seconds
            if finished or progress.seconds > self._limits.total_seconds:
                break
        return {step: progress.reports.get(step, {"fault": "not run"}) for step in program.steps}

    @contextmanager
    def _while_open(self) -> Iterator[None]:
        """Make closing wait for a run, and discard a run that closing has cut short."""
        with self._run_ended:
            self._refuse_if_closed()
            self._runs += 1
        try:
            yield
        finally:
            with self._run_ended:
                self._runs -= 1
                self._run_ended.notify()
        self._refuse_if_closed()

    def _refuse_if_closed(self) -> None:
        if self._watchdog.closed.is_set():
            raise NearmarkError("Grading was stopped.")

    @contextmanager
    def _worker(self, files: Path, own: Mapping[str, str]) -> Iterator[tuple[Pipes, Watch]]:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        try:
            for name, text in own.items():
                (folder / name).write_text(text, "utf-8")
            shutil.copytree(files, folder, dirs_exist_ok=True)
            with self._launcher.launch(folder) as pipes:
                # Sent from inside the sandbox, and before any student code has run.
                if not (ready := _receive(pipes[1], -1)):
                    raise failed_to_start(self._scratch)
                watch = Watch(ready["pid"], folder, self._limits, self._sandbox)
                with self._watchdog.watching(watch):
                    yield pipes, watch
            if shutil.disk_usage(folder).free < MEGABYTE:  # The notebook may have failed for that.
                raise NearmarkError(f"The disk that holds {self._scratch.parent} is full.")
        finally:
            remove_folder(folder)

    def _attempt(self, program: Program, progress: _Progress, pipes: Pipes, watch: Watch) -> bool:
        def perform(steps: list[Step]) -> bool:
            _send(pipes[0], steps, progress.faults)
            for index, step in enumerate(steps):
                report = _receive(pipes[1], index)
                if report is None:
                    report = {"fault": watch.fault or "crash", "fatal": True}
                watch.next_step()
                progress.record(step, report)
                overdue = progress.seconds + watch.seconds > self._limits.total_seconds
                if report.get("fatal") or overdue:
                    return False
            return True

        if not perform([step for step in program.shown if step not in progress.skipped]):
            return False
        progress.sealed = True
        done = {step for step in progress.reports if isinstance(step, Look)} | progress.skipped
        return perform([step for step in program.hidden if step not in done])


def can_fork() -> bool:
    """macOS has `fork`, but its system libraries do not survive one."""
    return sys.platform == "linux"


def _send(requests: IO[bytes], steps: list[Step], faults: Counter[str]) -> None:
    numbered = ",".join(f"[{index},{step.json}]" for index, step in enumerate(steps))
    with suppress(OSError):  # The worker is dead, which the missing report will show.
        requests.write(f'{{"faults":{json.dumps(faults)},"steps":[{numbered}]}}\n'.encode())
        requests.flush()


def _receive(reports: IO[bytes], index: int) -> Report | None:
    """The report on one step, or None if the worker died or wrote anything else."""
    with suppress(ValueError, RecursionError):
        match json.loads(reports.readline(MAX_REPORT_BYTES)):
            case [int(number), dict(report)] if number == index:
                return _well_formed(report)
    return None


def _well_formed(report: Report) -> Report:
    """Student code can write reports too, so keep only fields of the right type and size."""
    kept: Report = {
        name: report[name][:MAX_DETAIL]
        for name in ("error", "line", "fault")
        if isinstance(report.get(name), str)
    }
    kept |= {name: report[name] for name in ("pid", "fatal") if isinstance(report.get(name), int)}
    if isinstance(outcomes := report.get("outcomes"), list):
        kept["outcomes"] = [outcome for outcome in outcomes if isinstance(outcome, dict)]
    return kept
