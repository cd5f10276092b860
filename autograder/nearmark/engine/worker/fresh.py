"""A worker started from nothing, for systems where forking is unsafe. It has no sandbox."""

import json
import os
import sys
from pathlib import Path

from nearmark.engine.limits import Limits
from nearmark.engine.worker.session import Session
from nearmark.engine.worker.shell import make_shell
from nearmark.engine.worker.warm import warm_up


def main() -> None:
    requests, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    settings = json.loads(requests.readline())
    shell = make_shell()
    warm_up(shell, settings["modules"])
    Session(shell, Path(sys.argv[1]), Limits(**settings["limits"])).serve(requests, reports)


if __name__ == "__main__":
    main()
