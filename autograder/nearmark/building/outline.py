"""Match each question with its place in the notebook, before anything is run."""

import ast

from nearmark.authoring.base import Draft
from nearmark.authoring.coded import Value
from nearmark.authoring.course import Assignment
from nearmark.authoring.handout import Handout
from nearmark.authoring.source import bound_names
from nearmark.authoring.typed import Choice
from nearmark.runtime.cells import TEACHING_TAG, parse
from nearmark.runtime.question import Question

GRADER_CELL = "from nearmark_checks.notebook import Grader; grader = Grader()"
PLOT_NAMES = {"fig", "ax", "axes"}


def outline_questions(assignment: Assignment, seed: int) -> list[Question]:
    handout = assignment.handout
    given = _check_cells(handout) - {draft.id for draft in assignment.drafts}
    questions = []
    for index, draft in enumerate(assignment.drafts):
        handout.stub(draft.id)
        _check_names(draft, given)
        _check_inputs(draft, assignment.drafts[:index], assignment.drafts)
        questions.append(draft.outline(seed))
        if isinstance(draft, Choice):
            questions[-1].options = _options(draft, handout)
    return questions


def _check_cells(handout: Handout) -> set[str]:
    """Refuse cells that would mislead students, and return the variables that the others set."""
    if handout.has_outputs:
        raise handout.error("", "it has saved outputs.", "Clear all outputs and save it again.")
    given: set[str] = set()
    defined: set[str] = set()
    for number, cell in enumerate(handout.cells, 1):
        tree = parse(cell.source if cell.is_code else "")
        if not cell.teaching:
            given |= _variables(tree)
            defined |= bound_names(tree)
        elif names := [n for n in bound_names(tree) - PLOT_NAMES if n[0] != "_"]:
            # An answer that used one would work in Jupyter, and fail when graded.
            raise handout.error(
                "",
                f"cell {number} is tagged {TEACHING_TAG}, so graders skip it, but it defines "
                f"`{min(names)}`, which an answer might use.",
                "Start the name with `_`, move the code to a .py file, or untag the cell.",
            )
        elif cell.checks:
            problem = f"its check is tagged {TEACHING_TAG}."
            raise handout.error(cell.checks[0], problem, "Remove the tag.")
    if "grader" not in defined:
        raise handout.error("", "it never makes a `grader`.", f"Begin with `{GRADER_CELL}`.")
    return given


def _variables(tree: ast.Module) -> set[str]:
    statements = [node for node in tree.body if not isinstance(node, (ast.Import, ast.ImportFrom))]
    return {name for node in statements for name in bound_names(node)}


def _check_names(draft: Draft, given: set[str]) -> None:
    for variant in draft.variants:
        if clashes := _variables(parse(variant.source)) & given:
            raise draft.error(
                f"{variant.name} relies on `{min(clashes)}`, which would overwrite the notebook's.",
                "Rename it in the solutions, or take the notebook's as a parameter.",
            )


def _check_inputs(draft: Draft, earlier: list[Draft], every: list[Draft]) -> None:
    for other in every:
        follows = isinstance(draft, Value) and isinstance(other, Value) and other in earlier
        if other.id in draft.inputs and not follows:
            raise draft.error(
                f"it builds on `{other.id}`, so that one mistake could cost twice.",
                "Only a Value may build on an answer, and only on an earlier Value.",
            )


def _options(draft: Choice, handout: Handout) -> list[str]:
    options = handout.options(draft.id)
    if len(options) < 2 or len(set(options)) < len(options):
        fix = "List them in the cell above the stub, as `- **A.** text`, each with its own letter."
        raise handout.error(draft.id, "its options are missing or repeated.", fix)
    if unknown := (draft.key | set(draft.hints)) - set(options):
        fix = f"Use the notebook's letters: {', '.join(options)}."
        raise draft.error(f"the notebook has no option {min(unknown)}.", fix)
    return options
