"""The bank as Moodle XML."""

import base64
from pathlib import Path
from xml.etree.ElementTree import Element

from nearmark.quizzes.bank import Bank
from nearmark.quizzes.instances import Instance, instances
from nearmark.quizzes.item import Option
from nearmark.quizzes.lms.common import document, element, file_name, lost
from nearmark.quizzes.markup import Image, Markup, delimited


def write_moodle(bank: Bank, path: Path, seed: int) -> list[str]:
    """Returns a line on each thing that the format cannot carry."""
    quiz, topic = element("quiz"), None
    for item in bank.items:
        if item.topic != topic:
            topic = item.topic
            name = f"$course$/top/Self-checks/{topic.replace('/', '//')}"
            quiz.append(element("question", element("category", _text(name)), type="category"))
        quiz.append(_question(instances(item, seed)[0]))
    path.write_bytes(document(quiz))
    fixed = "Questions that keep one set of numbers, which --seed changes"
    return list(lost(bank, fixed, lambda item: "numbers" in item.code))


def _question(instance: Instance) -> Element:
    item, is_number = instance.item, instance.item.kind == "number"
    question = element(
        "question",
        element("name", _text(item.id)),
        _rich("questiontext", instance, instance.prompt),
        element("defaultgrade", "1"),
        element("idnumber", item.id),
        type="numerical" if is_number else "multichoice",
    )
    if is_number:
        # Shown whatever the student typed, which may match no answer.
        [key] = [option for option in instance.options if option.right]
        question.append(_rich("generalfeedback", instance, key.why))
    else:
        question.append(element("single", str(item.kind == "choice").lower()))
        question.append(element("shuffleanswers", "true"))
    for index, option in enumerate(instance.options):
        if is_number:
            value, tolerance = repr(instance.values[index]), repr(item.tolerance)
            answer = element("answer", _text(value), element("tolerance", tolerance))
        else:
            answer = _rich("answer", instance, option.text)
        answer.set("fraction", _fraction(instance, option))
        answer.append(_rich("feedback", instance, "" if is_number and option.right else option.why))
        question.append(answer)
    question.append(element("tags", *(element("tag", _text(id)) for id in item.objectives)))
    return question


def _fraction(instance: Instance, option: Option) -> str:
    """As in graded questions, the right options share +100 and the wrong ones share -100.

    Moodle takes only listed percentages. They include 100/n, to five decimals, for n up to 10.
    """
    if instance.item.kind != "select-all":
        return "100" if option.right else "0"
    alike = sum(other.right == option.right for other in instance.options)
    return f"{round((100 if option.right else -100) / alike, 5):.7g}"


def _rich(tag: str, instance: Instance, source: str) -> Element:
    files = {}

    def attach(image: Image) -> str:
        name, content = file_name(image), base64.b64encode(image.content).decode()
        files[name] = element("file", content, name=name, path="/", encoding="base64")
        return f"@@PLUGINFILE@@/{name}"

    text = _text(Markup(instance, delimited, attach).html(source))
    return element(tag, text, *files.values(), format="html")


def _text(text: str) -> Element:
    return element("text", text)
