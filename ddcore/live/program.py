"""A tape as the program that evaluator.js runs."""

import gzip
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import json
from numpy.typing import NDArray

from ddcore.live import refusal
from ddcore.live.array import Recorded
from ddcore.live.inputs import Input
from ddcore.live.loops import Loop, rolled
from ddcore.live.packing import Constants, packed
from ddcore.live.tape import (
    MOST_CELLS,
    SMALLER,
    Cells,
    Operand,
    Operation,
    Tape,
    addresses,
    is_result,
)

MOST_BYTES = 200_000  # gzipped
_FALLIBLE = ("solve", "cholesky", "put", "index")
# These make a number of a NaN, which would pass a failure off as a result.
_BLIND = {"less", "less_equal", "equal", "not_equal", "and", "or", "xor", "fmax", "fmin"}
_BLIND |= {"argsort", "search", "put", "bitwise_and", "bitwise_or", "bitwise_xor"}


def written(tape: Tape, inputs: Sequence[Input], outputs: Mapping[str, Recorded]) -> str:
    """As JSON. The heap holds the inputs, each operation's result in turn, and the constants."""
    layout = _Layout(tape, [array.cells for array in outputs.values()])
    kept = layout.operations
    once, each = (layout.loops([one for one in kept if one.live is live]) for live in (False, True))
    program = {
        "inputs": [list(one.words) or np.size(one.start) for one in inputs],
        "once": once,
        "each": each,
        "outputs": {
            name: {
                "at": layout.operand([Operand.of(array.cells)])[0],
                "kind": array.dtype.kind,
                "ndim": array.ndim,
                "blind": layout.is_blind(array.cells),
            }
            for name, array in outputs.items()
        },
        "size": layout.size,
        "constants": (constants := layout.constants.written()),
    }
    # Only the words that it can give are published.
    used = set(constants) if tape.words else ()
    program["words"] = {f"{code:.0f}": word for word, code in tape.words.items() if code in used}
    text = json.encode(program).decode()
    if (size := gzipped(text)) > MOST_BYTES:
        way_out = "compute its large constants inside the function, or make them smaller"
        raise refusal(
            f"its program takes {size:,} bytes, over the limit of {MOST_BYTES:,}", way_out
        )
    return text


def gzipped(text: str) -> int:
    return len(gzip.compress(text.encode()))


class _Layout:
    """The operations that the outputs need, with their final addresses."""

    def __init__(self, tape: Tape, outputs: list[Cells]) -> None:
        # The inputs stand first, as if an operation had made them.
        self._starts = np.array([0, *(each.start for each in tape.operations)])
        sources = [np.unique(self._owners(each.reads)) for each in tape.operations]
        needed = np.zeros(len(self._starts), bool)
        for cells in outputs:
            needed[self._owners(addresses(cells[is_result(cells)]))] = True
        for at in range(len(sources), 0, -1):
            if needed[at]:
                needed[sources[at - 1]] = True
        numbered = [(at, each) for at, each in enumerate(tape.operations, 1) if needed[at]]
        numbered.sort(key=lambda pair: pair[1].live)
        self.operations = [each for _, each in numbered]
        self.size, self._shifts = tape.inputs, np.zeros_like(self._starts)
        self._risks = np.zeros(len(self._starts), int)  # 1: it may fail. 2: and may not show it.
        for at, each in numbered:
            self._shifts[at], self.size = self.size - each.start, self.size + each.size
            risk, name = self._risks[sources[at - 1]].max(initial=0), _name(each)
            risk = max(risk, name in _FALLIBLE)
            self._risks[at] = 2 if risk and name in _BLIND else risk
        self.constants, self._read = Constants(self.size), 0

    def is_blind(self, cells: Cells) -> bool:
        return bool((self._risks[self._owners(addresses(cells[is_result(cells)]))] == 2).any())

    def loops(self, operations: list[Operation]) -> list[Any]:
        reads = [self._moved(each.reads) for each in operations]
        return [self._loop(operations, loop) for loop in rolled(operations, reads)]

    def _loop(self, operations: list[Operation], loop: Loop) -> list[Any]:
        end, body = loop.start + loop.length * loop.rounds, []
        for at in range(loop.start, loop.start + loop.length):
            rounds = operations[at : end : loop.length]
            operands = map(self.operand, zip(*(each.operands for each in rounds), strict=True))
            body.append([rounds[0].kernel, rounds[0].settings, rounds[0].size, *operands])
        return [loop.rounds, *body]

    def operand(self, rounds: Sequence[Operand]) -> list[Any]:
        """Its addresses in the first round, and how far each moves in a round, if any does."""
        cells, shape = rounds[0]
        self._read += math.prod(shape)
        if self._read > MOST_CELLS:
            raise refusal(f"its operations read over {MOST_CELLS:,} numbers", SMALLER)
        results, second = is_result(cells), rounds[min(1, len(rounds) - 1)].cells
        first, steps = np.zeros(cells.shape, np.int64), np.zeros(cells.shape, np.int64)
        first[results] = self._moved(addresses(cells[results]))
        steps[results] = self._moved(addresses(second[results])) - first[results]
        if not results.all():
            table = np.array([each.cells[~results] for each in rounds])
            if table.tobytes() != table[0].tobytes() * len(table):
                first[~results] = self.constants.block(table) + np.arange(table.shape[1])
                steps[~results] = table.shape[1]
            else:
                first[~results] = self.constants.place(table[0] if results.any() else cells).ravel()
        return [packed(np.broadcast_to(part, shape)) for part in (first, steps)[: 1 + steps.any()]]

    def _owners(self, places: NDArray[np.int64]) -> NDArray[np.int64]:
        return self._starts.searchsorted(places, "right") - 1

    def _moved(self, places: NDArray[np.int64]) -> NDArray[np.int64]:
        moved: NDArray[np.int64] = places + self._shifts[self._owners(places)]
        return moved


def _name(operation: Operation) -> str:
    return str(operation.settings[0] if operation.kernel in ("map", "fold") else operation.kernel)
