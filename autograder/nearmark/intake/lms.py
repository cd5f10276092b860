"""Recognise the downloads of Canvas, Moodle and Gradescope, and say whose each entry is."""

import math
import re
import statistics
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import yaml

from nearmark.errors import NearmarkError
from nearmark.intake.files import File, UnreadableError

GRADESCOPE_INDEX = "submission_metadata.yml"
MOODLE = re.compile(r"(?P<name>[^_]+)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)")
CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{5})_(?:\d+_|text|link)")
CANVAS_TEXT = re.compile(r"(?P<name>[^\s.]+?)_(?P<late>LATE_)?(?P<id>\d+)_(?:text|link)\.html")
# A name and a file name may each hold numbers too, so every reading is tried.
CANVAS_IDS = re.compile(r"(?=_(?P<late>LATE_)?(?P<id>[1-9]\d*)_(?P<attachment>[1-9]\d{2,})_.)")


@dataclass(frozen=True)
class Identity:
    """Who handed work in, as an LMS knows them. Without an LMS there is only a name."""

    name: str
    lms: str = ""
    id: str = ""
    late: bool = False

    @property
    def label(self) -> str:
        return f"{self.name}_{self.id}" if self.id else self.name


Owners = dict[str, list[Identity]]  # by the name of a file or folder; a team has several


def owners(entries: dict[str, list[File]]) -> Owners:
    """Empty unless the entries of this folder are an LMS's download."""
    if GRADESCOPE_INDEX in entries:
        return _gradescope(entries[GRADESCOPE_INDEX][0])
    return _moodle(entries) or _canvas(entries)


def own_name(file: File) -> str:
    """What the student called a file, before Canvas or Moodle added to its name."""
    name = re.sub(r"^.*(_\d+_\d{3,}_|_assignsubmission_file_)", "", file.parts[-1])
    return name if name == file.parts[-1] else re.sub(r"-\d+(?=\.py$)", "", name)


def _moodle(names: Collection[str]) -> Owners:
    found = {name: MOODLE.match(name) for name in names}
    return {name: [Identity(m["name"], "moodle", m["id"] or "")] for name, m in found.items() if m}


def _canvas(names: Collection[str]) -> Owners:
    found: Owners = {}
    readings: dict[str, list[re.Match[str]]] = {}
    for name in names:
        if match := CANVAS_ANONYMOUS.match(name) or CANVAS_TEXT.fullmatch(name):
            person = match.groupdict().get("name", "anon")
            found[name] = [Identity(person, "canvas", match["id"], bool(match["late"]))]
        elif possible := [
            m for m in CANVAS_IDS.finditer(name) if _is_canvas_name(name[: m.start()])
        ]:
            readings[name] = possible

    clear = [possible[0] for possible in readings.values() if len(possible) == 1]
    best = {name: _likeliest(possible, clear) for name, possible in readings.items()}
    for name, match in best.items():
        found[name] = [Identity(name[: match.start()], "canvas", match["id"], bool(match["late"]))]
    return found if 2 * len(found) > len(names) and not _only_looks_alike(found, best) else {}


def _only_looks_alike(found: Owners, readings: dict[str, re.Match[str]]) -> bool:
    """To mistake another naming scheme, as in hw_1_20231001_a.ipynb, would merge students."""
    if len({match["attachment"] for match in readings.values()}) < len(readings):
        return True
    people = [who for [who] in found.values()]
    ids = [who.id for name, [who] in found.items() if name.endswith((".ipynb", ".zip", ".py"))]
    one_name = len({who.name for who in people}) == 1 and not any(who.late for who in people)
    return one_name and len(set(ids)) < len(ids)


def _is_canvas_name(text: str) -> bool:
    return not re.search(r"[\s.]", text) and text == text.lower()


def _likeliest(readings: list[re.Match[str]], clear: list[re.Match[str]]) -> re.Match[str]:
    """One assignment's files were uploaded at about one time, so their numbers are close."""
    if len(readings) == 1 or readings[0]["late"]:
        return readings[0]
    if not clear:
        return max(readings, key=lambda match: min(len(match["id"]), 3))
    usual = statistics.median(int(match["attachment"]) for match in clear)
    return min(readings, key=lambda match: abs(math.log(int(match["attachment"]) / usual)))


def _gradescope(index: File) -> Owners:
    try:
        # The base loader keeps '007' as text, and builds no objects from Ruby's tags.
        loader: Any = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
        submissions = yaml.load(index.read(), loader)
        found = {
            folder: [
                Identity(who[":name"], "gradescope", who.get(":sid") or who.get(":email", ""))
                for who in submission[":submitters"]
            ]
            for folder, submission in submissions.items()
        }
    except (UnreadableError, yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        problem = f"{index.path} does not say who submitted what. Export it from Gradescope again."
        raise NearmarkError(problem) from error
    return {GRADESCOPE_INDEX: [], **{folder: team for folder, team in found.items() if team}}
