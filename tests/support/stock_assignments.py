"""Five assignments made by stock Otter, and varied submissions to them.

Between them they use both test formats, support files, both kinds of seed, each rule for points,
and both score settings.
"""

import json
import random
import re
from dataclasses import dataclass, field

import nbformat
from nbformat import v4

from support.commands import run
from support.downloads import write_tree


@dataclass
class Stock:
    """`answers` lists, for each test, the ways to answer it. The first is right."""

    answers: dict
    tests: dict
    config: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    setup: str = "import numpy as np"
    assign: bool = False  # whether `otter assign` makes it, and `tests` holds its test cells


def ok(name, cases, **options):
    cases = [case if isinstance(case, dict) else {"code": case} for case in cases]
    spec = {"name": name, "suites": [{"cases": cases}], **options}
    return f"OK_FORMAT = True\ntest = {spec!r}"


def raising(name, body, **options):
    head = "".join(f"{key} = {value!r}\n" for key, value in {"name": name, **options}.items())
    return f"from otter.test_files import test_case\nOK_FORMAT = False\n{head}{body}"


SQUARE = ["square = lambda x: x * x", "square = lambda x: 2 * x", "square = lambda x: x * abs(x)"]
MEAN = ["mean = table.x.mean()", "mean = table.x.sum()", "mean = table.y.mean()", "mean = ..."]
READ = "import numpy as np\nimport pandas as pd\ntable = pd.read_csv('data/table.csv')"
TABLE = {"data/table.csv": b"x,y\n1,5\n2,6\n6,7\n"}
DRAW = ["draw = np.random.randint(1000)", "np.random.rand()\ndraw = np.random.randint(1000)"]
STOCK = {
    "doctests": Stock(
        {"q1": SQUARE, "q2": ["k = 3", "k = 4", "k = 3\n1 / 0"], "q10": ["k = 5", "k = '5'", ""]},
        {
            "q1": ok(
                "q1",
                [
                    {"code": ">>> square(2)\n4", "hidden": False, "failure_message": "Try 2."},
                    {"code": ">>> square(3)\n9", "points": 2},
                    ">>> square(-4242)\n17994564",
                ],
                points=3,
            ),
            "q2": ok("q2", [">>> k\n3", ">>> k % 2\n1", ">>> k > 0\nTrue"], points=[0.5, 1, 0.25]),
            "q10": ok("q10", [f">>> int(k) > {n - 6}\nTrue" for n in range(9)] + [">>> k\n5"]),
        },
    ),
    "exceptions": Stock(
        {"square": SQUARE, "mean": MEAN, "free": ["free = 1", "free = 0"]},
        {
            "square": raising(
                "square",
                "@test_case()\ndef a(square): assert square(2) == 4\n"
                "@test_case(hidden=True)\ndef b(env): assert env['square'](-3) == 9",
                points=4,
                all_or_nothing=True,
            ),
            "mean": raising(
                "mean",
                "from helper import close\n"
                "@test_case(points=1.5)\ndef a(mean): assert close(mean, 3)\n"
                "@test_case()\ndef b(mean): assert mean > 0",
            ),
            "free": raising("free", "@test_case(points=0)\ndef a(free): assert free"),
        },
        {"points_possible": 20, "show_hidden": True},
        TABLE | {"helper.py": b"close = lambda a, b: abs(a - b) < 1e-9"},
        READ,
    ),
    "seeded": Stock(
        {"draw": DRAW, "pick": ["import random\npick = random.randrange(99)", "pick = 7"]},
        {
            "draw": ok("draw", [">>> draw\n102"], points=2),
            "pick": ok("pick", [">>> pick\n81", ">>> int(np.random.randint(1000))\n102"]),
        },
        {"seed": 42, "score_threshold": 0.75, "points_possible": 5},
    ),
    "assigned": Stock(
        {"q1": SQUARE, "q2": MEAN},
        {"q1": ["square(2)", "# HIDDEN\nsquare(-3)"], "q2": ["assert abs(mean - 3) < 1e-9"]},
        {"name": "assigned", "generate": {"score_threshold": 0.5}, "files": ["data/table.csv"]},
        TABLE,
        READ,
        assign=True,
    ),
    "assigned-files": Stock(
        {
            "fit": [
                "score = KNeighborsClassifier(5).fit(X, y).score(X, y)",
                "score = KNeighborsClassifier(1).fit(X, y).score(X, y)",
                "score = KNeighborsClassifier(5).score(X, y)",
            ],
            "draw": [
                "draw = np.random.default_rng(rng_seed).integers(1000)",
                "draw = np.random.default_rng(1).integers(1000)",
            ],
        },
        {
            "fit": ["def test_a(score):\n    assert 0.95 < score < 0.99\ntest_a(score)  # IGNORE"],
            "draw": ["# HIDDEN\ndef test_b(draw):\n    assert draw == 89\ntest_b(draw)  # IGNORE"],
        },
        {
            "name": "assigned-files",
            "tests": {"files": True, "ok_format": False},
            "seed": {"variable": "rng_seed", "autograder_value": 42, "student_value": 7},
        },
        setup="import numpy as np\nfrom sklearn.datasets import load_iris\n"
        "from sklearn.neighbors import KNeighborsClassifier\n"
        "X, y = load_iris(return_X_y=True)\nrng_seed = 42",
        assign=True,
    ),
}
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def build(name, folder):
    """Returns the autograder zip."""
    stock = STOCK[name]
    write_tree(folder, stock.files | {"tests/.keep": b""})
    if stock.assign:
        nbformat.write(_master(stock), folder / "hw.ipynb")
        run("assign", "--no-run-tests", "--no-pdfs", "hw.ipynb", "dist", module="otter", cwd=folder)
        return next(folder.glob("dist/autograder/*.zip"))
    write_tree(folder, {f"tests/{id}.py": test.encode() for id, test in stock.tests.items()})
    (folder / "otter_config.json").write_text(json.dumps(stock.config))
    run("generate", *stock.files, module="otter", cwd=folder)
    return folder / "autograder.zip"


