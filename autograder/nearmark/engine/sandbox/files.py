"""Which files student code can reach: Python and its libraries to read, one folder to write."""

import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from py_landlock import AccessFs, Landlock

READ = AccessFs.READ_FILE | AccessFs.READ_DIR
WRITE = (
    AccessFs.WRITE_FILE
    | AccessFs.TRUNCATE
    | AccessFs.MAKE_REG
    | AccessFs.MAKE_DIR
    | AccessFs.REMOVE_FILE
    | AccessFs.REMOVE_DIR
    | AccessFs.REFER
)
PACKAGE_FOLDERS = ("site-packages", "dist-packages")
SYSTEM = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/urandom",
    # joblib counts cores with these.
    "/proc/cpuinfo",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup/cpu.max",
    "/sys/fs/cgroup/cpu/cpu.cfs_quota_us",
    "/sys/fs/cgroup/cpu/cpu.cfs_period_us",
)
ABOUT_ITSELF = ("io", "maps", "stat", "statm", "status")


class FileRules:
    """Worked out once in the template; each fork adds its own folder and applies them."""

    def __init__(self, secrets: Iterable[Path]) -> None:
        # Not sys.prefix: a virtual environment may share its folder with the course.
        packages = [Path(entry) for entry in sys.path if Path(entry).name in PACKAGE_FOLDERS]
        libraries = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "lib")]
        roots = _existing([*packages, *libraries, *map(Path, SYSTEM)])
        hidden = _existing([*secrets, *_installed_copies(roots)])

        self._landlock = Landlock(strict=False)
        for root in roots:
            if root.is_dir():
                self._landlock.add_path_rule(root, access=AccessFs.READ_DIR)
        readable = {path for root in roots for path in _avoiding(root, hidden)}
        self._landlock.add_path_rule(*readable, access=AccessFs.READ_FILE)
        null = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
        self._landlock.add_path_rule("/dev/null", access=null)

    def apply(self, folder: Path) -> None:
        itself = _existing(Path("/proc/self", name) for name in ABOUT_ITSELF)
        self._landlock.add_path_rule(*itself, access=AccessFs.READ_FILE)
        self._landlock.add_path_rule(folder, access=READ | WRITE)
        self._landlock.apply()


def _existing(paths: Iterable[Path]) -> set[Path]:
    return {path.resolve() for path in paths if path.exists()}


def _installed_copies(roots: Iterable[Path]) -> Iterator[Path]:
    """An installed Nearmark holds the course's solutions, whichever Python it belongs to."""
    yield Path(__file__).parents[2]
    for root in roots:
        for pattern in ("nearmark", "*-packages/nearmark", "python*/*-packages/nearmark"):
            yield from root.glob(pattern)


def _avoiding(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a secret is allowed piece by piece."""
    if path in hidden:
        return
    inside = {secret for secret in hidden if secret.is_relative_to(path)}
    if not inside:
        yield path
        return
    for child in path.iterdir():
        # A link is readable if its target is, and needs no rule.
        if not child.is_symlink():
            yield from _avoiding(child, inside)
