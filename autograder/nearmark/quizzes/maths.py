"""LaTeX as MathML, which browsers draw with no script, and as plain text."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

LAYOUTS = {
    "mfrac": "{}/{}",
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "munder": "{}_{}",
    "munderover": "{}_{}^{}",
}
SPACED = set("=≈≠<>≤≥+·×→∈")  # noqa: RUF001
ACTIVE_ATTRIBUTES = ("href", "style", "class")


class MathsError(ValueError):
    """A formula cannot be drawn."""


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool = False) -> str:
    math = _parse(latex, display)
    math.set("aria-label", plain(latex))
    return tostring(math, encoding="unicode")


def plain(latex: str) -> str:
    return " ".join(_spoken(_parse(latex, False)).split())


def _parse(latex: str, display: bool) -> Element:
    try:
        math: Element = convert_to_element(latex, display="block" if display else "inline")
    except Exception as error:  # The converter has no common base class for its errors.
        raise MathsError(f"the formula ${latex}$ cannot be read") from error
    for element in math.iter():
        # The converter leaves character references in its text. `tostring` escapes it afresh.
        element.text = html.unescape(element.text or "")
        if element.tag == "mi" and re.match(r"\\[A-Za-z]", element.text):
            raise MathsError(f"the formula ${latex}$ has the unknown command {element.text}")
        for name in ACTIVE_ATTRIBUTES:
            element.attrib.pop(name, None)
    return math


def _spoken(element: Element) -> str:
    parts, text = [_spoken(child) for child in element], element.text or ""
    if element.tag == "msqrt":
        return f"√{_grouped(''.join(parts))}"
    if layout := LAYOUTS.get(element.tag):
        first = _grouped(parts[0]) if element.tag == "mfrac" else parts[0]
        return layout.format(first, *map(_grouped, parts[1:]))
    if element.tag in ("mtable", "mtr"):
        return ("; " if element.tag == "mtable" else " ").join(parts)
    if element.tag == "mspace" or text == ",":
        return f"{text} "
    return f" {text} " if text in SPACED else text + "".join(parts)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+", text) else f"({text.strip()})"
