"""The warm template: import the libraries once, then fork a confined worker for each request.

It starts with a clean environment. A submission goes straight to its own fork, so the template
never holds one.
"""

import json
import os
import resource
import signal
import socket
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import psutil

from nearmark.engine.folders import remove_folder
from nearmark.engine.limits import MEGABYTE, Limits
from nearmark.engine.sandbox import lacks_landlock, lacks_seccomp
from nearmark.engine.sandbox.user import become
from nearmark.engine.worker.session import Session
from nearmark.engine.worker.shell import make_shell
from nearmark.engine.worker.warm import warm_up

OPEN_FILES = 256


class Template:
    def __init__(self, settings: dict[str, Any]) -> None:
        self._limits = Limits(**settings["limits"])
        self._shell = make_shell()
        self._user = settings["user"]
        self._files = self._syscalls = None
        # The grader has already refused a machine that lacks one of these, unless there is a user.
        if settings["sandbox"] and not (self._user and lacks_landlock()):
            from nearmark.engine.sandbox.files import FileRules

            self._files = FileRules(map(Path, settings["secrets"]))
        if settings["sandbox"] and not (self._user and lacks_seccomp()):
            from nearmark.engine.sandbox.syscalls import SyscallRules

            self._syscalls = SyscallRules()
        warm_up(self._shell, settings["modules"])
        self._address_space = psutil.Process().memory_info().vms

    def serve(self, control: socket.socket) -> None:
        """Fork for each request, until the grader hangs up."""
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The kernel reaps the workers.
        while True:
            folder, pipes, _, _ = socket.recv_fds(control, 4096, 2)
            if not folder:
                return
            if os.fork() == 0:
                control.close()
                self._become_worker(Path(os.fsdecode(folder)), *pipes)
            for pipe in pipes:
                os.close(pipe)

    def _become_worker(self, folder: Path, requests: int, reports: int) -> NoReturn:
        try:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            session = Session(self._shell, folder, self._limits)
            self._confine(folder)
            session.serve(os.fdopen(requests, "rb"), os.fdopen(reports, "wb"))
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)

    def _confine(self, folder: Path) -> None:
        limits = self._limits
        if self._files:
            self._files.apply(folder)
        if self._user:
            become(self._user, folder, limits.threads)
        for kind, most in (
            (resource.RLIMIT_AS, self._address_space + limits.memory_mb * MEGABYTE),
            (resource.RLIMIT_FSIZE, limits.disk_mb * MEGABYTE),
            (resource.RLIMIT_CPU, int(2 * limits.total_seconds)),  # in case the grader is gone
            (resource.RLIMIT_NOFILE, OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError):  # The machine's own limit is lower still.
                resource.setrlimit(kind, (most, most))
        if self._syscalls:
            self._syscalls.apply()


def main() -> None:
    control = socket.socket(fileno=int(sys.argv[1]))
    scratch = Path.cwd()
    try:
        Template(json.load(sys.stdin)).serve(control)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    # The grader may have been killed, so tidy up for it.
    for worker in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            worker.kill()
            worker.wait(5)
    remove_folder(scratch)
    os._exit(0)


if __name__ == "__main__":
    main()
