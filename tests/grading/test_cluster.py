"""A Dask scheduler and two workers on loopback."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import nearmark
from support.commands import SANDBOX, rows
from support.faulty_class import write_class


def test_the_grades_are_the_same_even_if_a_worker_is_killed(toy, tmp_path):
    expected, limits = write_class(toy, tmp_path / "in", 24), nearmark.Limits(0.5, 200)
    nearmark.grade(
        toy.autograder, tmp_path / "in", tmp_path / "local", limits=limits, sandbox=SANDBOX
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"

    with ExitStack() as stack:

        def dask(name, *arguments):
            (home := tmp_path / name).mkdir()
            command = [
                sys.executable,
                "-m",
                "dask",
                *arguments,
                "--host",
                "127.0.0.1",
                "--no-dashboard",
            ]
            command += ["--dashboard-address", "127.0.0.1:0"]
            env = os.environ | {"TMPDIR": str(home)}
            process = subprocess.Popen(command, cwd=home, env=env, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        dask("scheduler", "scheduler", "--port", str(port))
        workers = [dask(name, "worker", address, "--nthreads", "1", "--no-nanny") for name in "ab"]
        used = set()

        def on_progress(done, total):
            used.update(name for name in "ab" if any((tmp_path / name).glob("nearmark-*")))
            if done == 10:
                workers[0].kill()

        nearmark.grade(
            toy.autograder,
            tmp_path / "in",
            tmp_path / "cluster",
            limits=limits,
            sandbox=SANDBOX,
            cluster=address,
            on_progress=on_progress,
        )
    assert used == {"a", "b"}
    assert rows(tmp_path / "cluster") == rows(tmp_path / "local")
    assert {
        student: row["total"] for student, row in rows(tmp_path / "cluster").items()
    } == expected
    assert not list(tmp_path.glob("[ab]/nearmark-*"))
