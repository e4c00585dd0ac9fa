"""What a call of numpy does while recording: it is computed now, or recorded by its rule."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ddcore.live import refusal
from ddcore.live.array import NO_SHAPE, Recorded, is_recordable, lift, plain, varies, wrap
from ddcore.live.rules import ALWAYS, RULES, algebra, linalg, moves, order, series, statistics
from ddcore.live.rules import ufuncs as ufunc_rules
from ddcore.live.tape import is_result, tape, unbroadcast
from ddcore.problems import CodeError

__all__ = ["algebra", "call", "linalg", "moves", "order", "series", "statistics", "ufunc"]

_SMALL = 128
_SELECTING = {"nonzero", "flatnonzero", "argwhere", "unique", "extract", "compress", "arange"}
_SELECTING |= {"zeros", "ones", "empty", "eye", "identity"}
_INSTEAD = {
    **dict.fromkeys(_SELECTING, f"its shape would depend on the values: {NO_SHAPE}"),
    "eig": "for a symmetric matrix, use np.linalg.eigh",
    "eigvals": "for a symmetric matrix, use np.linalg.eigvalsh",
}


def call(function: Callable[..., Any], args: Any, options: dict[str, Any]) -> Any:
    if isinstance(function, np.ufunc):
        return ufunc(function, "__call__", args, options)
    if isinstance(owner := getattr(function, "__self__", None), np.ufunc):
        return ufunc(owner, function.__name__, args, options)
    out = options.pop("out", None)
    live = varies(args, [*options.values()])
    if live and function not in RULES:
        raise unsupported(getattr(function, "__name__", str(function)))
    if live or (function in ALWAYS and _holds_numbers(args[:1])):
        return _into(out, RULES[function](*args, **options))
    return _into(out, lift(_computed(function, args, options)))


def ufunc(function: Any, method: str, inputs: Any, options: dict[str, Any]) -> Any:
    out = options.pop("out", None)
    out = out[0] if isinstance(out, tuple) and len(out) == 1 else out
    if method == "__call__" and len(inputs) > function.nin:
        *inputs, out = inputs
    mask = options.pop("where", True) if method == "__call__" else True
    if method == "at" or varies(inputs, [*options.values()]):
        made = ufunc_rules.record(function, method, inputs, options)
    else:
        made = _computed(getattr(function, method), inputs, options)
        if method != "reduceat" and ufunc_rules.covers(function) and _outgrows(made, inputs):
            values, made = made, wrap(ufunc_rules.record(function, method, inputs, options))
            tape().learn(made.cells, values)
        made = lift(made)
    if mask is not True:
        made = np.where(mask, made, 0 if out is None else out)
    return _into(out, made)


def unsupported(name: str) -> CodeError:
    way_out = "write it with the functions that the manual lists, or compute it outside @live"
    return refusal(f"{name}() cannot be recorded", _INSTEAD.get(name, way_out))


def _computed(function: Callable[..., Any], args: Any, options: dict[str, Any]) -> Any:
    return function(*map(plain, args), **{key: plain(value) for key, value in options.items()})


def _holds_numbers(things: Any) -> bool:
    if isinstance(things, list | tuple):
        return bool(things) and all(map(_holds_numbers, things))
    return isinstance(things, Recorded | int | float | complex | np.number) or is_recordable(things)


def _outgrows(result: Any, inputs: Any) -> bool:
    """Whether a constant is smaller as the way to make it, as a matrix of features is."""
    if not is_recordable(result) or result.size <= _SMALL or result.dtype not in (float, int, bool):
        return False
    if not _holds_numbers(inputs) or any(wrap(x).dtype.char in "efFDU" for x in inputs):
        return False
    given = [unbroadcast(wrap(each).cells) for each in inputs]
    return bool(result.size > 2 * sum(np.unique(c[~is_result(c)]).size for c in given))


def _into(out: Any, made: Any) -> Any:
    """A number never changes in place, and an ordinary array cannot hold a live value."""
    if out is None or np.ndim(out) == 0 or (not isinstance(out, Recorded) and varies(made)):
        return made
    out[...] = made
    return out
