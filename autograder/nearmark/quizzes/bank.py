"""A course's self-checks, read and found to be well formed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from nearmark.authoring.course import Course
from nearmark.errors import AuthorError, Finding, NearmarkError
from nearmark.quizzes.item import Item
from nearmark.quizzes.parsing import FIELDS, read_items

MAX_OPTIONS = 10


@dataclass(frozen=True)
class Bank:
    items: list[Item]
    objectives: dict[str, str]

    @classmethod
    def load(cls, course: Course) -> Self:
        """Raises `AuthorError` with every faulty question."""
        files = (course.root / "assignments" / "self-checks").glob("[!.]*.[mM][dD]")
        items = [item for path in sorted(files) for item in read_items(path)]
        objectives, first = course.objectives, dict[str, Item]()
        spelling = {id.casefold(): id for id in objectives}
        findings = []
        for item in items:
            item.objectives = [spelling.get(id.casefold(), id) for id in item.objectives]
            if (other := first.setdefault(item.id.casefold(), item)) is not item:
                problem = f"the id is also used at {other.file}:{other.line}."
                findings.append(item.finding(problem, "Rename the newer one."))
            findings += _faults(item, objectives)
        if findings:
            raise AuthorError(*findings)
        return cls(items, objectives)

    def about(self, topics: Sequence[str]) -> Self:
        """The questions with one of these ids or objectives, or from one of these files."""
        names = {item.id: _names(item) for item in self.items}
        for topic in topics:
            if not any(topic.casefold() in known for known in names.values()):
                files = ", ".join(dict.fromkeys(item.file.stem for item in self.items))
                raise NearmarkError(f"No self-check is about {topic!r}. The topics are: {files}.")
        wanted = {topic.casefold() for topic in topics}
        return replace(self, items=[i for i in self.items if not topics or names[i.id] & wanted])


def _names(item: Item) -> set[str]:
    stem = item.file.stem
    return {
        name.casefold() for name in (item.id, stem, stem.lstrip("0123456789-"), *item.objectives)
    }


def _faults(item: Item, objectives: dict[str, str]) -> Iterator[Finding]:
    options, is_number = item.options, item.kind == "number"
    right = sum(option.right for option in options)
    tested = [bool(option.holds) for option in options]
    unknown = [id for id in item.objectives if objectives and id not in objectives]
    for faulty, problem, fix in (
        (
            not re.fullmatch(r"[A-Za-z0-9][\w-]{0,79}", item.id, re.A),
            "its heading is not an id.",
            "Use letters, digits and dashes, as in `## vote-of-three`.",
        ),
        (not item.prompt, "it has no prompt.", "Write one above the options."),
        (
            re.search(rf"^({'|'.join(FIELDS)})\s*:", item.prompt, re.I | re.M),
            "a field stands in the prompt.",
            "Put it right under the id, with no blank line between the fields.",
        ),
        (
            "figure" in item.code and "](figure)" not in item.prompt,
            "its figure is never shown.",
            "Add `![what it shows](figure)` to the prompt.",
        ),
        (not item.objectives, "it names no objective.", "Add `objectives: ...` under its id."),
        (
            unknown,
            f"there is no objective {', '.join(unknown)}.",
            "Use one from assignments/objectives.toml.",
        ),
        (not right, "it has no right option.", "Mark one as `- [x]`."),
        (
            right > 1 and item.kind != "select-all",
            f"it has {right} right options.",
            "Keep one, or add `kind: select-all`.",
        ),
        (
            not (1 if is_number else 2) <= len(options) <= MAX_OPTIONS,
            f"it has {len(options)} options.",
            f"Give from 2 to {MAX_OPTIONS}, each as `- [ ] text`.",
        ),
        (
            len({option.text for option in options} - {""}) < len(options),
            "an option is empty or repeated.",
            "Give each its own text.",
        ),
        (
            not all(option.why for option in options),
            "an option has no explanation.",
            "Add a line `> why` under each.",
        ),
        (
            not is_number and any(ok != ("witness" in item.code) for ok in tested),
            "its witness is incomplete.",
            "Give a `python witness` block and a `holds:` line under every option, or neither.",
        ),
    ):
        if faulty:
            yield item.finding(problem, fix)
