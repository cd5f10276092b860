"""The build refuses a faulty assignment, and says where the fault is and how to mend it."""

import pytest

import nearmark
from support.commands import run
from support.toy import NOTEBOOK, SOLUTIONS, write_course

REFERENCE = "return values.max() - values.min()"
SAME_AS_LARGEST = '@spread.mistake("Another hint.")\ndef top(values):\n    return max(values)\n'
HIDDEN = ("yield (rng.uniform(-9, -1, length),)", "yield (rng.uniform(1, 9, 1),)")
ANCHOR = 'width = Value("width", points=1)'

# What is changed, in the notebook or the solutions; the question at fault; and what is said.
AUDITED = {
    "reference breaks its rule": ({"[5.0, 0.0]": "[6.0, 0.0]"}, "point", "does not earn full"),
    "reference raises": ({REFERENCE: "return values.nope()"}, "spread", "AttributeError"),
    "untouched earns marks": ({"width = ...": "width = 23"}, "width", "untouched notebook earns"),
    "also_right is wrong": ({"np.ptp(values)": "np.std(values)"}, "spread", "answer with_numpy"),
    "mistake is right": ({"readings[-1] - readings[0]": "46 / 2"}, "width", "earns full marks"),
    "mistakes look alike": ({ANCHOR: SAME_AS_LARGEST + ANCHOR}, "spread", "not told its own hint"),
    "lookup table passes": (dict.fromkeys(HIDDEN, "yield ([2, 6],)"), "spread", "lookup table"),
    "reference leaks": ({"# Toy": f"# Toy\n`{REFERENCE}`"}, "spread", "holds reference code"),
    "key leaks": ({"Which is even?": "Say `even = 'b'`."}, "even", "holds the graded key"),
    "model answer leaks": ({"# Toy": "Only the two\nextremes count."}, "why", "the graded key"),
    "hidden input leaks": (
        {HIDDEN[1]: "yield ([101, 202, 303, 404, 505],)", "# Toy": "[101, 202, 303, 404, 505]"},
        "spread",
        "holds a hidden input",
    ),
    "fails unanswered": ({'print("only teaching")': "width + 1"}, "", "left unanswered, cell"),
}
MISWRITTEN = {
    "no reference": ({"@point.reference\n": ""}, "point", "no reference answer"),
    "no check": ({'grader.check("half")': ""}, "half", "never checked"),
    "no question": ({"why = Written(": "Written("}, "why", "do not define it"),
    "no stub": ({"point = ...": "pass"}, "point", "no stub"),
    "repeated id": ({'Value("half"': 'Value("width"'}, "width", "also used at"),
    "unknown option": ({'answer="B"': 'answer="F"'}, "even", "no option F"),
    "negative points": ({"points=3": "points=-3"}, "spread", "not a number of points"),
    "case is no tuple": ({HIDDEN[1]: "yield 3"}, "spread", "write one argument as `(x,)`"),
    "builds on code": ({"def halved(width)": "def halved(width, spread)"}, "half", "cost twice"),
    "misspelt field": ({"decimals=1": "decimal=1"}, "", "unexpected keyword argument 'decimal'"),
    "teaching defines": ({'print("only teaching")': "helper = 1"}, "", "defines `helper`"),
}


def edited_course(root, edits):
    texts = [NOTEBOOK, SOLUTIONS]
    for old, new in edits.items():
        assert any(old in text for text in texts)
        texts = [text.replace(old, new) for text in texts]
    return write_course(root, *texts)


@pytest.mark.parametrize("fault", AUDITED | MISWRITTEN)
def test_a_fault_is_refused_with_its_file_question_and_fix(tmp_path, fault):
    edits, question, said = (AUDITED | MISWRITTEN)[fault]
    with pytest.raises(nearmark.AuthorError) as refusal:
        nearmark.build("toy", tmp_path / "build", course=edited_course(tmp_path, edits))
    finding = next(f for f in refusal.value.findings if said in f.problem)
    assert finding.question == question
    assert str(finding.file).startswith(str(tmp_path))
    assert finding.fix
    assert not (tmp_path / "build").exists()


def test_the_command_prints_the_finding_and_no_traceback(tmp_path):
    course = edited_course(tmp_path, {'answer="B"': 'answer="F"'})
    said = run("build", cwd=course, status=1)
    assert "questions.py:" in said
    assert "question even: the notebook has no option F.\n  Fix: Use the notebook's" in said
    assert "Traceback" not in said
