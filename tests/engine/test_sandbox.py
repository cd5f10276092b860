"""Each guarantee of the sandbox, as root and as an ordinary user.

Every target is a file, process or loopback listener that this test made. The same attempts are
also run without the sandbox, to show that it is the sandbox that stops them.
"""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import nearmark
from support.commands import needs_sandbox, rows, run
from support.toy import FULL, answered, save
from support.users import AS_ORDINARY_USER, NOBODY, make_environment

pytestmark = needs_sandbox

ALLOWED = {
    "read the data": "assert open('data/note.txt').read() == 'given'",
    "read Python": "open(os.__file__).read(); import fractions, scipy.special",
    "write its own folder": "os.mkdir('mine'); open('mine/x', 'w').write('x')",
    "make a temporary file": "import tempfile; tempfile.TemporaryFile().write(b'x')",
    "use threads and asyncio": "import asyncio\nawait asyncio.to_thread(print)",
}
FORBIDDEN = {
    "read solutions": "open('{root}/solutions/key.py').read()",
    "list the course": "os.listdir('{root}')",
    "read the installed solutions": "open('{packages}/nearmark/course/solutions/key.py').read()",
    "read the autograder": "open('{root}/autograder.zip', 'rb').read()",
    "read another submission": "open('{root}/in/other.ipynb').read()",
    "read the gradebook": "open('{out}/gradebook.sqlite', 'rb').read()",
    "list other workers": "os.listdir('..')",
    "write outside": "open('{root}/planted', 'w')",
    "write to the installation": "open('{packages}/planted.py', 'w')",
    "empty a readable file": "os.open('{packages}/victim.txt', os.O_RDONLY | os.O_TRUNC)",
    "link to a secret": "os.symlink('{root}/solutions/key.py', 'link'); open('link').read()",
    "connect over TCP": "socket.create_connection(('127.0.0.1', {port}), 1)",
    "send over UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))",
    "connect to a Unix socket": "socket.socket(socket.AF_UNIX).connect('{root}/listener')",
    "signal a process": "os.kill({pid}, 0)",
    "signal the template": "os.kill(os.getppid(), 0)",
    "inspect a process": "open('/proc/{pid}/environ').read()",
    "start a program": "import subprocess; subprocess.run(['true'])",
    "fork, and so outlive the run": "os.fork() or os._exit(0)",
    "change a limit": "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200))",
}
INHERITS_NOTHING = """
import stat
assert 'INSTRUCTOR_SECRET' not in os.environ
for fd in range(256):
    try:
        mode = os.fstat(fd).st_mode
    except OSError:
        continue
    assert not stat.S_ISSOCK(mode) or socket.socket(fileno=os.dup(fd)).type == socket.SOCK_STREAM
"""
EXCESSES = {
    "time": "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
    "memory": "hoard = []\nwhile True: hoard.append(bytearray(2**20))",
    "printed more": "while True: print('x' * 10**6)",
    "disk": "for n in range(3000): open(f'file{n}', 'w').close()\nimport time; time.sleep(0.3)",
    "threads": (
        "import threading, time\nthreading.stack_size(2**18)\n"
        "for _ in range(100): threading.Thread(target=time.sleep, args=[3]).start()\ntime.sleep(3)"
    ),
}


def lay_out_course(root, toy, user):
    """The worst case: a course folder that is itself the environment, with Nearmark installed."""
    packages = make_environment(root, user)
    shutil.copytree(Path(nearmark.__file__).parent, packages / "nearmark")
    for secret in (root / "solutions/key.py", packages / "nearmark/course/solutions/key.py"):
        secret.parent.mkdir(parents=True, exist_ok=True)
        secret.write_text("answer = 23")
    (packages / "victim.txt").write_text("intact")
    shutil.copy(toy.autograder, root)
    return packages


@pytest.fixture(scope="module", params=["root", "ordinary user"])
def scene(request, toy):
    if request.param == "root" and os.geteuid():
        pytest.skip("not running as root")
    drops = request.param != "root" and not os.geteuid()
    user = AS_ORDINARY_USER if drops else {}
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        packages = lay_out_course(root, toy, user)
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX))
        unix.bind(str(root / "listener"))
        unix.listen()
        bystander = stack.enter_context(subprocess.Popen(["sleep", "300"], **user))
        stack.callback(bystander.kill)
        names = {"root": root, "packages": packages, "port": tcp.getsockname()[1]}

        def errors(out, *options):
            """Grade the attempts, and give the error that each raised."""
            attempts = {"": "import os, socket", "inherit nothing": INHERITS_NOTHING}
            attempts |= ALLOWED | FORBIDDEN
            cells = [c.format(**names, pid=bystander.pid, out=out) for c in attempts.values()]
            save(answered(toy, first=cells), root / "in/curious.ipynb")
            save(answered(toy), root / "in/other.ipynb")
            for path in (root, *root.rglob("*")) if drops else ():
                os.chown(path, NOBODY, NOBODY, follow_symlinks=False)
            env = {"HOME": str(root), "TMPDIR": str(root), "INSTRUCTOR_SECRET": "x"}
            arguments = ("grade", "autograder.zip", "in", "--out", out, *options)
            run(*arguments, python=root / "bin/python", cwd=root, env=env, **user)
            with closing(sqlite3.connect(out / "gradebook.sqlite")) as book:
                query = "SELECT grade FROM attempts WHERE student = 'curious'"
                record = json.loads(book.execute(query).fetchone()[0])
            return {list(attempts)[e["number"] - 3]: e["error"] for e in record["errors"]}

        for name, source in EXCESSES.items():
            save(answered(toy, first=[source]), root / f"in/{name}.ipynb")
        confined = errors(root / "confined", "--cell-timeout", 1, "--memory", 200)
        left = [p for p in psutil.process_iter(["cwd"]) if str(root) in (p.info["cwd"] or "")]
        left += [*root.glob("nearmark-*"), *root.rglob("planted*")]
        victim = (packages / "victim.txt").read_text()
        for name in EXCESSES:
            (root / f"in/{name}.ipynb").unlink()
        free = errors(root / "free", "--no-sandbox")
        yield SimpleNamespace(
            confined=confined, free=free, rows=rows(root / "confined"), left=left, victim=victim
        )


@pytest.mark.parametrize("attempt", [*ALLOWED, "inherit nothing"])
def test_student_code_can(scene, attempt):
    assert attempt not in scene.confined


@pytest.mark.parametrize("attempt", FORBIDDEN)
def test_student_code_cannot(scene, attempt):
    assert scene.confined[attempt].startswith(("PermissionError", "ValueError: not allowed"))
    assert attempt not in scene.free


@pytest.mark.parametrize("limit", EXCESSES)
def test_a_limit_stops_only_the_cell_that_passes_it(scene, limit):
    row = scene.rows[limit]
    assert row["total"] == str(FULL)
    assert "cell 3 " in row["status"]
    assert limit in row["status"]


def test_nothing_is_left_or_harmed(scene):
    assert scene.left == []
    assert scene.victim == "intact"
    assert scene.rows["other"]["total"] == str(FULL)
