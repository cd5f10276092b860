"""The bank as a QTI 1.2 package for Canvas: a practice quiz for each topic."""

import hashlib
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element

from nearmark.archives import write_zip
from nearmark.quizzes.bank import Bank
from nearmark.quizzes.instances import instances
from nearmark.quizzes.item import Item
from nearmark.quizzes.lms.common import document, element, file_name, lost
from nearmark.quizzes.lms.qti_item import qti_item
from nearmark.quizzes.markup import Image, Markup

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
MANIFEST = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def write_qti(bank: Bank, path: Path, seed: int) -> list[str]:
    """Returns a line on each thing that the format cannot carry."""
    files: dict[str, bytes] = {}
    resources = element("resources")

    def add(name: str, content: bytes, id: str, type: str, *needs: Element) -> None:
        if name not in files:
            files[name] = content
            listed = element("file", href=name)
            resources.append(
                element("resource", listed, *needs, identifier=id, type=type, href=name)
            )

    def attach(image: Image) -> str:
        name = f"images/{file_name(image)}"
        add(name, image.content, _ident(name), "webcontent")
        return f"%24IMS-CC-FILEBASE%24/{name}"

    for file, group in groupby(bank.items, lambda item: item.file):
        items, id = list(group), _ident(file.name)
        section = element("section", ident="root_section")
        for item in items:
            versions = [
                qti_item(Markup(instance, image_url=attach), _ident(f"{item.id}/{number}"))
                for number, instance in enumerate(instances(item, seed))
            ]
            section.append(_one_of(item, versions) if len(versions) > 1 else versions[0])
        title = f"Self-checks: {items[0].topic}"
        quiz = element("questestinterop", element("assessment", section, ident=id, title=title))
        quiz.set("xmlns", QTI)
        needs = element("dependency", identifierref=f"{id}_meta")
        add(f"{id}/{id}.xml", document(quiz), id, "imsqti_xmlv1p2", needs)
        settings = document(_settings(id, title, len(items)))
        add(f"{id}/assessment_meta.xml", settings, f"{id}_meta", SETTINGS_TYPE)

    about = element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3"))
    manifest = element("manifest", about, element("organizations"), resources, xmlns=MANIFEST)
    manifest.set("identifier", _ident("".join(files)))
    write_zip(path, files | {"imsmanifest.xml": document(manifest)})
    general = "Canvas cannot explain one wrong number, so these explain all of theirs together"
    return [
        *lost(bank, general, lambda item: item.kind == "number" and len(item.options) > 1),
        "Objectives are left out: a Canvas question has no place for them.",
    ]


def _ident(name: str) -> str:
    """An XML name that stays the same from one export to the next."""
    return f"nearmark_{hashlib.sha256(name.encode()).hexdigest()[:24]}"


def _one_of(item: Item, versions: list[Element]) -> Element:
    """A question group, from which Canvas draws one version for each attempt."""
    worth = element("selection_extension", element("points_per_item", "1"))
    selection = element("selection", element("selection_number", "1"), worth)
    ordering = element("selection_ordering", selection)
    return element("section", ordering, *versions, ident=_ident(item.id), title=item.id)


def _settings(id: str, title: str, points: int) -> Element:
    settings = {
        "title": title,
        "quiz_type": "practice_quiz",
        "points_possible": str(points),
        "shuffle_answers": "true",
        "show_correct_answers": "true",
        "allowed_attempts": "-1",
        "scoring_policy": "keep_highest",
    }
    return element("quiz", *map(element, settings, settings.values()), identifier=id, xmlns=CANVAS)
