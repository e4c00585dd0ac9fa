"""Products of vectors, matrices and tensors."""

import math
from collections import Counter
from functools import reduce
from typing import Any

import numpy as np

from ddcore.live.array import Recorded, kernel, plain, wrap
from ddcore.live.rules import rule


def matmul(a: Any, b: Any) -> Any:
    left = a.cells[None] if a.ndim == 1 else a.cells
    right = b.cells[None] if b.ndim == 1 else b.cells.mT  # The kernel reads both along their rows.
    (m, k), (n, other) = left.shape[-2:], right.shape[-2:]
    if k != other:
        raise ValueError(f"matmul: the shapes {a.shape} and {b.shape} do not match")
    batch = np.broadcast_shapes(left.shape[:-2], right.shape[:-2])
    if not k:
        return wrap(np.zeros(a.shape) @ np.zeros(b.shape))
    shape = (*batch, *[m] * (a.ndim > 1), *[n] * (b.ndim > 1))
    operands = [np.broadcast_to(side, (*batch, *side.shape[-2:])) for side in (left, right)]
    return kernel("matmul", (m, k, n), operands, shape, work=math.prod(shape) * k)


@rule(np.tensordot, np.linalg.tensordot)
def _tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    a, b = wrap(a), wrap(b)
    mine, theirs = (range(-axes, 0), range(axes)) if isinstance(axes, int) else plain(axes)
    count = np.size(mine)
    a, b = np.moveaxis(a, mine, range(-count, 0)), np.moveaxis(b, theirs, range(count))
    inner, shape = math.prod(b.shape[:count]), a.shape[: a.ndim - count] + b.shape[count:]
    return (a.reshape(-1, inner) @ b.reshape(inner, -1)).reshape(shape)


@rule(np.dot)
def _dot(a: Any, b: Any) -> Any:
    a, b = wrap(a), wrap(b)
    if not (a.ndim and b.ndim):
        return a * b
    return a @ b if b.ndim <= 2 else _tensordot(a, b, (-1, -2))


rule(np.inner)(lambda a, b: _tensordot(a, b, (-1, -1)) if np.ndim(a) * np.ndim(b) else a * b)
rule(np.vdot)(lambda a, b: wrap(a).ravel() @ wrap(b).ravel())
rule(np.outer, np.linalg.outer, always=True)(lambda a, b: wrap(a).reshape(-1, 1) * wrap(b).ravel())
rule(np.linalg.matmul)(lambda a, b: wrap(a) @ wrap(b))
rule(np.linalg.vecdot)(lambda a, b, axis=-1: np.sum(wrap(a) * b, axis))
rule(np.linalg.multi_dot)(lambda arrays: reduce(_dot, arrays))
rule(np.trace)(lambda a, *args, **options: np.diagonal(wrap(a), *args, **options).sum(-1))
rule(np.linalg.trace)(lambda a, offset=0: np.diagonal(a, offset, -2, -1).sum(-1))


@rule(np.kron)
def _kron(a: Any, b: Any) -> Any:
    a, b = wrap(a), wrap(b)
    mine = np.kron(np.arange(a.size).reshape(a.shape), np.ones(b.shape, int))
    theirs = np.kron(np.ones(a.shape, int), np.arange(b.size).reshape(b.shape))
    return a.ravel()[mine] * b.ravel()[theirs]


@rule(np.cross, np.linalg.cross)
def _cross(a: Any, b: Any) -> Any:
    a, b, after, before = wrap(a), wrap(b), [1, 2, 0], [2, 0, 1]
    return a[..., after] * b[..., before] - a[..., before] * b[..., after]


@rule(np.einsum)
def _einsum(subscripts: str, *operands: Any, optimize: Any = False) -> Any:
    given, arrow, wanted = subscripts.replace(" ", "").partition("->")
    arrays, words = [wrap(operand) for operand in operands], given.split(",")
    spare = [a.ndim - len(w.replace("...", "")) for a, w in zip(arrays, words, strict=True)]
    batch = "".join(chr(0x3B1 + axis) for axis in range(max(spare)))
    if not arrow:
        once = (letter for letter, n in Counter(given).items() if n == 1 and letter.isalpha())
        wanted = "..." + "".join(sorted(once))
    wanted = wanted.replace("...", batch)
    words = [w.replace("...", batch[len(batch) - n :]) for w, n in zip(words, spare, strict=True)]
    made, letters = _diagonals(arrays[0], words[0])
    for at in range(1, len(arrays)):
        needed = wanted + "".join(words[at + 1 :])
        made, letters = _contracted(made, letters, *_diagonals(arrays[at], words[at]), needed)
    return _arranged(made, letters, wanted)


def _diagonals(array: Any, letters: str) -> tuple[Any, str]:
    """With each letter once."""
    distinct = "".join(dict.fromkeys(letters))
    number = {letter: at for at, letter in enumerate(distinct)}
    places = np.arange(array.size).reshape(array.shape)
    picked = np.einsum(places, [number[letter] for letter in letters], [*number.values()])
    return Recorded(array.cells.ravel()[picked], array.dtype), distinct


def _arranged(array: Any, letters: str, wanted: str) -> Any:
    """With the `wanted` axes in that order, and summed over the others."""
    if summed := tuple(at for at, letter in enumerate(letters) if letter not in wanted):
        array = wrap(array.sum(summed))
    kept = [letter for letter in letters if letter in wanted]
    return array.transpose([kept.index(letter) for letter in wanted])


def _contracted(a: Any, mine: str, b: Any, theirs: str, needed: str) -> tuple[Any, str]:
    """Two operands as one product of stacked matrices."""
    sizes: dict[str, int] = {}
    for letter, length in zip(mine + theirs, a.shape + b.shape, strict=True):
        sizes[letter] = max(length, sizes.get(letter, 1))
    batch = "".join(x for x in mine if x in theirs and x in needed)
    inner = "".join(x for x in mine if x in theirs and x not in needed)
    rows = "".join(x for x in mine if x not in theirs and x in needed)
    columns = "".join(x for x in theirs if x not in mine and x in needed)

    def stacked(array: Any, letters: str, *groups: str) -> Any:
        order = "".join(groups)
        whole = np.broadcast_to(_arranged(array, letters, order), [sizes[x] for x in order])
        return whole.reshape([math.prod(sizes[x] for x in group) for group in groups])

    product = stacked(a, mine, batch, rows, inner) @ stacked(b, theirs, batch, inner, columns)
    return product.reshape([sizes[x] for x in batch + rows + columns]), batch + rows + columns
