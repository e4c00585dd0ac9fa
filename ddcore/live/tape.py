"""The operations of a recording, and the cells that stand for their results.

A cell is a float. A constant is itself, and a result is a NaN that carries an address in the
program's heap. So slicing, broadcasting, stacking and assignment are numpy's own work on cells,
and cost no operation. Each address is written once.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ddcore.live import refusal

type Cells = NDArray[np.float64]

MOST_OPERATIONS = 60_000
MOST_CELLS = 8_000_000
MOST_WORK = 100_000_000  # numbers read, written or multiplied in one run

# A live result follows the reader. A known one follows from constants, and is computed only once.
_LIVE, _KNOWN, _ADDRESS = 0x7FFC << 48, 0x7FFD << 48, (1 << 48) - 1
_WORD = 2.0**52  # A word is a constant: this, and its place among the words.
SMALLER = "use fewer points or steps, or compute the rest beforehand, in an experiment"


def is_result(cells: Cells) -> NDArray[np.bool_]:
    return cells.view(np.int64) >> 49 == _LIVE >> 49


def is_live(cells: Cells) -> NDArray[np.bool_]:
    return cells.view(np.int64) >> 48 == _LIVE >> 48


def addresses(cells: Cells) -> NDArray[np.int64]:
    return cells.view(np.int64) & _ADDRESS


def unbroadcast(array: NDArray[Any]) -> NDArray[Any]:
    """With a length of 1 along each axis that only repeats."""
    if 0 not in array.strides:
        return array
    return array[tuple(slice(None) if stride else slice(1) for stride in array.strides)]


class Operand(NamedTuple):
    cells: Cells  # before broadcasting
    shape: tuple[int, ...]

    @classmethod
    def of(cls, cells: Cells) -> Operand:
        return cls(unbroadcast(cells).copy(order="K"), cells.shape)


class Operation(NamedTuple):
    kernel: str
    settings: tuple[int | str, ...]
    operands: tuple[Operand, ...]
    reads: NDArray[np.int64]  # the addresses among its operands
    start: int
    size: int
    live: bool


class Tape:
    def __init__(self) -> None:
        self.operations: list[Operation] = []
        self.inputs = self._size = self._work = 0
        self.words: dict[str, float] = {}
        self._known = np.zeros(MOST_CELLS)  # The system lends only the pages that are written.

    def input(self, shape: tuple[int, ...]) -> Cells:
        self.inputs += math.prod(shape)
        return self._allocate(shape, _LIVE)

    def emit(
        self,
        kernel: str,
        settings: tuple[int | str, ...],
        operands: list[Cells],
        shape: tuple[int, ...],
        work: int = 0,
    ) -> Cells:
        if not (size := math.prod(shape)):
            return np.zeros(shape)
        if any(cells.dtype.kind == "c" for cells in operands):
            raise refusal("this cannot be recorded for complex numbers", "use .real and .imag")
        self._work += work + size + sum(cells.size for cells in operands)
        if self._work > MOST_WORK:
            raise refusal(f"it takes over {MOST_WORK:,} steps of arithmetic", SMALLER)
        if len(self.operations) == MOST_OPERATIONS:
            raise refusal(f"it takes over {MOST_OPERATIONS:,} operations on arrays", SMALLER)
        kept = tuple(map(Operand.of, operands))
        cells = np.concatenate([operand.cells for operand in kept], axis=None)
        results = cells[is_result(cells)]
        live = bool(is_live(results).any())
        self.operations.append(
            Operation(kernel, settings, kept, addresses(results), self._size, size, live)
        )
        return self._allocate(shape, _LIVE if live else _KNOWN)

    def coded(self, words: NDArray[Any]) -> Cells:
        codes = [self.words.setdefault(w, _WORD + len(self.words)) for w in words.ravel().tolist()]
        return np.array(codes, float).reshape(words.shape)

    def decoded(self, cells: Cells) -> NDArray[Any]:
        return np.asarray(np.array([*self.words], str)[(cells - _WORD).astype(int)])

    def learn(self, cells: Cells, values: NDArray[Any]) -> None:
        results = is_result(cells)
        self._known[addresses(cells[results])] = values[results]

    def values(self, cells: Cells) -> Cells:
        """Of cells that are not live."""
        if not (results := is_result(cells)).any():
            return cells
        values = cells.copy()
        values[results] = self._known[addresses(cells[results])]
        return values

    def _allocate(self, shape: tuple[int, ...], tag: int) -> Cells:
        start, self._size = self._size, self._size + math.prod(shape)
        if self._size > MOST_CELLS:
            raise refusal(f"its arrays hold over {MOST_CELLS:,} numbers in all", SMALLER)
        bits = np.arange(tag + start, tag + self._size, dtype=np.int64)
        return bits.view(np.float64).reshape(shape)


_current: ContextVar[Tape] = ContextVar("tape")


def tape() -> Tape:
    return _current.get()


@contextmanager
def recording() -> Iterator[Tape]:
    with _current.set(Tape()):
        yield tape()
