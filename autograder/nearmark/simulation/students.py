"""Make a simulated class from an assignment's own right answers and known mistakes."""

import ast
import random
import re
from pathlib import Path

from nearmark.authoring.base import Draft, Variant
from nearmark.authoring.course import Assignment

Choices = dict[str, Variant]  # by question; one that is left out is left blank


def simulate_class(
    assignment: Assignment, folder: Path, size: int, seed: int = 0
) -> dict[str, Choices]:
    """Write `student01.ipynb` and so on, and return what each student answered."""
    rng = random.Random(seed)
    folder.mkdir(parents=True, exist_ok=True)
    students = {}
    for number in range(1, size + 1):
        name, skill = f"student{number:0{max(len(str(size)), 2)}}", rng.betavariate(5, 2)
        picks = {draft.id: _pick(draft, skill, rng) for draft in assignment.drafts}
        students[name] = {id: variant for id, variant in picks.items() if variant}
        write_student(assignment, folder / f"{name}.ipynb", sources(students[name]))
    return students


def sources(choices: Choices) -> dict[str, str]:
    return {id: variant.source for id, variant in choices.items()}


def write_student(assignment: Assignment, path: Path, answers: dict[str, str]) -> None:
    label = f"# Simulated answer of {path.stem}"
    assignment.handout.write(path, {id: f"{label}\n{source}" for id, source in answers.items()})


def _pick(draft: Draft, skill: float, rng: random.Random) -> Variant | None:
    if draft.kind == "written" and rng.random() < 0.9:
        return _partial_essay(draft, skill, rng)
    if rng.random() < skill:
        return rng.choice([draft.variants[0], *draft.alternatives])
    return rng.choice(draft.mistakes) if draft.mistakes and rng.random() < 0.85 else None


def _partial_essay(draft: Draft, skill: float, rng: random.Random) -> Variant:
    """Some of the model answer's sentences, so that there is something to mark."""
    model = ast.literal_eval(draft.variants[0].source.partition("=")[2].strip())
    sentences = re.split(r"(?<=\.) ", " ".join(model.split()))
    kept = [sentence for sentence in sentences if rng.random() < skill] or sentences[:1]
    return Variant("partial essay", f"{draft.id} = {' '.join(kept)!r}")
