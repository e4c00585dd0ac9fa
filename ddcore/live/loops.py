"""Finding the loops in a list of operations, which Python ran unrolled.

The rounds of a loop call the same kernels on the same shapes, and each address that they read
moves on by a fixed step.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ddcore.live.tape import Operation, is_result

_LONGEST_BODY = 4000
_FEW_CONSTANTS = 16  # as many as may differ from one round to the next, in one operand


class Loop(NamedTuple):
    start: int
    length: int  # of its body
    rounds: int


def rolled(operations: Sequence[Operation], reads: Sequence[NDArray[np.int64]]) -> list[Loop]:
    """All of the operations, in order. Those that do not repeat are a loop of one round."""
    kinds: dict[object, int] = {}
    kind = np.array([kinds.setdefault(_form(each), len(kinds)) for each in operations])
    # A linear hash moves on by a fixed step if all of its addresses do.
    weights = np.random.default_rng(0).integers(2**62, size=max(map(len, reads), default=0))
    place = np.array([each @ weights[: len(each)] for each in reads], np.int64)
    return list(_chosen(list(_repeats(kind, place)), len(operations)))


def _form(operation: Operation) -> object:
    parts: list[object] = [operation.kernel, operation.settings, operation.size]
    for cells, shape in operation.operands:
        results = is_result(cells)
        many = cells.size > _FEW_CONSTANTS and (constants := cells[~results]).size > _FEW_CONSTANTS
        parts += shape, cells.shape, hash(results.tobytes()), many and hash(constants.tobytes())
    return tuple(parts)


def _repeats(kind: NDArray[np.int64], place: NDArray[np.int64]) -> Iterator[tuple[int, int, int]]:
    """The start, end and period of each stretch that has three rounds or more."""

    def alike(period: int, step: int) -> NDArray[np.bool_]:
        a, b, c = (slice(n * period, len(kind) - (2 - n) * period, step) for n in range(3))
        same: NDArray[np.bool_] = (kind[a] == kind[b]) & (kind[b] == kind[c])
        return same & (place[a] - place[b] == place[b] - place[c])

    for period in range(1, min(len(kind) // 3, _LONGEST_BODY) + 1):
        if alike(period, period).any():
            edges = np.flatnonzero(np.diff(alike(period, 1), prepend=False, append=False))
            for start, end in edges.reshape(-1, 2)[np.diff(edges)[::2] >= period].tolist():
                yield start, end + 2 * period, period


def _chosen(repeats: list[tuple[int, int, int]], count: int) -> Iterator[Loop]:
    """Those that save the most come first, and the others make do with what is left of them."""
    free, loops = np.ones(count, bool), []
    for start, end, period in sorted(repeats, key=lambda r: (r[0] + r[2] - r[1], r[2])):
        edges = start + np.flatnonzero(np.diff(free[start:end], prepend=False, append=False))
        for first, last in edges.reshape(-1, 2).tolist():
            if (rounds := (last - first) // period) >= 3:
                free[first : first + rounds * period] = False
                loops.append(Loop(first, period, rounds))
    done = 0
    for loop in [*sorted(loops), Loop(count, 0, 0)]:
        if loop.start > done:
            yield Loop(done, loop.start - done, 1)
        if loop.rounds:
            yield loop
        done = loop.start + loop.length * loop.rounds
