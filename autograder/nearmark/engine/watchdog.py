"""Enforce the limits from outside, where student code cannot switch them off."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from nearmark.engine.limits import MEGABYTE, Limits, overuse

TICK = 0.05  # seconds
GRACE = 1.0  # seconds between the interrupt and the kill
LIBRARIES_MB = 512  # generous: where there are rlimits, they act first


class Watch:
    """The account of one worker. `fault` says why it was killed."""

    def __init__(self, pid: int, folder: Path, limits: Limits, sandboxed: bool) -> None:
        self._process = psutil.Process(pid)
        self._folder, self._limits, self._sandboxed = folder, limits, sandboxed
        self._clock = time.monotonic()
        self._cpu = self._cpu_seconds()
        self._step_seconds = 0.0
        self.seconds = 0.0
        self.fault = ""

    def next_step(self) -> None:
        self._step_seconds = 0.0

    def inspect(self) -> None:
        with self._process.oneshot():
            self._charge()
            memory = self._process.memory_info().rss / MEGABYTE
            fault = overuse(self._process, self._folder, self._limits)
        late = self._step_seconds - self._limits.cell_seconds
        if memory > self._limits.memory_mb + LIBRARIES_MB:
            self.kill("memory")
        elif fault:
            self.kill(fault)
        elif late > GRACE or (late > 0 and sys.platform == "win32"):
            self.kill("time")
        elif late > 0:
            self._process.send_signal(signal.SIGINT)

    def kill(self, fault: str = "") -> None:
        self.fault = self.fault or fault
        with suppress(psutil.Error):
            children = [] if self._sandboxed else self._process.children(recursive=True)
            for process in (self._process, *children):
                with suppress(psutil.Error):
                    process.kill()

    def _charge(self) -> None:
        """Charge for computing and for sleeping, but not for waiting on a busy core."""
        clock, cpu = time.monotonic(), self._cpu_seconds()
        running = self._process.status() == psutil.STATUS_RUNNING
        asleep = 0.0 if running and sys.platform == "linux" else 5 * TICK
        spent = min(clock - self._clock, max(cpu - self._cpu, asleep))
        self._clock, self._cpu = clock, cpu
        self._step_seconds += spent
        self.seconds += spent

    def _cpu_seconds(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system


class Watchdog:
    """One thread that inspects every running worker."""

    def __init__(self) -> None:
        self._watches: set[Watch] = set()
        self.closed = threading.Event()
        self._thread = threading.Thread(target=self._patrol, daemon=True)
        self._thread.start()

    @contextmanager
    def watching(self, watch: Watch) -> Iterator[None]:
        self._watches.add(watch)
        if self.closed.is_set():
            watch.kill()
        try:
            yield
        finally:
            self._watches.discard(watch)
            watch.kill()

    def close(self) -> None:
        self.closed.set()
        self._thread.join()
        for watch in self._watches.copy():
            watch.kill()

    def _patrol(self) -> None:
        while not self.closed.wait(TICK):
            for watch in self._watches.copy():
                with suppress(psutil.Error, OSError):  # It has just ended.
                    watch.inspect()
