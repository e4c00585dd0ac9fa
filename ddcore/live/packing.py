"""Addresses and constants, written briefly. evaluator.js reads them."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ddcore.live.tape import Cells


def packed(addresses: NDArray[np.int64]) -> list[Any]:
    """`[first, *factors]`: the outer sum of the factors, moved along by `first`.

    A factor is `[lag, count, step, count, step, ...]`. It starts at 0, and each further entry is a
    step on from the one `lag` before it. So a strided view has one short factor for each axis.
    """
    if not addresses.size:
        return []
    first = int(addresses.flat[0])
    return [first, *_factors(np.squeeze(addresses - first))]


def _factors(offsets: NDArray[np.int64]) -> list[list[int]]:
    if offsets.size == 1:
        return []
    whole = _runs(offsets.ravel(), 1)
    if len(whole) == 3:
        return [whole]
    for axis in range(1, offsets.ndim):
        outer, inner = offsets.T[(0,) * (offsets.ndim - axis)].T, offsets[(0,) * axis]
        if np.array_equal(np.add.outer(outer, inner), offsets):
            return _factors(outer) + _factors(inner)
    lagged = [_runs(offsets.ravel(), offsets[(0,) * axis].size) for axis in range(1, offsets.ndim)]
    return [min([whole, *lagged], key=lambda runs: sum(map(len, map(str, runs[::2]))))]


def _runs(offsets: NDArray[np.int64], lag: int) -> list[int]:
    steps = (offsets - np.concatenate([np.zeros(lag, np.int64), offsets[:-lag]]))[1:]
    starts = np.flatnonzero(np.diff(steps, prepend=steps[0] - 1))
    counts = np.diff(starts, append=len(steps))
    return [lag, *np.column_stack([counts, steps[starts]]).ravel().tolist()]


class Constants:
    """They lie at the end of the heap, from `start`."""

    def __init__(self, start: int) -> None:
        self._next = start
        self._blocks: dict[bytes, int] = {}

    def place(self, values: Cells) -> NDArray[np.int64]:
        """Their addresses. What a broadcast, a transpose or a grid repeats is stored once."""
        bits = values.view(np.int64)
        for axis in range(bits.ndim):
            if bits.size and (bits == (first := bits.take([0], axis))).all():
                bits = first
        distinct, which = np.unique(bits, return_inverse=True)
        if distinct.size > bits.size / 4:
            order: Any = "F" if bits.flags.fnc else "C"
            distinct, which = (
                bits.ravel(order),
                np.arange(bits.size).reshape(bits.shape, order=order),
            )
        return np.broadcast_to(self.block(distinct) + which.reshape(bits.shape), values.shape)

    def block(self, values: NDArray[Any]) -> int:
        key = values.tobytes()
        if key not in self._blocks:
            self._blocks[key] = self._next
            self._next += values.size
        return self._blocks[key]

    def written(self) -> list[Any]:
        return [number(value) for value in np.frombuffer(b"".join(self._blocks)).tolist()]


def number(value: float) -> float | str:
    """As JSON can hold it, and JavaScript's `Number` reads it."""
    if math.isfinite(value):
        is_whole = value.is_integer() and abs(value) < 1e15 and str(value) != "-0.0"
        return int(value) if is_whole else value
    return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
