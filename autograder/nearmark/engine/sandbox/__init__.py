"""The sandbox: Landlock confines files, and seccomp confines everything else.

Neither needs root or a container, and both bind root as well.
"""

import sys


def why_unavailable() -> str | None:
    """Why this machine has no sandbox, or None if it has one."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    return lacks_landlock() or lacks_seccomp()


def lacks_landlock() -> str | None:
    import py_landlock

    try:
        py_landlock.get_abi_version()
    except (py_landlock.LandlockError, OSError):
        return "this kernel has no Landlock (it needs Linux 5.13 or later, with Landlock on)"
    return None


def lacks_seccomp() -> str | None:
    try:
        import pyseccomp  # noqa: F401
    except RuntimeError:
        return "the libseccomp library is not installed"
    return None