def _master(stock):
    raw = v4.new_raw_cell
    cells = [raw(f"# ASSIGNMENT CONFIG\n{json.dumps({'generate': True, **stock.config})}")]
    cells.append(v4.new_code_cell(stock.setup))
    for id, tests in stock.tests.items():
        cells += [raw(f"# BEGIN QUESTION\nname: {id}\npoints: 2"), raw("# BEGIN SOLUTION")]
        cells += [v4.new_code_cell(f"# BEGIN SOLUTION\n{stock.answers[id][0]}\n# END SOLUTION")]
        cells += [raw("# END SOLUTION"), raw("# BEGIN TESTS")]
        for test in tests:
            cells.append(v4.new_code_cell(test))
            if value := re.search(r"square\((-?\d)\)", test):
                result = {"text/plain": str(int(value[1]) ** 2)}
                cells[-1].outputs = [v4.new_output("execute_result", result, execution_count=1)]
        cells += [raw("# END TESTS"), raw("# END QUESTION")]
    return v4.new_notebook(cells=cells, metadata=KERNEL)


def write_submission(name, number, folder):
    """Number 0 is right and tidy. The others vary in their answers and their habits."""
    stock, rng = STOCK[name], random.Random(f"{name}{number}")
    cells = [v4.new_code_cell("import otter\ngrader = otter.Notebook()")]
    cells.append(v4.new_code_cell(stock.setup))
    for id, answers in stock.answers.items():
        cells += [
            v4.new_markdown_cell(id),
            v4.new_code_cell(rng.choice(answers) if number else answers[0]),
        ]
        match (
            rng.choice(["check", "check", "none", "twice", "metadata", "ignored", "timed", "loop"])
            if number
            else "check"
        ):
            case "none":
                continue
            case "metadata":
                cells[-1].metadata = {"otter": {"tests": [id]}}
                continue
            case "twice":
                cells += map(v4.new_code_cell, [f"grader.check('{id}')", rng.choice(answers)])
            case "ignored":
                cells.append(v4.new_code_cell(answers[1], metadata={"tags": ["otter_ignore"]}))
            case "timed":
                cells[-1].source = f"%%time\n{cells[-1].source}\nprint(sys.version)"
            case "loop":
                cells.append(v4.new_code_cell(f"for q in ['{id}']: display(grader.check(q))"))
                continue
        cells.append(v4.new_code_cell(f'grader.check("{id}")'))
    cells.append(v4.new_code_cell("grader.check_all()\ngrader.export(pdf=False)"))
    named = {"otter": {"assignment_name": name}} if stock.assign else {}
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"student{number:02}.ipynb"
    nbformat.write(v4.new_notebook(cells=cells, metadata=KERNEL | named), path)
    return path
