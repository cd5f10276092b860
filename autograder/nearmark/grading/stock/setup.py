"""Read the zip of `otter assign` or `otter generate`."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import fields
from importlib import metadata
from pathlib import Path
from typing import Any

from nearmark.autograder import STACK, Autograder, Files, OtterSettings, files_under, modules_among
from nearmark.engine.runner import Runner
from nearmark.engine.steps import OTTER_TESTS, DescribeTest, Program
from nearmark.errors import NearmarkError
from nearmark.runtime.cases import FAULTS
from nearmark.runtime.cells import Cell, imports
from nearmark.runtime.question import Question

CONFIG = "otter_config.json"
REFUSED = {
    "plugins": "plugins are not run",
    "grade_from_log": "the log is a pickle, which is never loaded",
}
UNUSED = {"pdf": "no PDF is made", "token": "nothing is uploaded to Gradescope"}


class StockZip:
    """`files` is what each notebook finds in its folder."""

    def __init__(self, archive: Path, entries: Files) -> None:
        self._archive, self._entries = archive, entries
        tests = {name: test for name, test in entries.items() if name.startswith("tests/")}
        if not tests or not {CONFIG, "run_autograder"} & set(entries):
            raise NearmarkError(
                f"{archive} is not an autograder of Nearmark's or of Otter's. "
                "Give the assignment's autograder.zip."
            )
        try:
            self._config = dict(json.loads(entries.get(CONFIG, b"{}")))
        except (ValueError, TypeError) as error:
            raise NearmarkError(f"{CONFIG} in {archive} cannot be read: {error}.") from error
        if self._config.get("lang", "python") != "python" or any(t.endswith(".R") for t in tests):
            raise self._refusal("lang: r", "only Python is graded")
        for setting, reason in REFUSED.items():
            if self._config.get(setting):
                raise self._refusal(setting, reason)
        self.files = files_under("files", entries) | tests
        self.remarks = [
            f"The setting `{setting}` changes no score, and is not used: {reason}."
            for setting, reason in UNUSED.items()
            if self._config.get(setting)
        ]

    @property
    def outline(self) -> Autograder:
        """Enough to tell which notebook to grade, before any code has run."""
        return self._autograder({Path(path).stem: {"cases": []} for path in self._tests})

    def autograder(self, runner: Runner) -> Autograder:
        """Test files are code, so they too are read in the sandbox."""
        program = Program([DescribeTest(path) for path in self._tests])
        reports, tests = runner.run(program), {}
        for path, step in zip(self._tests, program.shown, strict=True):
            match reports[step]:
                case {"outcomes": [test]}:
                    tests[str(test["name"])] = test
                case _:
                    why = reports[step].get("error") or FAULTS["crash"]
                    raise NearmarkError(f"{path} in {self._archive} cannot be loaded: {why}")
        return self._autograder(tests)

    def modules(self, samples: list[list[Cell]]) -> list[str]:
        """What is worth importing ahead of time.

        That happens outside the sandbox, so students have a say only by majority, and only among
        the public modules of the usual stack and of the instructor's requirements.
        """
        scripts = [text for name, text in self.files.items() if name.endswith(".py")]
        own = modules_among(self.files)
        wanted = _imported(text.decode(errors="replace") for text in scripts)
        votes = Counter(m for cells in samples for m in _imported(c.source for c in cells))
        popular = {name for name, count in votes.items() if 2 * count > max(len(samples), 2)}
        if popular:
            asked = self._entries.get("environment.yml", b"").decode(errors="replace").lower()
            listed = set(re.findall(r"[\w.-]+", asked.replace("_", "-")))
            packages = STACK | {
                package
                for package, providers in metadata.packages_distributions().items()
                if {provider.lower().replace("_", "-") for provider in providers} & listed
            }
            public = {name for name in popular if not re.search(r"\.(_|test|conftest|setup)", name)}
            wanted |= {name for name in public if name.partition(".")[0] in packages}
        names = (name for name in wanted if name.partition(".")[0] not in own)
        return [OTTER_TESTS, *sorted(names)]

    @property
    def _tests(self) -> list[str]:
        pattern = r"tests/(?!__init__\.)[^/.][^/]*\.py"
        return sorted(f"./{name}" for name in self.files if re.fullmatch(pattern, name))

    def _autograder(self, tests: dict[str, Any]) -> Autograder:
        names = [field.name for field in fields(OtterSettings) if field.name != "tests"]
        otter = OtterSettings(tests, **{n: self._config[n] for n in names if n in self._config})
        questions = [
            Question(name, "otter", round(sum(c["points"] for c in tests[name]["cases"]), 9), [])
            for name in sorted(tests, key=_natural)
        ]
        name = otter.assignment_name or re.sub(r"-autograder.*", "", self._archive.stem)
        return Autograder(name, name, questions, otter=otter)

    def _refusal(self, setting: str, reason: str) -> NearmarkError:
        return NearmarkError(
            f"{self._archive} has the setting `{setting}`, which Nearmark cannot honour: {reason}. "
            "Generate it without that, or grade it with Otter."
        )


def _imported(sources: Iterable[str]) -> set[str]:
    return {name for source in sources if "import" in source for name in imports(source)}


def _natural(name: str) -> str:
    """So that q2 comes before q10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name)
