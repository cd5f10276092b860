"""Write objectives.md from the course itself: `python docs/objectives.py`."""

from pathlib import Path

from nearmark.authoring.course import Course
from nearmark.quizzes.bank import Bank

COURSE = Course(Path(__file__).resolve().parents[1])
HEAD = """\
# The unit and its objectives

`python docs/objectives.py` writes this page from the course. A known mistake is a wrong answer,
in code, by hand or among options, that has its own entry and hint.

| Assignment | Autograded questions | Their points | Written questions | Known mistakes |
|---|---|---|---|---|
"""
OBJECTIVES = """
| Id | The student can | Autograded questions | Self-checks |
|---|---|---|---|
"""


def page() -> str:
    drafts = {name: COURSE.load(name).drafts for name in COURSE.names}
    graded = {name: [d for d in each if d.kind != "written"] for name, each in drafts.items()}
    self_checks = Bank.load(COURSE).items
    text = HEAD
    for name, each in graded.items():
        points, mistakes = sum(d.points for d in each), sum(len(d.mistakes) for d in each)
        written = len(drafts[name]) - len(each)
        text += f"| `{name}` | {len(each)} | {points:g} | {written} | {mistakes} |\n"
    text += OBJECTIVES
    for id, objective in COURSE.objectives.items():
        ids = {name: [d.id for d in each if id in d.objectives] for name, each in graded.items()}
        listed = "; ".join(
            f"{name}: `{'`, `'.join(found)}`" for name, found in ids.items() if found
        )
        practice = sum(id in item.objectives for item in self_checks)
        count = sum(map(len, ids.values()))
        text += f"| {id} | {objective} | **{count}**. {listed} | {practice} |\n"
    return text


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(page(), "utf-8")
