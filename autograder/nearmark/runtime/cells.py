"""A notebook cell, and what can be told from its text without running it."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from warnings import catch_warnings, simplefilter

CELL_SECONDS = 30  # the time limit, unless the instructor sets another
TEACHING_TAG = "otter_ignore"
CHECK_CALL = re.compile(
    r"""^[ \t]*grader\.check\(\s*["']([\w.-]+)["']\s*\)[ \t;]*(?:#.*)?$""", re.M
)
# `- **A.** text`, with any indented lines that continue it
OPTION = re.compile(
    r"^(?P<marker>[-*] +\*\*(?P<letter>[A-Za-z])[.)]?\*\*)(?P<text>.*(?:\n[ \t]+\S.*)*)", re.M
)


@dataclass(frozen=True)
class Cell:
    """`teaching` marks a cell that only draws or explains, which graders do not run."""

    kind: str
    source: str
    id: str = ""
    teaching: bool = False
    tests: list[str] = field(default_factory=list)  # that its metadata has Otter run after it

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


@lru_cache(maxsize=512)
def parse(source: str) -> ast.Module:
    """A cell's syntax tree, line for line, without its magics. Empty if it is not Python."""
    for text in (source, re.sub(r"^([ \t]*)[%!].*", r"\1pass", source, flags=re.M)):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError), catch_warnings():
            simplefilter("ignore")
            return ast.parse(text)
    return ast.parse("")


def imports(source: str) -> set[str]:
    """The modules that some code imports."""
    names = set()
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.add(node.module)
    return names
