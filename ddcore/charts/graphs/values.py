"""What a diagram's words and numbers may follow, and how much room they will need."""

import json
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ddcore.charts.annotations import BRACES
from ddcore.charts.params import Params, listed, options_of
from ddcore.charts.recomputed import Live

FONT_SIZE, LINE = 13, 16  # pixels
_THIN = frozenset(" .,:;'!|()[]ijlftrI₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹")


class Values:
    """The `params` of a diagram, and the values that its expressions are known to take."""

    def __init__(self, params: Params | Live) -> None:
        self._live = params if isinstance(params, Live) else None
        self.params = params.params if isinstance(params, Live) else listed(params)
        self._seen: dict[str, NDArray[Any]] = {}
        for param in self.params:
            with suppress(ValueError):  # It has no control.
                self._seen[str(param.name)] = np.array(options_of(param))
        if self._live:
            self._seen |= {name: self._live.result(name)[1] for name in self._live.names}

    def entries(self, array: ArrayLike | str, shape: tuple[int, ...], what: str) -> list[Any]:
        """Flat: an array's numbers, or an expression for each entry of the live result so named."""
        if not isinstance(array, str):
            return list(_shaped(np.asarray(array, float), shape, what).ravel().tolist())
        if self._live is None:
            raise ValueError(f'{what} is "{array}", which needs a @live function as params=')
        whole, seen = self._live.result(array)
        _shaped(seen[0], shape, what)
        if seen.ndim == 1:
            self._seen[whole] = seen
            return [whole]
        names = [f"{whole}[{at}]" for at in range(seen[0].size)]
        self._seen |= zip(names, seen.reshape(len(seen), -1).T, strict=True)
        return names

    def largest(self, numbers: Sequence[float | str]) -> float:
        """The greatest size among them. An expression of unknown range counts as 1."""
        known = [self._seen.get(n, 1) if isinstance(n, str) else n for n in numbers]
        sizes = np.abs(np.concatenate([[0.0], *map(np.ravel, known)]))
        return float(sizes[np.isfinite(sizes)].max()) or 1

    def size(self, template: str) -> tuple[float, float]:
        """In pixels, with each pair of braces at its widest."""
        lines = BRACES.sub(lambda found: self._widest(*found.groups("")), template).split("\n")
        return (max(map(_width, lines)), LINE * len(lines)) if template else (0, 0)

    def _widest(self, expression: str, spec: str) -> str:
        def written(value: Any) -> str:
            with suppress(ValueError):
                return format(value, spec.replace("~", "") or ".6g")
            return str(value)

        quoted = re.findall(r"""(['"])(.*?)\1""", expression)
        guesses = [-18.8888 if spec else -18.8, *(words for _, words in quoted)]
        seen = self._seen.get(expression.strip())
        return max(map(written, guesses if seen is None else seen.ravel().tolist()), key=_width)


def number(value: float | str) -> str:
    """As an expression."""
    return f"({value})" if isinstance(value, str) else json.dumps(float(np.nan_to_num(value)))


def _shaped(array: NDArray[Any], shape: tuple[int, ...], what: str) -> NDArray[Any]:
    if array.squeeze().shape != tuple(side for side in shape if side != 1):
        raise ValueError(f"{what} has shape {array.shape}, and needs {shape}")
    return array


def _width(line: str) -> float:
    """A little generous for the house font, which a worker cannot measure."""

    def ems(letter: str) -> float:
        if letter in "mwMW%@" or unicodedata.east_asian_width(letter) in "WF":
            return 0.85 if letter.isascii() else 1
        return 0.34 if letter in _THIN else 0.66 if letter.isupper() else 0.55

    return FONT_SIZE * sum(ems(letter) for letter in line if not unicodedata.combining(letter))
