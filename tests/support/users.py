"""Environments that an ordinary user can run, even if the tests run as root."""

import os
import subprocess
import sys
import sysconfig

import pytest

NOBODY = 65534
AS_ORDINARY_USER = {} if os.geteuid() else {"user": NOBODY, "group": NOBODY, "extra_groups": []}


def _python_for(user):
    """An ordinary user cannot run a Python that lives in root's home."""
    check = f"import os; os.listdir({sysconfig.get_path('purelib')!r})"
    for python in (sys._base_executable, f"/usr/bin/python3.{sys.version_info.minor}"):
        try:
            subprocess.run([python, "-c", check], check=True, capture_output=True, **user)
        except (OSError, subprocess.CalledProcessError):
            continue
        return python
    return pytest.skip("an ordinary user cannot reach this Python and its packages")


def make_environment(folder, user):
    """It has every library that the tests have, but not Nearmark. Returns its site-packages."""
    subprocess.run([_python_for(user), "-m", "venv", "--without-pip", folder], check=True)
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return packages
