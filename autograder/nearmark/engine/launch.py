"""Start workers: as forks of a warm template where that is safe, and from nothing elsewhere."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from platformdirs import user_cache_path

from nearmark.engine.limits import MEGABYTE
from nearmark.errors import NearmarkError

Pipes = tuple[IO[bytes], IO[bytes]]  # requests, reports

LOG = "workers.log"
# Without these, Python may not start or may compute wrongly. Nothing else is passed on.
INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


class FreshLauncher:
    """Starts a new Python for each submission."""

    def __init__(self, scratch: Path, settings: dict[str, Any]) -> None:
        self._scratch, self._settings = scratch, settings

    @contextmanager
    def launch(self, folder: Path) -> Iterator[Pipes]:
        worker = _start("fresh", str(folder), self._scratch, self._settings, stdout=subprocess.PIPE)
        assert worker.stdin
        assert worker.stdout
        with suppress(BrokenPipeError), worker:
            yield worker.stdin, worker.stdout

    def close(self) -> None:
        pass


class ForkLauncher:
    """Asks the warm template for a fork for each submission."""

    def __init__(self, scratch: Path, settings: dict[str, Any]) -> None:
        self._scratch = scratch
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            fd = theirs.fileno()
            self._template = _start("template", str(fd), scratch, settings, pass_fds=[fd])
        assert self._template.stdin
        self._template.stdin.close()

    @contextmanager
    def launch(self, folder: Path) -> Iterator[Pipes]:
        their_requests, requests = os.pipe()
        reports, their_reports = os.pipe()
        with suppress(BrokenPipeError), open(requests, "wb") as out, open(reports, "rb") as back:
            try:
                socket.send_fds(self._control, [bytes(folder)], [their_requests, their_reports])
            except OSError:
                raise failed_to_start(self._scratch) from None
            finally:
                os.close(their_requests)
                os.close(their_reports)
            yield out, back

    def close(self) -> None:
        self._template.kill()  # first, or it would take the grader for dead and tidy up
        self._template.wait()
        self._control.close()


def failed_to_start(scratch: Path) -> NearmarkError:
    log = (scratch / LOG).read_text("utf-8", "replace")[-2000:]
    return NearmarkError(f"A grading process could not be started.\n{log}".strip())


def _start(
    module: str, argument: str, scratch: Path, settings: dict[str, Any], **options: Any
) -> "subprocess.Popen[bytes]":
    with (scratch / LOG).open("ab") as log:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"nearmark.engine.worker.{module}", argument],
            **{"stdout": log, **options},
            stdin=subprocess.PIPE,
            stderr=log,
            cwd=scratch,
            env=_clean_environment(scratch),
            start_new_session=True,  # Ctrl-C is for the grader, which then stops its workers.
        )
    assert process.stdin
    process.stdin.write(f"{json.dumps(settings)}\n".encode())
    process.stdin.flush()
    return process


def _clean_environment(scratch: Path) -> dict[str, str]:
    # Without HOME, Python would not find packages that were installed for this user alone.
    packages = [p for p in sys.path if p.startswith(sys.base_prefix) or p.endswith("-packages")]
    source_root = str(Path(__file__).parents[2])
    return {
        **{name: os.environ[name] for name in INHERITED if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR"), str(scratch)),
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "PATH": os.defpath,
        "PYTHONPATH": os.pathsep.join([*packages, source_root]),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "JOBLIB_MULTIPROCESSING": "0",  # n_jobs=-1 then runs in the one process that there is
        "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the memory limit
        # Reuse the pages of numpy's temporary arrays, which are slow to get from the kernel again.
        **dict.fromkeys(("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), str(16 * MEGABYTE)),
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": str(user_cache_path("nearmark") / "matplotlib"),  # its slow font index
    }
