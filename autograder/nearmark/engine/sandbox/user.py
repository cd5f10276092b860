"""Leave root behind, so that file permissions hold where Landlock is missing."""

import os
import resource
from pathlib import Path


def become(user: int, folder: Path, threads: int) -> None:
    for path in (folder, *folder.rglob("*")):
        os.chown(path, user, user)
    # Without seccomp, this is what bounds processes. Other containers may share the user's count.
    resource.setrlimit(resource.RLIMIT_NPROC, (16 * threads, 16 * threads))
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
