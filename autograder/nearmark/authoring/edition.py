"""An assignment as one seed makes it: new by-hand numbers, and options in a new order."""

import pprint
from dataclasses import replace

from nearmark.authoring.base import Draft, generator
from nearmark.authoring.course import Assignment
from nearmark.authoring.typed import Choice
from nearmark.runtime.cells import OPTION


def edition(assignment: Assignment, seed: int) -> Assignment:
    """Seed 0 is the notebook as its author wrote it."""
    handout, drafts = assignment.handout, assignment.drafts
    # Drawn for seed 0 too, so that a faulty draw shows today and not next term.
    given = {k: v for draw in assignment.draws for k, v in draw.draw(seed, drafts).items()}
    cells = handout.edited({handout.given(k): _statement(k, v) for k, v in given.items()})
    if seed == 0:
        return replace(assignment, fresh=list(given))

    shuffled: list[Draft] = []
    for draft in drafts:
        if isinstance(draft, Choice) and draft.shuffle:
            index = handout.prompt(draft.id)
            source, new_letters = _shuffle(cells[index].source, seed, draft.id)
            cells[index] = replace(cells[index], source=source)
            draft = draft.relettered(new_letters)
        shuffled.append(draft)
    return replace(
        assignment, handout=handout.with_cells(cells), drafts=shuffled, fresh=list(given)
    )


def _statement(name: str, value: object) -> str:
    text = pprint.pformat(value, width=96 - len(name), compact=True, sort_dicts=False)
    return f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3))


def _shuffle(prompt: str, seed: int, question: str) -> tuple[str, dict[str, str]]:
    """The prompt with its options moved, and the new letter for each old one."""
    options = list(OPTION.finditer(prompt))
    moved = [options[i] for i in generator(seed, question).permutation(len(options))]
    new_letters = {
        old["letter"].upper(): new["letter"].upper()
        for old, new in zip(moved, options, strict=True)
    }
    texts = (option["text"] for option in moved)
    return OPTION.sub(lambda place: place["marker"] + next(texts), prompt), new_letters
