"""Grade the one submission in a Gradescope container."""

import json
import os
import sys
from contextlib import closing
from pathlib import Path

from nearmark.engine.limits import Limits
from nearmark.engine.runner import Job, LocalRunner
from nearmark.gradescope.results import results
from nearmark.grading.judging import Judge
from nearmark.grading.record import Attempt, Record
from nearmark.grading.scheme import Scheme
from nearmark.intake.files import students_files
from nearmark.intake.lms import Identity

NOBODY = 65534
# By default a container has 768 MB, half a core and ten minutes.
LIMITS = Limits(memory_mb=350, notebook_seconds=200)
PRIVATE = ("source", "results", "submission", "submission_metadata.json")


def main(root: Path) -> None:
    private = [root / name for name in PRIVATE if (root / name).exists()]
    # As root, file permissions and a change of user keep the answers safe without Landlock.
    user = NOBODY if os.geteuid() == 0 else None
    for path in private if user else ():
        os.chown(path, 0, 0)
        path.chmod(0o700)

    scheme = Scheme(root / "source" / "autograder.zip")
    work = scheme.chooser.choose(students_files(root / "submission"))
    job = Job(scheme.files, scheme.modules([]), LIMITS, sandbox=True, user=user)
    with closing(LocalRunner(job, private)) as runner:
        key = scheme.autograder(runner)
        record = (
            Record() if work.problem else scheme.observer(key, runner)(work.cells, work.modules)
        )
    grade = Judge(key).grade(Attempt("student", Identity("student"), work, record))

    draft = root / "results" / "draft.json"
    draft.write_text(json.dumps(results(grade, record, work.notes)), "utf-8")
    draft.replace(draft.with_name("results.json"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
