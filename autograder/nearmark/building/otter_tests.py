"""Write Otter test files, in its exception format, that call the runtime."""

import json
from dataclasses import asdict
from pathlib import Path

from nearmark.autograder import RUNTIME_PACKAGE
from nearmark.runtime.question import Question

# Plain ASCII throughout, since Otter reads test files in the machine's default encoding.
HEAD = """\
from otter.test_files import test_case

from {package}.otter_check import OtterCheck

OK_FORMAT = False
name = {id!a}
check = OtterCheck({questions})


@test_case(name="public check", points=0)
def public(env):
    check.public(env)
"""
STEP = """

@test_case(name="earns {earned:g} of {points:g}", points={step}, hidden=True)
def step_{number}(env):
    check.earns({earned}, env)
"""


def write_test(folder: Path, public: Question, full: Question | None = None) -> None:
    """Without `full`, the test holds the public check alone, and gives no points.

    Otter's cases pass or fail, so partial credit is a ladder with a case for each step.
    """
    steps = []
    if full and full.kind != "written":
        for number in range(1, full.steps + 1):
            earned = full.worth(number)
            step = round(earned - full.worth(number - 1), 10)
            steps.append(STEP.format(number=number, earned=earned, step=step, points=full.points))
    questions = [public, full] if steps else [public]
    head = HEAD.format(
        package=RUNTIME_PACKAGE,
        id=public.id,
        questions=", ".join(ascii(json.dumps(asdict(q))) for q in questions if q),
    )
    folder.mkdir(exist_ok=True)
    (folder / f"{public.id}.py").write_text(head + "".join(steps), "utf-8")
