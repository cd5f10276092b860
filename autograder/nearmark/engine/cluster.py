"""Run the same sandboxed programs on a Dask cluster. No disk is shared."""

import threading
import uuid
from contextlib import suppress
from functools import cache
from importlib import metadata
from typing import Any

from distributed import Client, Future, KilledWorker, WorkerPlugin, get_worker

from nearmark.engine.runner import Job, LocalRunner
from nearmark.engine.steps import Program, Report, Step
from nearmark.errors import NearmarkError

# The keys were computed with these, so a worker with other versions could grade wrongly.
MUST_MATCH = ("nearmark", "numpy", "otter-grader", "pandas", "scikit-learn", "scipy")
PATIENCE = 120  # seconds without any worker


class ClusterRunner:
    def __init__(self, job: Job, address: str) -> None:
        try:
            self._client: Any = Client(address, timeout=15, set_as_default=False)
        except (OSError, ValueError) as error:
            raise NearmarkError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
        self._name, self._closed = f"nearmark-{uuid.uuid4().hex}", threading.Event()
        try:
            self._wait_for_a_worker()
            # A plugin also reaches the workers that join later, or are restarted.
            self._client.register_plugin(_Engines(job, _versions()), name=self._name)
        except BaseException:
            self._client.close()
            raise
        self.slots = 2 * sum(self._client.nthreads().values())  # The spares hide the network.

    def run(self, program: Program) -> dict[Step, Report]:
        future: Future[list[Report]] = self._client.submit(_run, self._name, program, pure=False)
        while not self._closed.is_set():
            try:
                return dict(zip(program.steps, future.result(timeout=5), strict=True))
            except TimeoutError:
                self._wait_for_a_worker()
            except (KilledWorker, OSError) as error:
                raise NearmarkError(f"The cluster failed: {error}") from error
        raise NearmarkError("Grading was stopped.")

    def close(self) -> None:
        self._closed.set()
        with suppress(OSError):
            self._client.unregister_worker_plugin(self._name)
        self._client.close()

    def _wait_for_a_worker(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE)
        except (TimeoutError, OSError) as error:
            raise NearmarkError("The cluster has no worker that answers.") from error


class _Engines(WorkerPlugin):
    """Gives each worker its own warm engine, for as long as the run lasts."""

    def __init__(self, job: Job, versions: dict[str, str]) -> None:
        self._job, self._versions = job, versions

    def setup(self, worker: Any) -> None:
        self._runner = LocalRunner(self._job)

    def teardown(self, worker: Any) -> None:
        self._runner.close()

    def run(self, program: Program) -> dict[Step, Report]:
        for name, version in _versions().items():
            if version != self._versions[name]:
                raise NearmarkError(
                    f"A worker has {name} {version}, and this machine has {self._versions[name]}. "
                    "Install the same versions everywhere."
                )
        return self._runner.run(program)


def _run(name: str, program: Program) -> list[Report]:
    engines: Any = get_worker().plugins[name]
    reports = engines.run(program)
    return [reports[step] for step in program.steps]


@cache
def _versions() -> dict[str, str]:
    return {name: metadata.version(name) for name in MUST_MATCH}
