"""The `grader` of a student's notebook: Otter's own, with clearer feedback and a safer hand-in."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from otter import Notebook

from .otter_check import listener
from .question import Observation
from .student.bundle import Bundle, HandInError
from .student.display import CheckResult, Review, Standing
from .student.handin import answered, review, write_zip
from .student.rerun import IN_RERUN
from .student.self_checks import CARDS, SelfChecks
from .verdict import Verdict


class Grader(Notebook):  # type: ignore[misc]
    """Checks answers against the tests in the `tests` folder."""

    def __init__(self) -> None:
        self._folder = Path(__file__).absolute().parents[1]
        super().__init__(tests_dir=str(self._folder / "tests"))

    def check(self, question: str, global_env: dict[str, Any] | None = None) -> Any:
        """Run the public check of one question."""
        heard: list[tuple[Verdict, Observation]] = []
        token = listener.set(heard.append)
        try:
            env = sys._getframe(1).f_globals if global_env is None else global_env
            result = super().check(question, env)
        finally:
            listener.reset(token)
        if not heard:
            return result
        verdict, observation = heard[0]
        standing = Standing(question, verdict.status, verdict.message, _digest(observation))
        return CheckResult(verdict, standing)

    def check_all(self) -> Review | None:
        """Show what is answered, what passes, and what only grading can tell."""
        if self._is_being_graded:
            return None
        standings = list(self._standings(sys._getframe(1).f_globals).values())
        return Review(answered(standings), standings)

    def self_check(self, *ids: str) -> SelfChecks | None:
        """Show ungraded questions, to be answered by clicking."""
        if self._is_being_graded:
            return None
        cards = json.loads((self._folder / CARDS).read_bytes())
        return SelfChecks([cards[id] for id in ids])

    def explore(self, draw: Callable[..., object], **stops: Sequence[object]) -> Any:
        """Show the figure that `draw` makes, with a slider for each argument named in `stops`."""
        if self._is_being_graded:
            return None
        from .student.explorer import explorer  # Only here is matplotlib needed.

        return explorer(draw, stops)

    def submit(self, notebook: str | None = None) -> Review | None:
        """Run the saved notebook afresh, warn of any surprise, and write the zip to hand in."""
        if self._is_being_graded:
            return None
        env = sys._getframe(1).f_globals
        try:
            bundle = Bundle.open(self._folder)
            saved = bundle.notebook(Path(notebook) if notebook else None, newest=True)
            result = review(bundle, saved, self._standings(env))
        except HandInError as error:
            return Review("No zip file was made.", warnings=[str(error)])
        result.zip = write_zip(saved)
        return result

    @property
    def _is_being_graded(self) -> bool:
        return bool(Notebook._grading_mode or os.environ.get(IN_RERUN))

    def _standings(self, env: dict[str, Any]) -> dict[str, Standing]:
        names = Bundle.open(self._folder).questions
        return {name: self.check(name, env).standing for name in names}

    def _resolve_nb_path(self, nb_path: str | None, fail_silently: bool = False) -> str | None:
        """Otter would read any notebook in the folder at start-up, and fail on a damaged one."""
        return None if fail_silently else super()._resolve_nb_path(nb_path)


def _digest(observation: Observation) -> str:
    """Blind to the last digits of a number, which may differ from run to run."""
    rounded = json.loads(json.dumps(observation), parse_float=lambda text: f"{float(text):.6g}")
    return hashlib.sha256(json.dumps(rounded).encode()).hexdigest()[:16]
