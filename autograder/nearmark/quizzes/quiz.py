"""The self-checks of a course, and all that can be done with them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from nearmark.authoring.course import Course
from nearmark.errors import AuthorError, NearmarkError
from nearmark.paths import StrPath
from nearmark.quizzes.bank import Bank
from nearmark.quizzes.instances import disagreements
from nearmark.quizzes.lms.moodle import write_moodle
from nearmark.quizzes.lms.qti import write_qti
from nearmark.quizzes.page import write_page
from nearmark.quizzes.terminal import TerminalQuiz


class Quiz:
    """The questions on some `topics` (files, objectives or ids), or all of them.

    `seed` picks the numbers of templates. Each export returns notes on what it could not carry.
    """

    def __init__(
        self, topics: Sequence[str] = (), *, course: StrPath | None = None, seed: int | None = None
    ) -> None:
        source = Course.find(Path(course) if course else None)
        if not (bank := Bank.load(source)).items:
            folder = source.root / "assignments" / "self-checks"
            raise NearmarkError(f"There are no questions in {folder}; see docs/self-checks.md.")
        self.bank, self._seed = bank.about([topics] if isinstance(topics, str) else topics), seed

    def take(self, count: int = 10) -> None:
        """Ask questions in the terminal."""
        TerminalQuiz(self.bank, self._seed).take(count)

    def verify(self) -> int:
        """Run the witnesses, and count them. Raises `AuthorError` where one disputes its key."""
        if findings := [
            f for item in self.bank.items for f in disagreements(item, self._seed or 0)
        ]:
            raise AuthorError(*findings)
        return sum("witness" in item.code for item in self.bank.items)

    def write_html(self, path: StrPath) -> list[str]:
        return self._write(write_page, path)

    def write_qti(self, path: StrPath) -> list[str]:
        return self._write(write_qti, path)

    def write_moodle(self, path: StrPath) -> list[str]:
        return self._write(write_moodle, path)

    def _write(self, writer: Callable[[Bank, Path, int], list[str]], path: StrPath) -> list[str]:
        if Path(path).suffix.lower() == ".md":
            raise NearmarkError(f"{path} could be a file of the bank. Give another name.")
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        return writer(self.bank, Path(path), self._seed or 0)
