"""What each generated Otter test file calls: observe and judge, in the notebook's own process."""

import json
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

from .judge import judge
from .observe import observe, observe_question
from .question import ANSWER, Observation, Question
from .verdict import Verdict

# Otter keeps only a string from each case, so whoever wants the whole verdict listens here.
listener: ContextVar[Callable[[tuple[Verdict, Observation]], None]] = ContextVar("listener")


class Feedback(AssertionError):  # noqa: N818 (Otter shows this name to the student)
    """Fails an Otter test case with a message for the student."""


class OtterCheck:
    """One question, as Otter cases: a public one, and a hidden one for each step of credit."""

    def __init__(self, public: str, full: str = "") -> None:
        self._public = public
        self._full = full
        self._graded: Verdict | None = None

    def public(self, env: Mapping[str, Any]) -> None:
        verdict, observation = _run(self._public, env)
        listener.get(lambda _: None)((verdict, observation))
        if not verdict.passed:
            raise Feedback(str(verdict))

    def earns(self, points: float, env: Mapping[str, Any]) -> None:
        verdict = self._graded = self._graded or _run(self._full, env)[0]
        if (verdict.points or 0) < points:
            raise Feedback(str(verdict))


def _run(question_json: str, env: Mapping[str, Any]) -> tuple[Verdict, Observation]:
    question = Question.from_json(json.loads(question_json))
    earlier = question.follow_through.answers if question.follow_through else {}
    observations = {name: {ANSWER: observe(env, name, None)} for name in earlier}
    observations[question.id] = observe_question(question, env)
    # Through JSON, as in the sandbox, so that both graders judge the very same data.
    return judge(question, json.loads(json.dumps(observations))), observations[question.id]
