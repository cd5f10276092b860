"""Grade a class."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from nearmark.autograder import Autograder
from nearmark.engine.limits import Limits, available_cores
from nearmark.engine.sandbox import why_unavailable
from nearmark.engine.supervisor import Engine
from nearmark.errors import NearmarkError
from nearmark.grading.edition import Edition
from nearmark.grading.grade import Grade, judge_attempt
from nearmark.grading.gradebook import Gradebook
from nearmark.grading.observer import Observer
from nearmark.grading.record import Attempt
from nearmark.intake.notebook import UnreadableError, read_notebook
from nearmark.intake.submissions import Submission, find_submissions
from nearmark.paths import StrPath
from nearmark.reports.feedback import write_feedback
from nearmark.reports.table import write_grades


@dataclass(frozen=True)
class ClassResult:
    """The grade of everyone in the gradebook, in order of name."""

    autograder: Autograder
    grades: list[Grade]
    out: Path


def grade(
    autograder: StrPath,
    submissions: StrPath | Iterable[StrPath],
    out: StrPath,
    *,
    jobs: int | None = None,
    limits: Limits | None = None,
    sandbox: bool = True,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> ClassResult:
    """Grade notebooks, and write `grades.csv`, `feedback/` and `gradebook.sqlite` in `out`.

    Students already in that gradebook keep their rows, judged by this autograder.
    """
    if sandbox and (reason := why_unavailable()):
        raise NearmarkError(
            f"Other people's code cannot be run safely here: {reason}. Grade on a Linux machine "
            "or in a Linux container, or pass --no-sandbox if you trust every notebook."
        )
    archive, out, limits = Path(autograder), Path(out), limits or Limits()
    given = [submissions] if isinstance(submissions, (str, PathLike)) else submissions
    paths = [Path(path) for path in given]
    if out.resolve() in (path.resolve() for path in paths):
        raise NearmarkError("The results need a folder other than the submissions' own.")
    handed_in = find_submissions(paths, ignore=[out, archive])

    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nearmark-")))
        key = Autograder.unpack(archive, scratch)
        (out / "feedback").mkdir(parents=True, exist_ok=True)
        book = stack.enter_context(Gradebook.open(out / "gradebook.sqlite", key.name))
        jobs = jobs or available_cores()
        pool = stack.enter_context(ThreadPoolExecutor(jobs))
        secrets = [archive, out, scratch, *paths]
        engine = stack.enter_context(Engine(key.modules, limits, sandbox=sandbox, secrets=secrets))
        observer = Observer(key.questions, key.cells, engine, scratch / "files")
        setup, edition = _setup(key, scratch / "files", limits), Edition(key)

        def observe(work: Submission | Attempt) -> Attempt:
            attempt = _read(work, key.name) if isinstance(work, Submission) else work
            if attempt.problem or attempt.setup == setup:
                return attempt
            return replace(attempt, record=observer.observe(attempt.cells), setup=setup)

        students = {submission.student for submission in handed_in}
        earlier = [id for student, id in book.latest().items() if student not in students]
        grades: list[Grade] = []
        on_progress(0, total := len(handed_in) + len(earlier))
        work: Iterator[Submission | Attempt] = chain(handed_in, map(book.attempt, earlier))
        for attempt in _as_finished((pool.submit(observe, item) for item in work), 2 * jobs):
            result = judge_attempt(key, edition, attempt)
            book.save(attempt, result)
            write_feedback(out / "feedback", key, attempt, result)
            grades.append(result)
            on_progress(len(grades), total)

        grades.sort(key=lambda result: (result.student.casefold(), result.student))
        write_grades(out / "grades.csv", key, grades)
    return ClassResult(key, grades, out)


def _read(submission: Submission, assignment: str) -> Attempt:
    student, path = submission.student, submission.path
    try:
        if path.is_dir():
            raise UnreadableError("the folder holds no notebook")
        notebook = read_notebook(path)
    except UnreadableError as error:
        return Attempt(student, str(path), [], str(error))
    problem = "" if notebook.cells else "the notebook has no cells"
    if notebook.assignment not in ("", assignment):
        problem = f"the notebook is for {notebook.assignment!r}, and this is {assignment!r}"
    return Attempt(student, str(path), notebook.cells, problem)


def _setup(key: Autograder, files: Path, limits: Limits) -> str:
    """A digest of all that an observation depends on. Points, hints and keys are not in it."""
    asked = [
        (q.id, q.forbid, q.probe, [(group.name, group.inputs) for group in q.groups])
        for q in key.questions
    ]
    digest = hashlib.sha256(json.dumps([asked, key.cells, limits], default=asdict).encode())
    for path in sorted(files.rglob("*")):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(bytes(path.relative_to(files)) + path.read_bytes())
    return digest.hexdigest()


def _as_finished(futures: Iterator[Future[Attempt]], at_once: int) -> Iterator[Attempt]:
    """Keep only a few under way, so that memory does not grow with the class."""
    pending: set[Future[Attempt]] = set()
    while pending := pending | set(islice(futures, at_once - len(pending))):
        done, pending = wait(pending, return_when=FIRST_COMPLETED)
        yield from (future.result() for future in done)
