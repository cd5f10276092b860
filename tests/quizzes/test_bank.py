"""Reading a bank as instructors type it, and taking it in a terminal."""

import re
from dataclasses import replace

import pytest

import nearmark
from nearmark.quizzes.cards import card
from nearmark.quizzes.maths import plain
from support.bank import BANK, write_bank
from support.commands import run

FAULTS = {
    "no right option": ("- [x] Yes", "- [ ] Yes", "pick", "no right option"),
    "two right options": ("- [ ] No", "- [x] No", "pick", "2 right options"),
    "repeated id": ("## tick", "## PICK", "PICK", "also used at"),
    "misspelt field": ("tolerance:", "tolerence:", "halve", "no field 'tolerence'"),
    "field below a blank": ("\ntolerance:", "\n\ntolerance:", "halve", "stands in the prompt"),
    "misspelt kind": ("kind: number", "kind: numeric", "halve", "no kind 'numeric'"),
    "unknown objective": ("O1, O2", "O1, O9", "tick", "no objective O9"),
    "no explanation": ("  > Look again.\n", "", "pick", "no explanation"),
    "stray line": ("  > Look again.", "> Look\nagain.", "pick", "belongs to nothing"),
    "misspelt block": ("python figure", "python figur", "tick", "`python figur` block"),
    "half a witness": ("  holds: is_even(3)\n", "", "tick", "witness is incomplete"),
    "empty witness": ("is_even(3)", "False", "tick", "tests nothing"),
    "wrong key": ("- [ ] three", "- [x] three", "tick", "the witness finds it wrong"),
    "wrong number": ("{{ n / 2 }}", "{{ n // 2 }}", "halve", "the witness finds it wrong"),
    "not a number": ("{{ n * 2 }}", "twice {{ n }}", "halve", "not a number"),
    "same values": ("{{ n * 2 }}", "{{ n * 0.5 }}", "halve", "cannot be told apart"),
    "broken code": ("{{ n * 2 }}", "{{ m }}", "halve", "NameError"),
    "no alt text": ("Two dots on a rising line", "", "tick", "no alt text"),
    "missing image": ("Look again.", "![A plot](plot.png)", "pick", "no image 'plot.png'"),
    "figure not shown": ("![Two dots on a rising line](figure)", "", "tick", "never shown"),
    "bad formula": (r"\sqrt{a}", r"\sqroot{a}", "pick", r"unknown command \sqroot"),
}
HABITS = {
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "capitals": lambda text: re.sub(r"objectives:|kind: .*|\[x\]", lambda m: m[0].upper(), text),
    "other bullets": lambda text: text.replace("- [ ]", "*[]").replace("- [x]", "+ [x]"),
    "loose spacing": lambda text: text.replace("\n- [", "  \n\n- [").replace("\n  >", "\n\t>"),
    "small objectives": lambda text: text.replace("O1, O2", "o1; o2"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_with_its_file_and_question(tmp_path, fault):
    old, new, question, said = FAULTS[fault]
    assert old in BANK

    def use():
        quiz = nearmark.Quiz(course=write_bank(tmp_path, BANK.replace(old, new)))
        quiz.write_html(tmp_path / "quiz.html")
        quiz.verify()

    with pytest.raises(nearmark.AuthorError) as refusal:
        use()
    [finding] = refusal.value.findings
    assert re.search(r"sums\.md:\d+$", finding.file)
    assert finding.question == question
    assert said in finding.problem


@pytest.mark.parametrize("habit", HABITS)
def test_ways_of_typing_give_the_same_bank(tmp_path, habit):
    def read(text):
        items = nearmark.Quiz(course=write_bank(tmp_path, text)).bank.items
        return [replace(item, line=0) for item in items]

    assert read(HABITS[habit](BANK)) == read(BANK)


def test_the_terminal_quiz_explains_and_offers_a_retry(tmp_path):
    said = run("quiz", "halve", cwd=write_bank(tmp_path), input="what?\nn\n0\ny\n1/2\nn\n")
    assert said.count("What is half of") == 3
    assert said.count("Not quite. The answer is") == 2
    assert "between two." in said
    assert "0 of 1  O2 Divide" in said


def test_the_terminal_quiz_takes_right_answers_and_keeps_text_as_text(tmp_path):
    arguments = ("quiz", "O1", "--seed", 1)
    shown = run(*arguments, cwd=write_bank(tmp_path), input="s\ns\n")
    assert "<script>window.hacked = 1</script> √a ≤" in shown
    assert "[Figure: Two dots on a rising line]" in shown
    keys = [re.findall(r"([A-D])\. (?:Yes|two|four|six)", part) for part in shown.split("Question")]
    typed = "".join(f"{', '.join(key).lower()}\n" for key in keys[1:])
    assert "2 of 2 right" in run(*arguments, cwd=tmp_path, input=typed)


def test_an_unknown_topic_is_refused(tmp_path):
    assert "The topics are: sums." in run("quiz", "svn", cwd=write_bank(tmp_path), status=1)


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\sqrt[3]{8}", "8^(1/3)"),
        (r"\binom{5}{2}", "(5 choose 2)"),
        (r"\log_2 8", "log_2 8"),
        (r"\frac{1}{2x}", "1/(2x)"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"\sqrt{a^2 + b^2}", "√(a^2 + b^2)"),
    ],
)
def test_a_formula_means_the_same_as_plain_text(latex, text):
    assert plain(latex) == text


def only_card(root, question):
    [item] = nearmark.Quiz(course=write_bank(root, f"## q\nobjectives: O1\n{question}")).bank.items
    return card(item)["versions"]


def test_options_appear_as_they_were_typed(tmp_path):
    code = "Run:\n  ```\n  if a:\n      b\n  ```"
    options = "".join(f"- [ ] {text}\n  > No.\n" for text in ("1.", "> 5", "- 2", "*it*", code))
    [version] = only_card(tmp_path, f"\nWhich?\n\n- [x] 0.5\n  > Yes.\n{options}")
    shown = [option["answer"] for option in version["options"]]
    assert shown[:5] == ["0.5", "1.", "&gt; 5", "- 2", "<em>it</em>"]
    assert "if a:\n    b" in shown[5]


@pytest.mark.parametrize("key", [2.0**35, 2.0**-40, 1 / 3])
def test_a_computed_key_keeps_its_precision(tmp_path, key):
    question = (
        f"kind: number\n\nWhat?\n\n- [x] {{{{ x }}}}\n  > So.\n```python numbers\nx = {key}\n```"
    )
    [[option]] = [version["options"] for version in only_card(tmp_path, question)]
    assert abs(option["answer"] - key) <= option["reach"] < min(key / 1e6, 0.5)
