"""Make gradescope.zip, which carries Nearmark as a wheel."""

import base64
import hashlib
import sys
import tempfile
from functools import cache
from importlib import metadata
from pathlib import Path

from nearmark.archives import write_zip

SCRIPTS = Path(__file__).with_name("scripts")
WHEEL = "Wheel-Version: 1.0\nGenerator: nearmark\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_gradescope_zip(autograder: Path, requirements: str, archive: Path) -> None:
    name, wheel = _wheel()
    entries = {script.name: script.read_bytes().replace(b"\r", b"") for script in SCRIPTS.iterdir()}
    entries |= {
        name: wheel,
        "autograder.zip": autograder.read_bytes(),
        "requirements.txt": requirements.encode(),
        "python-version": f"{sys.version_info.major}.{sys.version_info.minor}".encode(),
    }
    write_zip(archive, entries)


@cache
def _wheel() -> tuple[str, bytes]:
    """The code that is running now, without the course. An installed copy has no build files."""
    package, version = Path(__file__).parents[1], metadata.version("nearmark")
    files = {
        f"nearmark/{name.as_posix()}": (package / name).read_bytes()
        for name in (path.relative_to(package) for path in package.rglob("*") if path.is_file())
        if name.parts[0] != "course" and "__pycache__" not in name.parts
    }
    info = f"nearmark-{version}.dist-info"
    needs = (f"Requires-Dist: {need}\n" for need in metadata.requires("nearmark") or [])
    about = f"Metadata-Version: 2.1\nName: nearmark\nVersion: {version}\n{''.join(needs)}"
    files |= {f"{info}/METADATA": about.encode(), f"{info}/WHEEL": WHEEL.encode()}
    record = [f"{name},sha256={_digest(files[name])},{len(files[name])}" for name in sorted(files)]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()
    with tempfile.TemporaryDirectory() as scratch:
        write_zip(wheel := Path(scratch, f"nearmark-{version}-py3-none-any.whl"), files)
        return wheel.name, wheel.read_bytes()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
