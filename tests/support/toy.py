"""A small assignment with one question of each kind, and notebooks that answer it."""

import json
import re

import nbformat

NOTEBOOK = """
%% md
# Toy
%% code
import numpy as np
from nearmark_checks.notebook import Grader

grader = Grader()
readings = [12, 30, 7, 21]
note = open("data/note.txt").read()
%% code
def spread(values):
    ...
%% code
grader.check("spread")
%% md
The width of the readings, and then half of it.
%% code
width = ...
%% code
grader.check("width")
%% code
half = ...
%% code
grader.check("half")
%% md
Which is even?

- **A.** one
- **B.** two
- **C.** three
%% code
even = ...
%% code
grader.check("even")
%% md
Which are prime?

- **A.** two
- **B.** four
- **C.** five
- **D.** nine
%% code
primes = ...
%% code
grader.check("primes")
%% code
point = ...
%% code
grader.check("point")
%% code
why = ...
%% code
grader.check("why")
%% teach
print("only teaching")
%% teach
grader.check_all()
"""
SOLUTIONS = """
import math

import numpy as np
from nearmark import Choice, Function, Property, SelectAll, Value, Written, fresh

spread = Function("spread", points=3, public=[([1, 5, 2],), ([-3, 4],)], forbid=["statistics"])

@spread.hidden("negative values")
def negatives(rng):
    for length in (3, 30):
        yield (rng.uniform(-9, -1, length),)

@spread.hidden("one value")
def single(rng):
    yield (rng.uniform(1, 9, 1),)

@spread.reference
def largest_minus_smallest(values):
    return values.max() - values.min()

@spread.also_right
def with_numpy(values):
    return np.ptp(values)

@spread.mistake("How far is it from the smallest?")
def largest(values):
    return values.max()

width = Value("width", points=1)

@width.reference
def of_readings(readings):
    return max(readings) - min(readings)

@width.mistake("They are not in order.")
def ends(readings):
    return readings[-1] - readings[0]

half = Value("half", points=1, decimals=1)

@half.reference
def halved(width):
    return width / 2

@fresh
def new_readings(rng):
    return {"readings": rng.choice(90, 4, replace=False)}

even = Choice("even", points=1, answer="B", hints={"A": "Divide it by two."})
primes = SelectAll("primes", points=2, answer="AC", hints={"D": "Try three."})
point = Property("point", points=2)

@point.rule("it must be a pair", public=True)
def is_a_pair(answer):
    return len(answer) == 2

@point.rule("it must be at distance 5 from the origin")
def is_on_the_circle(answer):
    return math.isclose(math.hypot(*answer), 5)

@point.reference
def on_an_axis():
    return [5.0, 0.0]

rubric = {"Names the cause": 2, "Is <b>clear": 1}
why = Written("why", rubric=rubric, model_answer="Only the two extremes count.")
"""
POINTS = {"spread": 3, "width": 1, "half": 1, "even": 1, "primes": 2, "point": 2}
FULL = sum(POINTS.values())
RIGHT = {
    "spread": "def spread(values):\n    return max(values) - min(values)",
    "width": "width = 23",
    "half": "half = 11.5",
    "even": 'even = "b"',
    "primes": 'primes = "A, C"',
    "point": "point = (3, -4)",
    "why": 'why = "Because of the extremes."',
}


def write_course(root, notebook=NOTEBOOK, solutions=SOLUTIONS, name="toy"):
    cells = []
    parts = re.split(r"^%% (\w+)\n", notebook, flags=re.M)[1:]
    for number, (kind, text) in enumerate(zip(parts[::2], parts[1::2], strict=True)):
        make = nbformat.v4.new_markdown_cell if kind == "md" else nbformat.v4.new_code_cell
        tags = {"tags": ["otter_ignore"]} if kind == "teach" else {}
        cells.append(make(text.strip(), id=f"cell-{number}", metadata=tags))
    for path, text in {
        f"assignments/{name}/{name}.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=cells)),
        f"solutions/{name}/questions.py": solutions,
        "data/note.txt": "given",
    }.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")
    return root


def code(source):
    return {
        "cell_type": "code",
        "source": source,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }


def answered(build, first=(), last=(), **answers):
    """The toy notebook as JSON, right but for `answers`, with more cells near its two ends."""
    notebook = json.loads((build.student / f"{build.key.name}.ipynb").read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        if stub := re.fullmatch(r"(?:def )?(\w+)(?: = |\(.*:\s+)\.\.\.", cell["source"]):
            cell["source"] = (RIGHT | answers)[stub[1]]
    notebook["cells"][2:2] = map(code, first)
    notebook["cells"] += map(code, last)
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, ensure_ascii=False), "utf-8")
    return path
