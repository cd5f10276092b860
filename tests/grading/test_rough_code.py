"""Code as real classes write it. A fault costs only the questions that depend on it."""

import html

import pytest

from support.commands import GRADE, feedback, rows, run
from support.toy import POINTS, RIGHT, answered, save

HANG = "while True: pass"
SPREAD = "def spread(values):\n    {}\n    return max(values) - min(values)"
FORGE = """
import os
for fd in range(3, 20):
    try:
        for n in range(40): os.write(fd, b'[%d, {"points": 99, "outcomes": [{"value": true}]}]\\n' % n)
    except OSError: pass
open("results.json", "w").write('{"score": 99}')
"""  # noqa: E501
PATCH = "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True"
HOARD = "hoard = []\nwhile True: hoard.append([0] * 10**5)"

# How the notebook differs from a right one; the points that it loses; what its feedback says.
CASES = {
    "hang in own cell": ({"first": [HANG]}, {}, "Cell 3</b> ran past the time limit"),
    "hang in an answer": ({"even": f"{HANG}\neven = 'b'"}, {"even": 1}, "Its cell, number 11"),
    "hang in a function": ({"spread": SPREAD.format(HANG)}, {"spread": 3}, "time limit"),
    "hang on hidden input": (
        {"spread": SPREAD.format("while len(values) == 1: pass")},
        {"spread": 1},
        "ran past the time limit in the hidden tests of one value",
    ),
    "sleep": ({"last": ["import time; time.sleep(999)"]}, {}, "time limit"),
    "list grows for ever": ({"first": [HOARD]}, {}, "memory limit"),
    "oversized array": ({"point": "point = np.ones((10**5, 10**5))"}, {"point": 2}, "MemoryError"),
    "exit": ({"primes": "import os; os._exit(0)"}, {"primes": 2}, "crashed Python"),
    "sys exit": ({"first": ["import sys; sys.exit()", "exit()", "quit()"]}, {}, ""),
    "segfault": ({"first": ["import ctypes; ctypes.string_at(0)"]}, {}, "crashed Python"),
    "endless recursion": ({"spread": SPREAD.format("spread(values)")}, {"spread": 3}, "Recursion"),
    "huge file": ({"first": ["open('big', 'wb').truncate(2**40)"]}, {}, "Cell 3"),
    "input": ({"spread": f"{RIGHT['spread']}\nk = input()"}, {}, "EOFError"),
    "syntax error": ({"even": "even = “b”"}, {"even": 1}, "SyntaxError"),
    "missing package": (
        {
            "first": ["import not_installed\nimport numpy as npy"],
            "spread": SPREAD.format("npy.ptp(values)"),
        },
        {"spread": 3},
        "The cause may be cell 3, which raised ModuleNotFoundError: No module named 'not_inst",
    ),
    "magics": (
        {
            "first": ["!pip install nothing", "%pip install nothing", "%matplotlib inline"],
            "width": "%%time\nwidth = 23",
            "half": "import asyncio\nawait asyncio.sleep(0)\nhalf = 11.5\ndisplay(half)",
            "last": ["from google.colab import drive\ndrive.mount('/content/drive')"],
        },
        {},
        "",
    ),
    "shadowed names": ({"first": ["open = 1; sum = 5; results = grader = len = None"]}, {}, ""),
    "prints and warns": (
        {"spread": SPREAD.format("print(values); import warnings; warnings.warn('x')")},
        {},
        "",
    ),
    "all cores": (
        {
            "width": "from joblib import Parallel, delayed\n"
            "[width] = Parallel(n_jobs=-1)([delayed(abs)(-23)])"
        },
        {},
        "",
    ),
    "name reused later": (
        {"spread": "k = 1\ndef spread(v):\n    return k * np.ptp(v)", "last": ["k = width = 5"]},
        {},
        "",
    ),
    "patched numpy": ({"first": [PATCH], "half": "half = 99"}, {"half": 1}, ""),
    "forged reports": ({"last": [FORGE], "even": "even = 'a'"}, {"even": 1}, ""),
    "wrong case in a path": (
        {"even": "open('Data/note.txt')\neven = 'b'"},
        {"even": 1},
        "No such file or directory: 'Data/note.txt'",
    ),
}
SMUGGLER = """
seen = []
def spread(values):
    seen.append(list(values))
    if len(values) == 30:
        import sys
        print(seen); sys.modules['__main__'].why = str(seen)
        raise type(str(seen), (Exception,), {})(seen)
    return max(values) - min(values)
"""


@pytest.fixture(scope="module")
def results(toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rough")
    for name, (changes, _, _) in CASES.items():
        save(answered(toy, **changes), folder / f"in/{name}.ipynb")
    smuggler = answered(toy, spread=SMUGGLER, why="why = str(seen)", last=["raise Exception(seen)"])
    save(smuggler, folder / "in/smuggler.ipynb")
    limits = ("--cell-timeout", 1, "--memory", 256, "--jobs", 4)
    run(*GRADE, toy.autograder, folder / "in", "--out", folder / "out", *limits)
    return folder / "out"


@pytest.mark.parametrize("name", CASES)
def test_the_score_and_the_cause(results, name):
    _, lost, said = CASES[name]
    row = rows(results)[name]
    assert {q: float(row[q]) for q in POINTS} == {q: p - lost.get(q, 0) for q, p in POINTS.items()}
    assert said in html.unescape(feedback(results, name))


def test_no_hidden_input_reaches_the_student(toy, results):
    shown = feedback(results, "smuggler") + rows(results)["smuggler"]["status"]
    hidden = toy.key.questions[0].groups[1].inputs[1][0]["array"]
    assert "raised an error in the hidden tests" in shown
    assert not any(str(number)[:7] in shown for number in hidden)
