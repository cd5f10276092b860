"""Checks and reviews as a student sees them: HTML in Jupyter, and plain text elsewhere."""

import html
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..verdict import Verdict, to_html

METADATA_KEY = "nearmark"

# Mid-tone colours and inherited text, to read on light and dark themes alike.
RED, AMBER, GREEN, BLUE, GREY = "#e0524a", "#d08a12", "#2e9d57", "#3d85d8", "#8a8f98"
FAILING = ("✗", RED, "Failing their checks")
BLANK = ("○", GREY, "Not answered")
# In the order in which a review lists them.
LOOKS = {
    "wrong": FAILING,
    "partly right": FAILING,
    "check failed": ("!", AMBER, "Could not be checked"),
    "not answered": BLANK,
    "right": ("✓", GREEN, "Passing their checks; hidden tests will try more"),
    "recorded": ("•", BLUE, "Answered; only grading can tell if they are right"),
    "awaiting marking": ("✎", BLUE, "Written, for a person to mark"),
}


@dataclass(frozen=True)
class Standing:
    """How one question stood at a check. `digest` stands for what the answer gave."""

    question: str
    status: str
    message: str
    digest: str


@dataclass(repr=False)
class CheckResult:
    """The result of `grader.check`."""

    verdict: Verdict
    standing: Standing

    def __repr__(self) -> str:
        return f"{LOOKS[self.verdict.status][0]} {self.verdict}"

    def _repr_html_(self) -> str:
        verdict = self.verdict
        mark, colour, _ = LOOKS[verdict.status]
        parts = [f'<div><b style="color:{colour}">{mark}</b> {to_html(verdict.message)}</div>']
        for label, text in verdict.example.rows() if verdict.example else []:
            parts.append(
                f'<div style="display:flex;margin-top:.3em"><span style="flex:0 0 6em">{label}'
                f'</span><pre style="margin:0;white-space:pre-wrap">{html.escape(text)}</pre></div>'
            )
        if verdict.hint:
            parts.append(f'<div style="margin-top:.5em"><b>Hint:</b> {to_html(verdict.hint)}</div>')
        return _box(colour, parts)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        # Saved with the notebook, so that a later run from the top can be compared with this one.
        return {"text/html": self._repr_html_()}, {METADATA_KEY: vars(self.standing)}


@dataclass(repr=False)
class Review:
    """Where a student stands on the whole assignment."""

    lead: str
    standings: list[Standing] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    zip: Path | None = None

    @property
    def is_clean(self) -> bool:
        looks = {LOOKS[standing.status] for standing in self.standings}
        return not self.warnings and not looks & {FAILING, BLANK}

    def __repr__(self) -> str:
        blocks = [self.lead, *(f"! {warning}" for warning in self.warnings)]
        blocks += [f"{mark} {title}\n" + "\n".join(rows) for mark, _, title, rows in self._groups()]
        if self.zip:
            blocks.append(f"Hand in this file: {self.zip}{self._caveat}")
        return "\n\n".join(blocks)

    def _repr_html_(self) -> str:
        boxes = [_box(AMBER, [f"<b>Warning:</b> {to_html(text)}"]) for text in self.warnings]
        for mark, colour, title, rows in self._groups():
            heading = f'<b><span style="color:{colour}">{mark}</span> {title}</b>'
            lines = (f'<div style="line-height:1.7">{to_html(row.strip())}</div>' for row in rows)
            boxes.append(_box(colour, [heading, *lines]))
        if self.zip:
            link = f'<a href="{quote(self.zip.name)}" download>{html.escape(self.zip.name)}</a>'
            colour = GREEN if self.is_clean else AMBER
            boxes.append(_box(colour, [f"<b>Hand in this file:</b> {link}{self._caveat}"]))
        return f'<p style="margin:.3em 0">{to_html(self.lead)}</p>{"".join(boxes)}'

    @property
    def _caveat(self) -> str:
        return "" if self.is_clean else " (or mend what is listed above, save, and make a new one)"

    def _groups(self) -> Iterable[tuple[str, str, str, list[str]]]:
        for look in dict.fromkeys(LOOKS.values()):
            if members := [s for s in self.standings if LOOKS[s.status] == look]:
                names = [", ".join(f"`{standing.question}`" for standing in members)]
                rows = [standing.message for standing in members] if look == FAILING else names
                mark, colour, title = look
                yield mark, colour, f"{title} ({len(members)})", [f"  {row}" for row in rows]


def _box(colour: str, parts: Iterable[str]) -> str:
    style = f"border-left:4px solid {colour};background:{colour}14;padding:.5em .9em;margin:.3em 0"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(parts)}</div>'
