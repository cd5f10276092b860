"""One question in QTI 1.2, as Canvas reads it."""

import html
from xml.etree.ElementTree import Element

from nearmark.quizzes.lms.common import element
from nearmark.quizzes.markup import Markup

TYPES = {
    "choice": "multiple_choice_question",
    "select-all": "multiple_answers_question",
    "number": "numerical_question",
}
RESPONSE = "response1"

Parts = tuple[Element, list[Element], dict[str, str]]  # the response, conditions and feedback


def qti_item(markup: Markup, ident: str) -> Element:
    instance, item = markup.instance, markup.instance.item
    response, conditions, feedback = _number(markup) if item.kind == "number" else _options(markup)
    fields = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in (("question_type", TYPES[item.kind]), ("points_possible", "1"))
    )
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *fields)),
        element("presentation", _material(markup.html(instance.prompt)), response),
        element("resprocessing", element("outcomes", score), *conditions),
        *(
            element("itemfeedback", element("flow_mat", _material(text)), ident=name)
            for name, text in feedback.items()
        ),
        ident=ident,
        title=item.id,
    )


def _options(markup: Markup) -> Parts:
    options = {f"a{n}": option for n, option in enumerate(markup.instance.options, 1)}
    several = markup.instance.item.kind == "select-all"
    labels = (
        element("response_label", _material(markup.html(option.text)), ident=id)
        for id, option in options.items()
    )
    response = element("response_lid", element("render_choice", *labels), ident=RESPONSE)
    response.set("rcardinality", "Multiple" if several else "Single")

    tests = [
        _test("varequal", id) if option.right else element("not", _test("varequal", id))
        for id, option in options.items()
        if option.right or several
    ]
    conditions = [_condition("Yes", _test("varequal", id), _show(f"{id}_fb")) for id in options]
    conditions.append(_condition("No", element("and", *tests) if several else tests[0], _full()))
    return response, conditions, {f"{id}_fb": markup.html(o.why) for id, o in options.items()}


def _number(markup: Markup) -> Parts:
    """Canvas takes every range for a right one, so wrong values get none."""
    instance, tolerance = markup.instance, markup.instance.item.tolerance
    [(value, key)] = [p for p in zip(instance.values, instance.options, strict=True) if p[1].right]
    low, exact, high = (f"{value + side * tolerance:.12g}" for side in (-1, 0, 1))
    within = element("and", _test("vargte", low), _test("varlte", high))
    conditions = [
        _condition("Yes", element("other"), _show("general_fb")),
        _condition("No", element("or", _test("varequal", exact), within), _full()),
    ]
    feedback = {"general_fb": markup.html(key.why)}
    if slips := [option for option in instance.options if not option.right]:
        conditions.append(_condition("Yes", element("other"), _show("general_incorrect_fb")))
        feedback["general_incorrect_fb"] = "".join(
            f"<p><b>If you got {html.escape(slip.text)}:</b></p>{markup.html(slip.why)}"
            for slip in slips
        )
    blank = element("render_fib", element("response_label", ident="answer1"), fibtype="Decimal")
    return (
        element("response_str", blank, ident=RESPONSE, rcardinality="Single"),
        conditions,
        feedback,
    )


def _material(text: str) -> Element:
    return element("material", element("mattext", text, texttype="text/html"))


def _test(tag: str, value: str) -> Element:
    return element(tag, value, respident=RESPONSE)


def _condition(go_on: str, test: Element, effect: Element) -> Element:
    return element("respcondition", element("conditionvar", test), effect, **{"continue": go_on})


def _show(feedback: str) -> Element:
    return element("displayfeedback", feedbacktype="Response", linkrefid=feedback)


def _full() -> Element:
    return element("setvar", "100", action="Set", varname="SCORE")
