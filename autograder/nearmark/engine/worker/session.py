"""Carry out one submission's steps, and report on each as it ends."""

import json
import math
import mmap
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

import numpy as np
import psutil

from nearmark.engine.limits import MEGABYTE, Limits, overuse
from nearmark.engine.steps import MAX_FAULTS_PER_ANSWER, MAX_REPORT_BYTES, OTTER_TESTS, Report
from nearmark.engine.worker.shell import GradingShell
from nearmark.runtime.observe import Discard, describe_error, observe
from nearmark.runtime.question import Code

HEADROOM = 64 * MEGABYTE
TOO_BRIEF_TO_OVERUSE = 0.005  # seconds


class Session:
    """Lives in the worker. Its checks put blame on the right step; the supervisor enforces."""

    def __init__(self, shell: GradingShell, folder: Path, limits: Limits) -> None:
        self._shell, self._folder, self._limits = shell, folder, limits
        self._process = psutil.Process()
        self._bookmarks: dict[str, dict[str, Any]] = {}
        self._faults: Counter[str] = Counter()
        self._output = _CountedOutput(limits.printed_characters, lambda: self._stop("output"))
        self._started = math.inf
        self._fault = ""
        self._otter: Any = None

    def serve(self, requests: BinaryIO, reports: BinaryIO) -> NoReturn:
        self._move_in()
        dumps, loads = json.dumps, json.loads  # before the student can rebind them

        def send(index: int, report: Report) -> None:
            line = dumps([index, report])
            if len(line) >= MAX_REPORT_BYTES:
                line = dumps([index, {"fault": "too large"}])
            reports.write(f"{line}\n".encode())
            reports.flush()

        send(-1, {"pid": os.getpid()})
        for line in requests:
            request = loads(line)
            self._faults = Counter(request["faults"])
            for index, step in request["steps"]:
                report = self._perform(step)
                send(index, report)
                if report.get("fatal"):
                    os._exit(1)
        os._exit(0)

    def _move_in(self) -> None:
        os.chdir(self._folder)
        sys.path.insert(0, str(self._folder))
        tempfile.tempdir = os.environ["HOME"] = os.environ["TMPDIR"] = str(self._folder)
        null = os.open(os.devnull, os.O_RDWR)
        for standard_stream in (0, 1, 2):
            os.dup2(null, standard_stream)
        os.close(null)
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002 (it is the students' global generator)

    def _perform(self, step: dict[str, Any]) -> Report:
        topic = step.get("topic", "")
        if topic and self._faults[topic] >= MAX_FAULTS_PER_ANSWER:
            return {"fault": "not run"}
        sys.stdout = sys.stderr = self._output.renewed()
        signal.signal(signal.SIGINT, self._on_interrupt)
        self._fault, started = "", time.monotonic()
        try:
            try:
                self._started = started
                report = self._do(step)
            finally:
                self._started = math.inf
        except BaseException as error:
            report = {"error": describe_error(error)}
        if time.monotonic() - started > TOO_BRIEF_TO_OVERUSE and (fault := self._lasting_fault()):
            return {"fault": fault, "fatal": True}
        if self._fault:
            self._faults[topic] += 1
            report = {"fault": self._fault, "line": report.get("line", "")}
        if self._otter and (results := self._otter.new_results()):
            report["outcomes"] = results
        return report

    def _do(self, step: dict[str, Any]) -> Report:
        namespace = self._shell.user_ns
        match step["do"]:
            case "Run":
                return self._shell.grade_cell(step["code"])
            case "Look":
                probe = step["probe"] and Code(**step["probe"])
                outcomes = observe(namespace, step["name"], step["inputs"], step["forbid"], probe)
                return {"outcomes": outcomes}
            case "StartOtter":
                self._otter = sys.modules[OTTER_TESTS]
                self._otter.enter_grading_mode()
            case "RunTest":
                self._otter.run_test(step["path"], namespace)
            case "DescribeTest":
                return dict(sys.modules[OTTER_TESTS].describe(step["path"]))
            case "Save":
                self._bookmarks[step["bookmark"]] = dict(namespace)
            case "Restore" if step["bookmark"] in self._bookmarks:
                namespace.clear()
                namespace.update(self._bookmarks[step["bookmark"]])
        return {}

    def _lasting_fault(self) -> str | None:
        """A state that would spoil later steps, so that it is better to start again."""
        try:
            mmap.mmap(-1, HEADROOM).close()
        except (OSError, MemoryError):
            return "memory"
        try:
            return overuse(self._process, self._folder, self._limits)
        except (OSError, psutil.Error):
            return "disk"  # No file can be opened any more.

    def _on_interrupt(self, *_: object) -> None:
        # A signal meant for the step before this one must not stop this one.
        if time.monotonic() - self._started > self._limits.cell_seconds / 2:
            self._stop("time")

    def _stop(self, fault: str) -> None:
        if self._started < math.inf:
            self._fault = fault
            raise KeyboardInterrupt


class _CountedOutput(Discard):
    def __init__(self, limit: int, on_overflow: Callable[[], None]) -> None:
        self._left = self._limit = limit
        self._on_overflow = on_overflow

    def renewed(self) -> "_CountedOutput":
        self._left = self._limit
        return self

    def write(self, text: str) -> int:
        self._left -= len(text)
        if self._left < 0:
            self._on_overflow()
        return len(text)
