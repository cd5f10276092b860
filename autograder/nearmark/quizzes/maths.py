"""LaTeX as MathML, which browsers draw with no script, and as plain text."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

LAYOUTS = {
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
    return re.sub(r" (?=[),.])", "", " ".join(_spoken(_parse(latex, False)).split()))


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


def _spoken(element: Element, alone: bool = True) -> str:
    parts = [_spoken(child, len(element) == 1 and alone) for child in element]
    text = element.text or ""
    if element.tag == "msqrt":
        return f"√{_grouped(''.join(parts))} "
    if element.tag == "mroot":
        return f"{_grouped(parts[0])}^(1/{_grouped(parts[1])})"
    if element.tag == "mfrac":
        if element.get("linethickness") == "0":
            return " choose ".join(map(_grouped, parts))
        fraction = "/".join(map(_grouped, parts))
        return fraction if alone else f"({fraction})"
    if layout := LAYOUTS.get(element.tag):
        return layout.format(parts[0], *map(_grouped, parts[1:])) + " "
    if element.tag in ("mtable", "mtr"):
        return ("; " if element.tag == "mtable" else " ").join(parts)
    if element.tag == "mspace" or text == ",":
        return f"{text} "
    return f" {text} " if text in SPACED else text + "".join(parts)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"\w|[\d.]+", text) else f"({text.strip()})"
