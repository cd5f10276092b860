"""Run a stock Otter assignment's tests, with Otter's own code, as `otter run` would."""

from pathlib import Path
from typing import Any

from otter.execute import Checker
from otter.nbmeta_config import NBMetadataConfig
from otter.test_files import create_test_file

from nearmark.engine.steps import Report
from nearmark.runtime.observe import describe_error
from otter import Notebook

MAX_MESSAGE = 2000


def enter_grading_mode() -> None:
    Notebook.init_grading_mode("./tests")
    # There is no notebook on disk to read, and nobody will read the log.
    Notebook._resolve_nb_path = Notebook._log_event = lambda *_args, **_kwargs: None


def run_test(path: str, namespace: dict[str, Any]) -> None:
    if Path(path).stem not in _already_run:
        Checker.check(path, NBMetadataConfig(), global_env=namespace)


def new_results() -> list[Report]:
    """The tests that have finished since the last call, wherever the notebook ran them."""
    results: list[Report] = [
        {
            "test": Path(test.path).stem,
            "passed": [bool(case.passed) for case in test.test_case_results],
            "said": [_shortened(case.message or "") for case in test.test_case_results],
        }
        for test in Checker.get_results()
    ]
    Checker.clear_results()
    _already_run.update(result["test"] for result in results)
    return list({result["test"]: result for result in results}.values())


def describe(path: str) -> Report:
    """A test file's cases and their points, as Otter works them out."""
    try:
        test = create_test_file(path, NBMetadataConfig())
    except Exception as error:
        return {"error": describe_error(error)}
    fields = ("name", "points", "hidden", "failure_message")
    cases = [{name: getattr(case, name) for name in fields} for case in test.test_cases]
    about = {"name": test.name, "path": path, "all_or_nothing": bool(test.all_or_nothing)}
    return {"outcomes": [{**about, "cases": cases}]}


def _shortened(text: str) -> str:
    half = MAX_MESSAGE // 2
    return text if len(text) <= MAX_MESSAGE else f"{text[:half]}\n...\n{text[-half:]}"


_already_run: set[str] = set()
