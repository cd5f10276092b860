"""What the LMS exports share."""

import hashlib
import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element, indent, tostring

from nearmark.quizzes.bank import Bank
from nearmark.quizzes.item import Item
from nearmark.quizzes.markup import Image


def element(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    made = Element(tag, attributes)
    made.extend(part for part in content if isinstance(part, Element))
    text = "".join(part for part in content if isinstance(part, str))
    made.text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", text)  # XML cannot hold these.
    return made


def document(root: Element) -> bytes:
    indent(root)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True))


def file_name(image: Image) -> str:
    return f"figure-{hashlib.sha256(image.content).hexdigest()[:12]}.{image.type}"


def lost(bank: Bank, what: str, test: Callable[[Item], bool]) -> Iterator[str]:
    """A line on something that a format cannot carry, if any question has it."""
    if ids := [item.id for item in bank.items if test(item)]:
        yield f"{what} ({len(ids)}): {', '.join(ids)}"
