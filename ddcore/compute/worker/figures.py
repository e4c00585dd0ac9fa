"""Runs one figures.py."""

import ast
import gc
import re
from collections.abc import Iterator
from pathlib import Path

from ddcore.compute.errors import blame, shown
from ddcore.compute.packing import pack
from ddcore.compute.request import Reply, Request
from ddcore.compute.worker.evaluation import Evaluation
from ddcore.compute.worker.script import Script
from ddcore.problems import Problem, error
from ddcore.workers.loop import nothing_to_close

_MARKING = re.compile(r"(\w+\.)*(figure|value|claim)\b")


def run(request: Request, results: dict[str, bytes | None], export: str) -> Reply:
    """A result is None if its experiment failed."""
    gc.set_threshold(100_000)  # Altair makes millions of small objects
    script = Script(request)
    try:
        names = script.load()
        twins = list(_hidden_twins(request))
    except BaseException as exception:
        return False, (None, [blame(exception, "figures.py", request.root, script.place)])
    evaluation = Evaluation(script, names, results, export)
    packed = pack(evaluation.computed())
    if not script.notes.has_written:
        nothing_to_close.set()
    problems = [*evaluation.problems, *twins]
    return not problems, (packed, problems)


def _hidden_twins(request: Request) -> Iterator[Problem]:
    """A second definition replaces the first, which would leave a claim unchecked."""
    lines: dict[str, int] = {}
    for node in ast.parse(Path(request.path).read_bytes()).body:
        if isinstance(node, ast.FunctionDef):
            if node.name in lines:
                message = f'"{node.name}" is already defined on line {lines[node.name]}'
                yield error(shown(request.path, request.root), node.lineno, message, "rename one")
            if any(_MARKING.match(ast.unparse(line)) for line in node.decorator_list):
                lines[node.name] = node.lineno
