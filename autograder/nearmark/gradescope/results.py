"""A grade as Gradescope's results.json. Until publication, it shows only the public checks."""

from typing import Any

from nearmark.building.key import public_part
from nearmark.grading.grade import Grade
from nearmark.grading.record import Record
from nearmark.runtime.judge import judge

SETTINGS = {"output_format": "text", "test_output_format": "text", "stdout_visibility": "hidden"}


def results(grade: Grade, record: Record, notes: list[str]) -> dict[str, Any]:
    if grade.problem:
        said = f"This submission was not graded, because {grade.problem}. Please submit again."
        return {**SETTINGS, "score": 0, "output": said}
    public: list[dict[str, Any]] = []
    hidden: list[dict[str, Any]] = []
    for question in grade.autograder.questions:
        check, verdict = (
            judge(public_part(question), record.observations),
            grade.verdicts[question.id],
        )
        status = "passed" if check.passed else "failed"
        public.append({"name": f"Check of {question.id}", "status": status, "output": str(check)})
        if question.kind != "written":
            scored = {"score": verdict.points or 0, "max_score": question.points}
            output = f"{verdict}\n{verdict.staff_detail and 'The staff must set this score.'}"
            hidden.append({"name": question.id, **scored, "output": output.strip()})
    lines = ["Your score and hints appear when grades are published."]
    lines += [f"Note: {note}." for note in notes]
    lines += [f"Cell {error.number} {error.what}." for error in grade.errors]
    tests = [test | {"visibility": "visible"} for test in public]
    tests += [test | {"visibility": "after_published"} for test in hidden]
    score = round(sum(verdict.points or 0 for verdict in grade.verdicts.values()), 6)
    return {**SETTINGS, "score": score, "output": "\n".join(lines), "tests": tests}
