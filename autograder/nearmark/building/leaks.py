"""Search a finished student bundle for reference code, hidden inputs and graded keys."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from nearmark.authoring.base import Draft
from nearmark.authoring.coded import Coded
from nearmark.authoring.course import Assignment
from nearmark.authoring.source import bound_names
from nearmark.autograder import RUNTIME_PACKAGE
from nearmark.errors import Finding
from nearmark.intake.files import single_file
from nearmark.intake.notebook import read_notebook
from nearmark.runtime.judge import judge
from nearmark.runtime.plain import reduce, restore
from nearmark.runtime.question import ANSWER, Question

TOO_SHORT_TO_TELL = 16  # characters, without spaces


def find_leaks(
    assignment: Assignment, questions: list[Question], bundle: Path
) -> Iterator[Finding]:
    texts = {
        path.relative_to(bundle).as_posix(): _read(path)
        for path in sorted(bundle.rglob("*"))
        if path.is_file() and RUNTIME_PACKAGE not in path.relative_to(bundle).parts
    }
    squeezed = {name: _squeeze(text) for name, text in texts.items()}
    for draft, question in zip(assignment.drafts, questions, strict=True):
        secrets = [("reference code", code) for code in _reference_code(draft)]
        secrets += [("a hidden input", text) for text in _hidden_inputs(question)]
        secrets = [(what, text) for what, text in secrets if len(text) >= TOO_SHORT_TO_TELL]
        for name, text in texts.items():
            leaks = [what for what, secret in secrets if secret in squeezed[name]]
            if _states_key(question, text):
                leaks.append("the graded key")
            for what in dict.fromkeys(leaks):
                source = assignment.files.get(name, assignment.handout.path)
                where = draft.where if name.startswith("tests/") else source
                fix = "Remove it. Comments, public examples and public rules reach students too."
                yield Finding(where, draft.id, f"the student's {name} holds {what}.", fix)


def _read(path: Path) -> str:
    if path.suffix == ".ipynb":
        return "\n".join(cell.source for cell in read_notebook(single_file(path)).cells)
    return path.read_text("utf-8", "replace")


def _squeeze(text: str) -> str:
    """Without the layout, quoting and comment marks that a copy might add or drop."""
    return re.sub(r"""\\+n|[\s#>"'`\\]""", "", text)


def _reference_code(draft: Draft) -> Iterator[str]:
    """The body of each right answer, both as written and as Python would print it."""
    for variant in (draft.variants[0], *draft.alternatives) if isinstance(draft, Coded) else ():
        for node in ast.parse(variant.source).body:
            if isinstance(node, ast.FunctionDef) and node.name.endswith(draft.id):
                body = node.body[1:] if ast.get_docstring(node) else node.body
                written = [ast.get_source_segment(variant.source, line) or "" for line in body]
                yield _squeeze("".join(written))
                yield _squeeze("".join(map(ast.unparse, body)))
            elif bound_names(node) == {draft.id}:
                yield _squeeze(ast.unparse(node))


def _hidden_inputs(question: Question) -> Iterator[str]:
    """Each hidden case as a test file would hold it, and as a person would type it."""
    for group in question.groups:
        for case in [] if group.public else group.inputs or []:
            yield _squeeze(json.dumps(case))
            arguments = [a.tolist() if isinstance(a, np.ndarray) else a for a in restore(case)]
            yield _squeeze(repr(arguments)[1:-1])


def _states_key(question: Question, text: str) -> bool:
    """Whether the text says `answer = <its right value>` anywhere, or holds the model answer."""
    if question.makes_calls:
        return False
    key = restore(question.groups[0].expected[0])
    if question.kind == "written":
        return len(key) >= TOO_SHORT_TO_TELL and _squeeze(key) in _squeeze(text)
    for stated in re.findall(rf"\b{question.id}\s*=\s*([^\n`#]+)", text):
        with suppress(ValueError, SyntaxError, TypeError):
            observation = {ANSWER: [{"value": reduce(ast.literal_eval(stated.strip(" .")))}]}
            if judge(question, {question.id: observation}).status == "right":
                return True
    return False
