"""What one submission may use, and how its use is measured."""

import os
from dataclasses import dataclass
from pathlib import Path

import joblib
import psutil

from nearmark.runtime.cells import CELL_SECONDS

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    """Limits on one submission. Time spent waiting for a busy core is not counted."""

    cell_seconds: float = CELL_SECONDS
    memory_mb: int = 1024  # beyond what the loaded libraries take
    disk_mb: int = 256
    files: int = 2000
    threads: int = 64
    printed_characters: int = 50_000_000  # in one cell; output is counted, then discarded
    notebook_seconds: float | None = None  # by default, as long as 20 cells may take

    @property
    def total_seconds(self) -> float:
        return self.notebook_seconds or max(20 * self.cell_seconds, 120)


def overuse(process: psutil.Process, folder: Path, limits: Limits) -> str | None:
    """The name of a limit that the kernel does not enforce for us, if it has been passed."""
    if process.num_threads() > limits.threads:
        return "threads"
    allowed = limits.disk_mb * MEGABYTE
    if _bytes_written(process) > allowed or _is_too_full(folder, allowed, limits.files):
        return "disk"
    return None


def _bytes_written(process: psutil.Process) -> int:
    """Counts files that were deleted while open, too, which no listing shows."""
    try:
        counters = process.io_counters()
    except (AttributeError, psutil.AccessDenied):  # macOS, or a process that has changed its user
        return 0
    return max(counters.write_bytes, getattr(counters, "write_chars", 0))


def _is_too_full(folder: Path, size: int, files: int) -> bool:
    pending = [str(folder)]
    while pending and size >= 0 and files >= 0:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    size -= entry.stat(follow_symlinks=False).st_size
                    files -= 1
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # The student's code is still running, and removed it.
        except OSError:
            return True  # What cannot be measured cannot be allowed.
    return size < 0 or files < 0


def available_cores() -> int:
    """The cores that this process may use, which in a container are not all that there are."""
    return int(joblib.cpu_count())
