"""A notebook cell, and what can be told from its text without running it."""

import re
from dataclasses import dataclass

TEACHING_TAG = "otter_ignore"
CHECK_CALL = re.compile(r"""^[ \t]*grader\.check\(\s*["'](\w+)["']\s*\)[ \t;]*(?:#.*)?$""", re.M)


@dataclass(frozen=True)
class Cell:
    """`teaching` marks a cell that only draws or explains, which graders do not run."""

    kind: str
    source: str
    id: str = ""
    teaching: bool = False

    @property
    def is_code(self) -> bool:
        return self.kind == "code"

    @property
    def checks(self) -> list[str]:
        """The questions that this cell checks."""
        return CHECK_CALL.findall(self.source) if self.is_code else []

    @property
    def does_work(self) -> bool:
        """Whether there is code here besides checks."""
        return self.is_code and bool(CHECK_CALL.sub("", self.source).strip())

    def answers(self, name: str) -> bool:
        """Whether the text defines `name`, or assigns it something other than `...`."""
        pattern = rf"^[ \t]*(def[ \t]+{name}\b|{name}[ \t]*(:[^=\n]+)?=(?!=|[ \t]*\.\.\.))"
        return name in self.source and bool(re.search(pattern, self.source, re.M))
