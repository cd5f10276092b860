"""The `grader` of a student's notebook: Otter's own, with feedback that is easier to read."""

import html
import sys
from dataclasses import dataclass
from typing import Any

from otter import Notebook

from .otter_check import listener
from .verdict import Verdict, to_html

# Mid-tone colours and inherited text, to read on light and dark themes alike.
LOOKS = {
    "right": ("✓", "#2e9d57"),
    "recorded": ("•", "#3d85d8"),
    "awaiting marking": ("•", "#3d85d8"),
    "not answered": ("○", "#8a8f98"),
    "check failed": ("!", "#d08a12"),
}
FAILED = ("✗", "#e0524a")


class Grader(Notebook):  # type: ignore[misc]
    """Checks answers against the tests in the `tests` folder."""

    def check(self, question: str, global_env: dict[str, Any] | None = None) -> Any:
        """Run the public check of one question."""
        verdicts: list[Verdict] = []
        token = listener.set(verdicts.append)
        try:
            env = sys._getframe(1).f_globals if global_env is None else global_env
            result = super().check(question, env)
        finally:
            listener.reset(token)
        return CheckResult(verdicts[0]) if verdicts else result


@dataclass(repr=False)
class CheckResult:
    """A verdict, as Jupyter shows it."""

    verdict: Verdict

    def __repr__(self) -> str:
        return f"{LOOKS.get(self.verdict.status, FAILED)[0]} {self.verdict}"

    def _repr_html_(self) -> str:
        verdict = self.verdict
        mark, colour = LOOKS.get(verdict.status, FAILED)
        parts = [f'<div><b style="color:{colour}">{mark}</b> {to_html(verdict.message)}</div>']
        for label, text in verdict.example.rows() if verdict.example else []:
            parts.append(
                f'<div style="display:flex;margin-top:.3em"><span style="flex:0 0 6em">{label}'
                f'</span><pre style="margin:0;white-space:pre-wrap">{html.escape(text)}</pre></div>'
            )
        if verdict.hint:
            parts.append(f'<div style="margin-top:.5em"><b>Hint:</b> {to_html(verdict.hint)}</div>')
        style = f"border-left:4px solid {colour};background:{colour}14;padding:.5em .9em"
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(parts)}</div>'
