"""Finds the marked functions of a figures.py, and those that a name of theirs no longer reaches."""

import ast
import inspect
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

from ddcore.authoring import MARKED
from ddcore.cache.libraries import PACKAGE, is_inside, is_installed
from ddcore.compute.errors import shown
from ddcore.compute.worker.script import Script, place_of
from ddcore.model import Mark
from ddcore.problems import Problem, error


def mark_of(thing: Any) -> Mark | None:
    mark = inspect.getattr_static(thing, "ddcore_mark", None)
    return mark if isinstance(mark, Mark) else None


def marked_functions(script: Script, module: ModuleType) -> tuple[dict[str, Any], list[Problem]]:
    """By name, with an error for each that another hides: a claim would go unchecked."""
    offered = list(_offered(script, module, ()))
    names, root = vars(module), script.request.root
    functions = {name: thing for name, thing in names.items() if mark_of(thing)}
    problems = []
    for name, hidden in dict.fromkeys(offered):
        mark = mark_of(hidden)
        if name not in names or any(mark_of(kept) is mark for kept in functions.values()):
            continue
        path, line = place_of(hidden)
        if name in functions:
            message = f'"{name}" is already defined at {shown(path, root)}:{line}'
            path, line = place_of(functions[name])
        elif mark and mark.kind == "claim":
            message = f'claim "{name}" is never checked, since something else takes its name'
        else:
            continue
        problems.append(error(shown(path, root), line, message, "rename one"))
    return functions, problems


def _offered(
    script: Script, module: ModuleType, importers: tuple[ModuleType, ...]
) -> Iterator[tuple[str, Any]]:
    """Each marked function that a module defined or imported, under the name that it gave it."""
    file = vars(module).get("__file__") or ""
    is_authors = file.endswith(".py") and not is_installed(file) and not is_inside(file, PACKAGE)
    if is_authors and module not in importers:
        for node in _from_imports(ast.parse(Path(file).read_bytes())):
            name = resolve_name("." * node.level + (node.module or ""), module.__package__)
            bound = [alias.asname or alias.name for alias in node.names]
            if not importers:
                script.place = (file, node.lineno)
                for each in bound:
                    getattr(module, each, None)  # resolves a lazy import
            if node.is_lazy and any(mark_of(vars(module).get(each)) for each in bound):
                import_module(name)  # A later import may have taken the name before its first use.
            if not (source := sys.modules.get(name)):
                continue
            for there, function in _offered(script, source, (*importers, module)):
                aliases = (alias for alias in node.names if alias.name in ("*", there))
                yield from ((alias.asname or there, function) for alias in aliases)
    for function in MARKED:
        plain = inspect.unwrap(function)
        if plain.__globals__ is vars(module) and plain.__qualname__ == plain.__name__:
            yield plain.__name__, function


def _from_imports(node: ast.AST) -> Iterator[ast.ImportFrom]:
    """Those that bind a name of the module."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ImportFrom):
            yield child
        elif not isinstance(child, ast.FunctionDef | ast.ClassDef | ast.expr):
            yield from _from_imports(child)
