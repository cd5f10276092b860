"""Write the files that show the gradebook: `grades.csv` and the feedback pages."""

from collections.abc import Iterable, Iterator

from filelock import FileLock

from nearmark.autograder import Autograder
from nearmark.grading.grade import Grade
from nearmark.grading.gradebook import Gradebook
from nearmark.reports.feedback import write_feedback
from nearmark.reports.table import write_grades


def publish(book: Gradebook, autograder: Autograder, pages: Iterable[str] | None = None) -> None:
    """Write the whole table, and the pages of these students or of all."""
    folder, wanted = book.folder / "feedback", None if pages is None else set(pages)
    folder.mkdir(exist_ok=True)

    def with_pages() -> Iterator[Grade]:
        for grade in book.grades(autograder):
            if wanted is None or grade.student in wanted:
                write_feedback(folder, grade)
            yield grade

    from_lms = any(identity.lms for identity in book.identities().values())
    with FileLock(book.folder / ".publishing"):
        write_grades(book.folder / "grades.csv", autograder, with_pages(), from_lms)
