import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

import nearmark
from support.commands import run
from support.stock import make_stock_python
from support.toy import write_course
from support.unit import ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def shared(tmp_path_factory, name, make):
    """Make something slow once, for all of xdist's workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if base.name.startswith("popen-") else base) / name
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            make(folder)
    return folder


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """The toy assignment, built."""
    root = write_course(tmp_path_factory.mktemp("toy"))
    return nearmark.build("toy", root / "build", course=root)[0]


@pytest.fixture(scope="session")
def unit(tmp_path_factory):
    """The folder that holds the build of every assignment of the course."""
    return shared(tmp_path_factory, "unit", lambda out: run("build", "--out", out, cwd=ROOT))


@pytest.fixture(scope="session")
def stock_python(tmp_path_factory):
    """A Python with Otter and the scientific stack, but without Nearmark."""
    return shared(tmp_path_factory, "stock", make_stock_python) / "bin" / "python"


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    return shared(tmp_path_factory, "demo", lambda out: run("demo", "--out", out))
