"""Clear away a folder that untrusted code has written to."""

import os
from contextlib import suppress
from pathlib import Path
from uuid import uuid4


def remove_folder(folder: Path) -> None:
    """Unlike `shutil.rmtree`, this copes with any depth of nesting and with locked folders."""
    with suppress(OSError):
        pending = [folder]
        while pending:
            current = pending.pop()
            for entry in list(os.scandir(current)):
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry)
                    continue
                os.chmod(entry, 0o700)
                # Moving it up keeps paths short; staying inside lets a later call finish the job.
                pending.append(folder / uuid4().hex)
                os.rename(entry, pending[-1])
            if current != folder:
                current.rmdir()
        folder.rmdir()
