"""What a live function is given, and the settings at which the build tries it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ddcore.live import refusal
from ddcore.live.array import Recorded
from ddcore.live.tape import Tape

_MIXTURES = 4


class Input(NamedTuple):
    name: str
    start: Any  # a number, an array, or one of `words`
    others: Sequence[Any]  # to try it at, the extremes among them
    words: Sequence[Any] = ()  # the options of a control that does not hold numbers

    def recorded(self, tape: Tape) -> Any:
        cells = tape.input(np.shape(self.start))
        if self.words:
            return _Word(Recorded(cells, int), self.words)
        return Recorded(cells, np.result_type(*map(np.asarray, [self.start, *self.others])))


class _Word:
    """The chosen one of some words. It can only be compared."""

    def __init__(self, place: Recorded, words: Sequence[Any]) -> None:
        self._place, self._words = place, list(words)

    def __eq__(self, word: object) -> Any:
        return self._place == (self._words.index(word) if word in self._words else -1)

    def __ne__(self, word: object) -> Any:
        return ~(self == word)

    def __hash__(self) -> int:
        raise refusal("a choice is used as a key", 'choose with np.where(kind == "...", a, b)')

    def __bool__(self) -> bool:
        return bool(self._place)


def settings(inputs: Sequence[Input], rng: np.random.Generator) -> list[list[Any]]:
    """The start, each input's other values alone, and some of them together."""
    start = [each.start for each in inputs]
    alone = [
        [*start[:at], value, *start[at + 1 :]]
        for at, each in enumerate(inputs)
        for value in each.others
    ]
    pools = [each.others or [each.start] for each in inputs]
    mixed = [[pool[int(rng.integers(len(pool)))] for pool in pools] for _ in range(_MIXTURES)]
    return [start, *alone, *(mixed if inputs[1:] else ())]
