"""The half of a check that runs beside the student's code. It never sees an expected value."""

import io
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from itertools import islice
from types import FrameType
from typing import Any

from .plain import MAX_ITEMS, Plain, TooLargeError, reduce, restore
from .question import Code, Observation, Outcome, Question

MAX_DETAIL = 300


def observe(
    namespace: Mapping[str, Any],
    name: str,
    inputs: Sequence[Plain] | None,
    forbid: Sequence[str] = (),
    probe: Code | None = None,
) -> list[Outcome]:
    """Read the answer called `name`, or call it on a fresh copy of each input."""
    answer = namespace.get(name)
    if answer is None or answer is Ellipsis:
        return [{"problem": "missing"}] * len(inputs or [None])
    if inputs is None:
        return [_attempt(lambda: answer)]
    if probe:
        answer = partial(probe.load(), answer)
    elif not callable(answer):
        return [{"problem": "not a function"}] * len(inputs)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return [_call(answer, arguments, tuple(forbid)) for arguments in inputs]


def observe_question(question: Question, namespace: Mapping[str, Any]) -> Observation:
    """Observe every group in this process, with the student's debugging prints kept quiet."""
    with redirect_stdout(Discard()), redirect_stderr(Discard()):
        return {
            group.name: observe(
                namespace, question.id, group.inputs, question.forbid, question.probe
            )
            for group in question.groups
        }


class Discard(io.TextIOBase):
    """A text stream that keeps nothing."""

    encoding = "utf-8"

    def write(self, text: str) -> int:
        return len(text)


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:MAX_DETAIL]


def _call(function: Callable[..., Any], inputs: Plain, forbid: tuple[str, ...]) -> Outcome:
    arguments = restore(inputs)
    borrowed: list[str] = []

    def call() -> Any:
        with _noting_calls_into(forbid, borrowed):
            result = function(*arguments)
            return list(islice(result, MAX_ITEMS)) if isinstance(result, Iterator) else result

    outcome = _attempt(call)
    if borrowed:
        return {"problem": "library"}
    after = _attempt(lambda: arguments).get("value")
    # NaN differs from itself, but its repr does not.
    if "value" in outcome and after != inputs and repr(after) != repr(reduce(restore(inputs))):
        return {"problem": "changed input"}
    return outcome


def _attempt(produce: Callable[[], Any]) -> Outcome:
    try:
        return {"value": reduce(produce())}
    except TooLargeError:
        return {"problem": "too large"}
    except MemoryError:
        return {"problem": "memory"}
    except (Exception, SystemExit) as error:
        return {"problem": "raised", "detail": describe_error(error)}


@contextmanager
def _noting_calls_into(modules: tuple[str, ...], noted: list[str]) -> Iterator[None]:
    """Watch the calls that really happen, so an alias is seen and a mere mention is not."""
    prefixes = tuple(f"{module}." for module in modules)

    def on_call(frame: FrameType, _event: str, _argument: object) -> None:
        module = f"{frame.f_globals.get('__name__')}."
        if module.startswith(prefixes) and not noted and not _is_importing(frame):
            noted.append(module)

    previous = sys.gettrace()
    if modules:
        sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


def _is_importing(frame: FrameType | None) -> bool:
    """Importing a library runs some of its code, and that is no use of it."""
    while frame and frame.f_code is not _attempt.__code__:
        if "importlib" in frame.f_code.co_filename:
            return True
        frame = frame.f_back
    return False
