"""The LMS files read back to the bank's questions and keys, under each LMS's import rules."""

import base64
import re
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

import nearmark
from nearmark.quizzes.instances import instances
from nearmark.quizzes.markup import Markup, delimited
from support.bank import write_bank
from support.unit import ROOT

MOODLE_FRACTIONS = {0, 100, 90, 83.33333, 80, 75, 70, 66.66667, 60, 50, 40, 33.33333, 30, 25, 20}
MOODLE_FRACTIONS |= {16.66667, 14.28571, 12.5, 11.11111, 10, 5}
CANVAS_TYPES = {
    "multiple_choice_question": "choice",
    "multiple_answers_question": "select-all",
    "numerical_question": "number",
}


@pytest.fixture(scope="module", params=["small", "bundled"])
def quiz(request, tmp_path_factory):
    small = write_bank(tmp_path_factory.mktemp("bank"))
    return nearmark.Quiz(course=small if request.param == "small" else ROOT)


def without_images(text):
    return re.sub(r"<img .*?/>|!\[.*?\]\(figure\)", "", text, flags=re.S)


def words(html):
    """Well-formed HTML with no script in it, as its text."""
    root = ElementTree.fromstring(f"<div>{html}</div>")
    assert not root.findall(".//script")
    return "".join(root.itertext()).split()


def same(html, instance, source, **how):
    return words(html) == words(Markup(instance, **how).html(without_images(source)))


def test_moodle_xml_reads_back(quiz, tmp_path):
    notes = quiz.write_moodle(tmp_path / "quiz.xml")
    questions = ElementTree.parse(tmp_path / "quiz.xml").findall("question[name]")
    for question, item in zip(questions, quiz.bank.items, strict=True):
        instance, answers = instances(item)[0], question.findall("answer")
        assert question.findtext("name/text") == item.id
        prompt = question.findtext("questiontext/text")
        assert same(prompt, instance, instance.prompt, formula=delimited)
        for name in re.findall(r'src="@@PLUGINFILE@@/(.*?)"', prompt):
            attached = question.findtext(f"questiontext/file[@name='{name}']")
            assert base64.b64decode(attached).startswith(b"\x89PNG")
        assert ("@@PLUGINFILE@@" in prompt) == ("figure" in item.code)
        assert (item.id in "".join(notes)) >= ("numbers" in item.code)

        fractions = [float(answer.get("fraction")) for answer in answers]
        assert [fraction > 0 for fraction in fractions] == [option.right for option in item.options]
        assert set(map(abs, fractions)) <= MOODLE_FRACTIONS
        assert round(sum(fraction for fraction in fractions if fraction > 0), 2) == 100
        assert question.get("type") == ("numerical" if item.kind == "number" else "multichoice")
        assert (question.findtext("single") == "true") == (item.kind == "choice")
        for answer, option in zip(answers, instance.options, strict=True):
            why = answer.findtext("feedback/text") or question.findtext("generalfeedback/text")
            assert same(why, instance, option.why, formula=delimited)
            if item.kind == "number":
                assert float(answer.findtext("text")) == float(option.text)
                assert float(answer.findtext("tolerance")) == item.tolerance
            else:
                assert same(answer.findtext("text"), instance, option.text, formula=delimited)


def read_xml(package, name):
    return ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", package.read(name), count=1))


def test_the_qti_package_reads_back(quiz, tmp_path):
    notes = quiz.write_qti(tmp_path / "quiz.zip")
    package = zipfile.ZipFile(tmp_path / "quiz.zip")
    manifest = read_xml(package, "imsmanifest.xml")
    listed = {file.get("href") for file in manifest.iter("file")}
    assert listed | {"imsmanifest.xml"} == set(package.namelist())
    questions = []
    for resource in manifest.findall(".//resource[@type='imsqti_xmlv1p2']"):
        needed = resource.find("dependency").get("identifierref")
        settings = manifest.find(f".//resource[@identifier='{needed}']/file").get("href")
        assert read_xml(package, settings).findtext("quiz_type") == "practice_quiz"
        questions += read_xml(package, resource.find("file").get("href")).iter("item")
    assert len({question.get("ident") for question in questions}) == len(questions)

    expected = [instance for item in quiz.bank.items for instance in instances(item)]
    for question, instance in zip(questions, expected, strict=True):
        item, prompt = instance.item, question.findtext("presentation/material/mattext")
        assert question.get("title") == item.id
        assert CANVAS_TYPES[question.findtext(".//fieldentry")] == item.kind
        assert same(prompt, instance, instance.prompt)
        images = {unquote(src) for src in re.findall(r'<img src="(.*?)"', prompt)}
        assert len(images) == ("figure" in item.code)
        assert images <= {f"$IMS-CC-FILEBASE$/{name}" for name in listed}
        (check_number if item.kind == "number" else check_options)(question, instance)
        if item.kind == "number" and len(item.options) > 1:
            assert item.id in notes[0]


def feedback(question, name):
    assert question.find(f".//displayfeedback[@linkrefid='{name}']") is not None
    return question.findtext(f"itemfeedback[@ident='{name}']//mattext")


def check_number(question, instance):
    [key] = [option for option in instance.options if option.right]
    [low], [high] = question.findall(".//vargte"), question.findall(".//varlte")
    tolerance = instance.item.tolerance
    assert float(low.text) == pytest.approx(float(key.text) - tolerance)
    assert float(high.text) == pytest.approx(float(key.text) + tolerance)
    assert same(feedback(question, "general_fb"), instance, key.why)


def check_options(question, instance):
    *others, scoring = question.findall(".//respcondition")
    assert {condition.get("continue") for condition in others} == {"Yes"}
    assert (scoring.get("continue"), scoring.findtext("setvar")) == ("No", "100")
    right = {e.text for path in ("*/varequal", "*/and/varequal") for e in scoring.findall(path)}
    wrong = {e.text for e in scoring.findall(".//not/varequal")}
    for label, option in zip(question.iter("response_label"), instance.options, strict=True):
        id = label.get("ident")
        assert same(label.findtext(".//mattext"), instance, option.text)
        assert same(feedback(question, f"{id}_fb"), instance, option.why)
        assert (id in right) == option.right
        assert (id in wrong) == (instance.item.kind == "select-all" and not option.right)
