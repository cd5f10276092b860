"""Write zip files that depend on their contents alone."""

import zipfile
from collections.abc import Mapping
from pathlib import Path


def write_zip(archive: Path, entries: Mapping[str, bytes]) -> None:
    """In one order and with one date, so that the same build gives the same bytes."""
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, content in sorted(entries.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            zipped.writestr(entry, content, zipfile.ZIP_DEFLATED)
