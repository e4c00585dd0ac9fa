"""Comparing a program with numpy.

The two round differently, which matters where a result is ill-conditioned, chaotic or tied. There
numpy also disagrees with itself once its inputs are nudged, and that sets what is allowed.
"""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ddcore.live.conventions import rounding_otherwise
from ddcore.problems import Problem, flaw

type Results = dict[str, NDArray[Any]]

_CLOSE, _CLOSE_IN_FLOAT32, _NOISE = 1e-5, 1e-3, 1e-12
_NUDGES = (1e-14, -1e-14, 1e-12, -1e-12)


class Trial(Struct):
    arguments: list[Any]
    words: str  # that name the setting
    expected: dict[str, bytes]  # float64
    allowed: dict[str, bytes]  # float32: how far each entry may be off


class Checked(Struct):
    """A program, with what numpy says that it must give."""

    name: str
    line: int
    code: str
    trials: list[Trial]


def trial(
    run: Callable[[list[Any]], Results | None],
    setting: list[Any],
    expected: Results,
    words: str,
    rng: np.random.Generator,
) -> Trial:
    """`run` gives None where numpy raises an error."""
    nearby = []
    for nudge in _NUDGES:
        # Opposite nudges share a direction, so that a tie is broken both ways.
        if nudge > 0:
            directions = [rng.uniform(-1, 1, np.shape(value)) for value in setting]
        pairs = zip(setting, directions, strict=True)
        with rounding_otherwise(rng):
            nearby.append(run([_nudged(value, nudge * direction) for value, direction in pairs]))
    return Trial(
        [value.tolist() if isinstance(value, np.ndarray) else value for value in setting],
        words,
        {name: as_numbers(array).tobytes() for name, array in expected.items()},
        {name: _allowed(name, array, nearby).tobytes() for name, array in expected.items()},
    )


def as_numbers(array: NDArray[Any]) -> NDArray[np.float64]:
    """A word counts as its checksum."""
    if array.dtype.kind != "U":
        return array.astype(float)
    return np.reshape([float(zlib.crc32(word.encode())) for word in array.flat], array.shape)


def _nudged(value: Any, by: Any) -> Any:
    if np.asarray(value).dtype.kind != "f":
        return value
    moved = value + by * value
    return moved if isinstance(value, np.ndarray) else float(moved)


@np.errstate(all="ignore")
def _allowed(name: str, given: NDArray[Any], nearby: Sequence[Results | None]) -> NDArray[Any]:
    expected = as_numbers(given)
    sizes = np.where(np.isfinite(expected), np.abs(expected), 0)
    sizes = sizes + (np.median(sizes[sizes > 0]) if sizes.any() else 0)
    allowed = (_CLOSE_IN_FLOAT32 if given.dtype == np.float32 else _CLOSE) * sizes + _NOISE
    for other in nearby:
        if other is None or other[name].shape != expected.shape:
            return np.full(expected.shape, np.inf, np.float32)
        apart = _apart(as_numbers(other[name]), expected)
        if (apart > 0.01 * sizes + _NOISE).any():  # Any entry may be the next to jump.
            return np.full(expected.shape, np.inf, np.float32)
        # One entry may happen to stay still, so the usual move counts too.
        allowed = np.maximum(allowed, 100 * (apart + np.median(apart) if apart.size else 0))
    return np.asarray(allowed, np.float32)


def _apart(a: NDArray[Any], b: NDArray[Any]) -> Any:
    """A chart leaves the same gap for an infinity as for a NaN."""
    with np.errstate(all="ignore"):
        gaps = ~np.isfinite(a) & ~np.isfinite(b)
        return np.where(gaps, 0, np.nan_to_num(np.abs(a - b), nan=np.inf, posinf=np.inf))


def differences(
    checked: Checked, results: Sequence[Mapping[str, NDArray[Any]]]
) -> Iterator[Problem]:
    """`results` are the program's, one for each trial."""
    for each, found in zip(checked.trials, results, strict=True):
        for name, stored in each.expected.items():
            expected, allowed = np.frombuffer(stored), np.frombuffer(each.allowed[name], np.float32)
            if (wrong := np.flatnonzero(_apart(found[name], expected) > allowed)).size:
                at = wrong[0]
                entry = f'entry {at} of "{name}"' if expected.size > 1 else f'"{name}"'
                yield flaw(
                    f'the live function "{checked.name}" (line {checked.line}) would differ from '
                    f"numpy {each.words}: {entry} is {found[name][at]:.9g}, not {expected[at]:.9g}",
                    "look for ties in a sort without stable=True, a library's array that is "
                    "changed in place, a whole number that overflows, or mere rounding error",
                )
                return
