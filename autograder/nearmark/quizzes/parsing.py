"""Read one file of the bank. The format is in docs/self-checks.md."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from nearmark.errors import AuthorError, Finding
from nearmark.quizzes.item import KINDS, Item, Option

FORMAT = 1
MAX_FILE_MB = 20
FIELDS = ("objectives", "kind", "tolerance")
ROLES = ("setup", "numbers", "figure", "witness")

FENCE = re.compile(r"(?P<ticks>`{3,}|~{3,})[^`]*")
HEADING = re.compile(r"##(?!#)\s*(.*)")
FIELD = re.compile(r"(?P<name>[A-Za-z]+)\s*:\s*(?P<value>.*)")
OPTION = re.compile(r" {0,3}[-*+]\s*\[\s*(?P<mark>\S?)\s*\](?!\()\s*(?P<text>.*)")
HOLDS = re.compile(r"holds\s*:\s*(.*)", re.I)

Lines = list[str]  # where a fenced block counts as one line


def read_items(path: Path) -> list[Item]:
    head: Lines = []
    sections: list[tuple[int, str, Lines]] = []
    for number, line in _lines(path):
        if heading := HEADING.fullmatch(line):
            sections.append((number, heading[1], []))
        else:
            (sections[-1][2] if sections else head).append(line)

    titles = [line[1:].strip() for line in head if line.startswith("#")]
    whole = Item("", path, 1, titles[0] if titles else path.stem)
    for line in _without_code(whole, head):
        if OPTION.match(line):
            raise whole.error("an option stands before any question.", "Begin it with `## its-id`.")
        if (stated := re.fullmatch(r"format\s*:\s*(\d+)", line, re.I)) and int(stated[1]) > FORMAT:
            raise whole.error("it was written for a newer Nearmark.", "Upgrade Nearmark.")

    items = []
    for number, id, lines in sections:
        items.append(item := Item(id, path, number, whole.topic))
        _read_options(item, _read_prompt(item, _read_fields(item, _without_code(item, lines))))
        item.code = whole.code | item.code
    return items


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    def refuse(where: object, problem: str, fix: str) -> AuthorError:
        return AuthorError(Finding(str(where), "", problem, fix))

    if path.stat().st_size > MAX_FILE_MB * 2**20:
        raise refuse(path, f"it is larger than {MAX_FILE_MB} MB.", "Split it.")
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise refuse(path, "it is not UTF-8 text.", "Save it as UTF-8.") from error
    lines = enumerate((line.rstrip() for line in text.split("\n")), 1)
    for number, line in lines:
        block = [line]
        if fence := FENCE.fullmatch(line):
            for _, inner in lines:
                block.append(inner)
                if inner.strip() == fence["ticks"]:
                    break
            else:
                fix = f"End it with a line of {fence['ticks']}."
                raise refuse(f"{path}:{number}", "a code block is never closed.", fix)
        yield number, "\n".join(block)


def _without_code(item: Item, lines: Lines) -> Lines:
    """Move the blocks that are run, and not shown, into `item.code`."""
    shown = []
    for line in lines:
        opening, *body = line.split("\n")
        match opening.strip("`~").lower().split() if body else None:
            case ["python", role] | [role] if role in ROLES and role not in item.code:
                item.code[role] = "\n".join(body[:-1])
            case ["python", role]:
                fix = f"Have at most one of each: {', '.join(ROLES)}."
                raise item.error(f"the `python {role}` block is unknown or repeated.", fix)
            case _:
                shown.append(line)
    return shown


def _read_fields(item: Item, lines: Lines) -> Lines:
    """Fields stand right under the heading, up to the first blank line."""
    while lines and not lines[0]:
        lines = lines[1:]
    while lines and (field := FIELD.fullmatch(lines[0].strip())):
        name, value, lines = field["name"].lower(), field["value"], lines[1:]
        if name in ("objective", "objectives"):
            item.objectives += re.findall(r"[^\s,;]+", value)
        elif name == "kind":
            item.kind = value.lower().replace(" ", "-")
            if item.kind not in KINDS:
                raise item.error(f"there is no kind {value!r}.", f"Use {', '.join(KINDS)}.")
        elif name == "tolerance":
            item.tolerance = _tolerance(item, value)
        else:
            fix = f"Use {', '.join(FIELDS)}. Leave a blank line between them and the prompt."
            raise item.error(f"there is no field {field['name']!r}.", fix)
    return lines


def _tolerance(item: Item, text: str) -> float:
    try:
        if 0 <= (tolerance := float(text)) < math.inf:
            return tolerance
    except ValueError:
        pass
    raise item.error(f"{text!r} is not a tolerance.", "Give a number such as 0.01.")


def _read_prompt(item: Item, lines: Lines) -> Lines:
    end = next((n for n, line in enumerate(lines) if OPTION.fullmatch(line)), len(lines))
    item.prompt = "\n".join(lines[:end]).strip()
    return lines[end:]


def _read_options(item: Item, lines: Lines) -> None:
    for line in lines:
        text = line.strip()
        if start := OPTION.fullmatch(line):
            if start["mark"] not in ("", "x", "X"):
                raise item.error(f"an option is marked [{start['mark']}].", "Use [x] or [ ].")
            item.options.append(Option(bool(start["mark"]), start["text"]))
            continue
        option = item.options[-1]
        if holds := HOLDS.fullmatch(text):
            option.holds = holds[1]
        elif text.startswith(">"):
            option.why = f"{option.why}\n{text[1:].removeprefix(' ')}".lstrip()
        elif text and line[0].isspace() and not option.why:
            option.text += "\n" + line.expandtabs(2).removeprefix("  ")
        elif text:
            fix = "Under an option, begin each line with `>` or `holds:`."
            raise item.error(f"the line {text[:50]!r} belongs to nothing.", fix)
