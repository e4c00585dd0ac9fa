"""Checks what a value or a claim returned."""

import datetime
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ddcore.compute.errors import describe
from ddcore.model import Claim, Json
from ddcore.problems import BuildError


def as_value(result: Any) -> Json:
    if result is None:
        raise BuildError("returned None", "end it with a return statement")
    return _plain(result)


def as_claim(result: Any, statement: str) -> Claim:
    is_pair = isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], str)
    verdict, evidence = result if is_pair else (result, "")
    if isinstance(verdict, np.ndarray) and verdict.ndim == 0:
        verdict = verdict[()]
    if not isinstance(verdict, bool | np.bool_):
        hint = 'return a comparison, or a pair of one and its evidence: (a < b, f"{a} < {b}")'
        if isinstance(verdict, np.ndarray):
            hint = "say which you mean with .all() or .any()"
        raise BuildError(f"returned {describe(verdict)}, not True or False", hint)
    if not verdict:
        found = f" ({evidence})" if evidence else ""
        raise BuildError(
            f'is false: "{statement}"{found}', "correct the statement or the experiment"
        )
    return Claim(statement, str(evidence))


def _plain(node: Any) -> Json:
    if hasattr(node, "mask") and np.ma.is_masked(node):
        raise BuildError("returned a masked number", "say what it stands for with .filled()")
    if isinstance(node, np.floating):
        node = float(str(node))  # float32's 0.1 stays 0.1
    if isinstance(node, np.ndarray):
        return [_plain(item) for item in np.asarray(node)] if node.ndim else _plain(node[()])
    if isinstance(node, np.datetime64 | datetime.date):
        return str(node)
    if isinstance(node, np.generic):
        return _plain(node.item())
    if isinstance(node, float) and not math.isfinite(node):
        raise BuildError(f"returned {node}", "look for a division by zero or the mean of nothing")
    if node is None or isinstance(node, bool | int | float | str):
        return node
    if isinstance(node, Mapping):
        return {str(_plain(key)): _plain(item) for key, item in node.items()}
    if isinstance(node, list | tuple | range):
        return [_plain(item) for item in node]
    raise BuildError(
        f"returned {describe(node)}", "return a number, a string, or a list or dict of them"
    )
