"""Self-check questions in the notebook, drawn by the same renderer as the quiz page."""

import html
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CARDS = "nearmark_checks/self_checks.json"
NEEDS_BROWSER = "Self-check: run this cell in Jupyter to answer it."


def renderer() -> str:
    """The script that defines `<nearmark-card>`."""
    style, script = (Path(__file__).with_name(f"card.{kind}") for kind in ("css", "js"))
    return (
        f"const CARD_STYLE = {json.dumps(style.read_text('utf-8'))};\n{script.read_text('utf-8')}"
    )


@dataclass(repr=False)
class SelfChecks:
    cards: list[dict[str, Any]]

    def __repr__(self) -> str:
        return NEEDS_BROWSER

    def _repr_html_(self) -> str:
        parts = [
            f'<div style="margin-top:.8em"><b>Self-check {number} of {len(self.cards)}</b> '
            f'(not graded)</div><nearmark-card data-card="{html.escape(json.dumps(card))}">'
            f"{NEEDS_BROWSER}</nearmark-card>"
            for number, card in enumerate(self.cards, 1)
        ]
        style = "border-left:4px solid #8a63d2;padding:.1em 1em .4em;font-size:14px"
        # Without this attribute, JupyterLab would take typing in a card for its own shortcuts.
        box = f'<div data-lm-suppress-shortcuts style="{style}">{"".join(parts)}</div>'
        return f"{box}<script>{{\n{renderer()}}}</script>"
