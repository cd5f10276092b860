"""Grade a class."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout

from nearmark.autograder import Autograder
from nearmark.engine.limits import Limits
from nearmark.engine.runner import Job, LocalRunner, Runner
from nearmark.errors import NearmarkError
from nearmark.grading.grade import Grade
from nearmark.grading.gradebook import Gradebook
from nearmark.grading.judging import Judge
from nearmark.grading.record import Attempt
from nearmark.grading.roll import Pair, Roll
from nearmark.grading.scheme import Scheme
from nearmark.intake.files import close_archives
from nearmark.intake.submissions import find_submissions
from nearmark.paths import StrPath, as_paths
from nearmark.reports.publish import publish


@dataclass(frozen=True)
class ClassResult:
    """`ran` counts the notebooks that had to be run. The others were judged from the gradebook."""

    autograder: Autograder
    out: Path
    ran: int
    remarks: list[str]

    def __iter__(self) -> Iterator[Grade]:
        """The grade of everyone in the gradebook, in order of name, read one at a time."""
        with Gradebook.open(self.out) as book:
            yield from book.grades(self.autograder)

    @property
    def grades(self) -> list[Grade]:
        return list(self)


def grade(
    autograder: StrPath,
    submissions: StrPath | Iterable[StrPath],
    out: StrPath,
    *,
    jobs: int | None = None,
    limits: Limits | None = None,
    sandbox: bool = True,
    cluster: str | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> ClassResult:
    """Grade submissions, and write `grades.csv`, `feedback/` and `gradebook.sqlite` in `out`.

    Students already in that gradebook keep their rows, judged by this autograder. Only work that
    is new or changed is run.
    """
    archive, out = Path(autograder), Path(out)
    paths = as_paths(submissions)
    if out.resolve() in (path.resolve() for path in paths):
        raise NearmarkError("The results need a folder other than the submissions' own.")

    with ExitStack() as stack:
        stack.callback(close_archives)
        scheme = Scheme(archive)
        handed_in = find_submissions(paths, scheme.chooser, ignore=[out, archive])
        job = Job(scheme.files, scheme.modules(handed_in), limits or Limits(), sandbox)
        runner = (
            _cluster(job, cluster) if cluster else LocalRunner(job, [archive, out, *paths], jobs)
        )
        pool = stack.enter_context(ThreadPoolExecutor(jobs or runner.slots))
        stack.callback(runner.close)  # before the pool waits for its threads
        key = scheme.autograder(runner)
        stack.enter_context(_only_run_in(out))
        book = stack.enter_context(Gradebook.open(out, create=True))
        book.begin_run(key)

        roll = Roll(book, scheme.chooser, handed_in)
        observe, setup = scheme.observer(key, runner), scheme.setup(key, job)
        ran = []

        def complete(attempt: Attempt, before: Attempt | None) -> Pair:
            work = attempt.work
            if before and attempt.repeats(before) and before.setup == setup:
                return replace(attempt, record=before.record, setup=setup), before
            if work.problem:
                return attempt, before
            ran.append(attempt.student)
            return replace(attempt, record=observe(work.cells, work.modules), setup=setup), before

        judge = Judge(key)
        on_progress(0, len(roll))
        futures = (pool.submit(complete, *pair) for pair in roll)
        for done, (attempt, before) in enumerate(_as_finished(futures, 2 * runner.slots), 1):
            book.save(attempt, judge.grade(attempt), before)
            on_progress(done, len(roll))
        book.finish_run()
        publish(book, key)
    return ClassResult(key, out, len(ran), scheme.remarks + roll.remarks)


def _cluster(job: Job, address: str) -> Runner:
    try:
        from nearmark.engine.cluster import ClusterRunner
    except ModuleNotFoundError as error:
        raise NearmarkError("A cluster needs Dask. Install Nearmark's `cluster` extra.") from error
    return ClusterRunner(job, address)


@contextmanager
def _only_run_in(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".grading").acquire(timeout=0)
    except Timeout:
        raise NearmarkError(f"Another run is grading into {folder}. Wait until it ends.") from None
    with lock:
        yield


def _as_finished(futures: Iterator[Future[Pair]], at_once: int) -> Iterator[Pair]:
    """Keep only a few under way, so that memory does not grow with the class."""
    pending: set[Future[Pair]] = set()
    while pending := pending | set(islice(futures, at_once - len(pending))):
        done, pending = wait(pending, return_when=FIRST_COMPLETED)
        # Whatever finished is saved before another's failure ends the run.
        yield from (future.result() for future in sorted(done, key=lambda f: bool(f.exception())))
