"""Clear away a folder that untrusted code has written to."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path


def remove_folder(folder: Path) -> None:
    """Unlike `shutil.rmtree`, this copes with any depth of nesting and with locked folders."""
    with suppress(OSError):
        pending, fresh = [folder], count()
        while pending:
            current = pending.pop()
            for entry in list(os.scandir(current)):
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry)
                    continue
                os.chmod(entry, 0o700)
                # Moving each subfolder up beside the first keeps every path short.
                pending.append(folder.with_name(f"{folder.name}.{next(fresh)}"))
                os.rename(entry, pending[-1])
            current.rmdir()
