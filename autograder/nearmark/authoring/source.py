"""Lift a function out of a solutions file, with the imports, constants and helpers that it uses.

The result runs in a notebook cell, so every answer is tried the way a student's would be.
"""

import ast
import re
import symtable
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

AUTHORING_DECORATORS = {"reference", "mistake", "also_right", "rule", "hidden"}


def definition(function: Callable[..., Any], name: str) -> str:
    """Self-contained source that defines `function` under `name`."""
    _, helpers, text = _lift(function)
    if any(name in bound_names(ast.parse(helper)) for helper in helpers):
        # A mistake that is built on the reference needs both, so the reference steps aside.
        uses = re.compile(rf"(?<![\w.]){name}\b")
        *helpers, text = (uses.sub(f"_{name}", piece) for piece in (*helpers, text))
    return _joined([*helpers, re.sub(r"def \w+", f"def {name}", text, count=1)])


def assignment(function: Callable[..., Any], name: str) -> str:
    """Source that sets `name` to the function's result. Parameters are notebook variables."""
    node, helpers, _ = _lift(function)
    match node.body:
        case [ast.Return(value=ast.expr() as result)]:
            return _joined([*helpers, f"{name} = {ast.unparse(result)}"])
    arguments = ", ".join(argument.arg for argument in node.args.args)
    call = f"{name} = work_out_{name}({arguments})"
    return _joined([definition(function, f"work_out_{name}"), call])


def bound_names(node: ast.AST) -> set[str]:
    """The names that running `node` at the top level binds."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias():
            return {(node.asname or node.name).partition(".")[0]}
        case ast.Name(ctx=ast.Store()):
            return {node.id}
        case ast.comprehension() | ast.Lambda():
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in bound_names(child)}


def _lift(function: Callable[..., Any]) -> tuple[ast.FunctionDef, list[str], str]:
    code = function.__code__
    lines, module = _parse(Path(code.co_filename).read_text("utf-8-sig"))
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef) and _first_line(node) == code.co_firstlineno:
            if node not in module.body:
                break
            text = _text(node, lines)
            helpers = _helpers(_globals_used(text), function.__module__, set())
            return node, list(dict.fromkeys(helpers)), text
    raise ValueError("it is not a `def` at the top level of its file")


def _helpers(names: set[str], module_name: str, seen: set[tuple[str, int]]) -> Iterator[str]:
    """The statements that bind `names`, each after those that it needs."""
    module = sys.modules[module_name]
    lines, tree = _parse(Path(module.__file__ or "").read_text("utf-8-sig"))
    for node in tree.body:
        wanted = names & bound_names(node)
        if isinstance(node, ast.ImportFrom) and node.level and wanted:
            yield from _helpers(wanted, f"{module.__package__}.{node.module}", seen)
        elif isinstance(node, (ast.Import, ast.ImportFrom)) and wanted:
            for alias in node.names:
                if bound_names(alias) <= wanted:
                    yield ast.unparse(type(node)(**{**vars(node), "names": [alias]}))
        elif wanted and (module_name, node.lineno) not in seen:
            seen.add((module_name, node.lineno))
            text = _text(node, lines)
            yield from _helpers(_globals_used(text), module_name, seen)
            yield text


@lru_cache(maxsize=64)
def _parse(text: str) -> tuple[list[str], ast.Module]:
    return text.split("\n"), ast.parse(text)


def _first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def _text(node: ast.stmt, lines: list[str]) -> str:
    decorators = [
        f"@{ast.unparse(decorator)}"
        for decorator in getattr(node, "decorator_list", ())
        if getattr(getattr(decorator, "func", decorator), "attr", "") not in AUTHORING_DECORATORS
    ]
    return "\n".join([*decorators, *lines[node.lineno - 1 : node.end_lineno]])


def _globals_used(text: str) -> set[str]:
    names, tables = set(), [symtable.symtable(text, "<answer>", "exec")]
    while tables:
        table = tables.pop()
        tables += table.get_children()
        names |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return names


def _joined(pieces: list[str]) -> str:
    imports = [piece for piece in pieces if re.fullmatch(r"(import|from) .*", piece)]
    rest = [piece for piece in pieces if piece not in imports]
    return "\n\n".join(filter(None, ["\n".join(imports), *rest]))
