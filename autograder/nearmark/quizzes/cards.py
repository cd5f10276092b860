"""Questions as the browser's renderer takes them, for the notebook and the page alike."""

from typing import Any

from nearmark.quizzes.instances import Instance, instances
from nearmark.quizzes.item import Item
from nearmark.quizzes.markup import Markup


def card(item: Item, seed: int = 0) -> dict[str, Any]:
    return {
        "id": item.id,
        "topic": item.topic,
        "objectives": item.objectives,
        "kind": item.kind,
        "versions": [_version(instance) for instance in instances(item, seed)],
    }


def _version(instance: Instance) -> dict[str, Any]:
    markup, is_number = Markup(instance), instance.item.kind == "number"
    texts = instance.values if is_number else [markup.phrase(o.text) for o in instance.options]
    options: list[dict[str, Any]] = [
        {"answer": text, "right": option.right, "why": markup.html(option.why)}
        for text, option in zip(texts, instance.options, strict=True)
    ]
    for option in options if is_number else ():
        option["reach"] = instance.reach(option["answer"])
    return {"prompt": markup.html(instance.prompt), "options": options}
