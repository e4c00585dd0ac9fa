"""From an author's function to a program, and the results that it must match."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

import numpy as np

from ddcore.live import conventions, program, refusal, standins
from ddcore.live.array import Recorded, lift, varies, wrap
from ddcore.live.checking import Checked, Results, trial
from ddcore.live.inputs import Input, settings
from ddcore.live.surroundings import replaced
from ddcore.live.tape import recording
from ddcore.problems import CodeError

type Function = Callable[..., Any]


class Recording(NamedTuple):
    checked: Checked
    results: list[Results]  # numpy's, at each setting that it could run; the start is first
    live: tuple[str, ...]  # The other results never change, and are not in the program.
    operations: int


def record(function: Function, inputs: Sequence[Input]) -> Recording:
    rng = np.random.default_rng(0)
    start, *others = settings(inputs, rng)
    first = _in_numpy(function, start)  # The author's own mistakes are met here, as they are.
    with recording() as tape:
        outputs = _recorded(function, [each.recorded(tape) for each in inputs])
        code = program.written(tape, inputs, outputs)

    def run(setting: list[Any]) -> Results | None:
        try:
            return _in_numpy(function, setting)
        except ArithmeticError, IndexError, ValueError:  # The picture has a gap there.
            return None

    tried = [(start, first), *((s, made) for s in others if (made := run(s)) is not None)]
    trials = []
    for setting, made in tried:
        words = _words(inputs, setting)
        _check_constants(first, made, outputs, words)
        trials.append(trial(run, setting, {name: made[name] for name in outputs}, words, rng))
    line = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)
    checked = Checked(getattr(function, "__name__", "?"), line, code, trials)
    return Recording(checked, [made for _, made in tried], tuple(outputs), len(tape.operations))


def _in_numpy(function: Function, setting: list[Any]) -> Results:
    with replaced(function, conventions.fixed, {}) as ordinary:
        made = ordinary(*map(copy, setting))
    if not isinstance(made, Mapping) or not all(isinstance(name, str) for name in made):
        raise refusal("a live function must return a dict", 'as in {"x": xs, "y": ys}')
    results = {name: np.array(value) for name, value in made.items()}
    for name in (name for name, array in results.items() if array.dtype.kind == "c"):
        raise refusal(f'"{name}" is complex', "return its .real, its .imag or its abs()")
    return results


def _recorded(function: Function, arguments: list[Any]) -> dict[str, Recorded]:
    def replace(thing: Any) -> Any:
        return lift(thing) if type(thing) is np.ndarray else standins.standin(thing)

    try:
        with replaced(function, replace, standins.BUILT_IN) as recorded:
            made = recorded(*arguments)
        return {name: wrap(value) for name, value in made.items() if _is_output(value)}
    except CodeError:
        raise
    except Exception as failure:
        # numpy ran it, so the fault is not the author's. numpy may have reworded a refusal.
        cause = failure.__cause__
        if not isinstance(cause, CodeError):
            what = f"this line cannot be recorded ({type(failure).__name__}: {failure})"
            cause = refusal(what, "write it with the functions and options that the manual lists")
        raise cause.with_traceback(failure.__traceback__) from None


def _is_output(value: Any) -> bool:
    """A number is one even if it never changes, so that all read-outs are alike."""
    is_number = isinstance(value, int | float | np.integer | np.floating | np.bool)
    return is_number or varies(value) or (isinstance(value, Recorded) and not value.ndim)


def _check_constants(first: Results, made: Results, live: Mapping[str, Any], words: str) -> None:
    for name in first.keys() | made.keys():
        before, after = first.get(name), made.get(name)
        if before is None or after is None or before.shape != after.shape:
            same = False
        elif name in live:
            same = live[name].shape == after.shape
        else:
            same = np.array_equal(before, after, equal_nan=before.dtype.kind in "fM")
        if not same:
            what = f'"{name}" changes {words}, in a way that was not recorded'
            raise refusal(what, "compute it with numpy alone, and keep its shape fixed")


def _words(inputs: Sequence[Input], setting: list[Any]) -> str:
    moved = [
        f"{each.name} moved" if np.ndim(value) else f"{each.name}={value!r}"
        for each, value in zip(inputs, setting, strict=True)
        if value is not each.start
    ]
    return f"with {' and '.join(moved)}" if moved else "at the start"
