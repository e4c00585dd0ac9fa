"""Reading and writing `array[key]`, where the key may be live."""

from typing import Any

import numpy as np

from ddcore.live import refusal
from ddcore.live.array import (
    Recorded,
    cast,
    elementwise,
    is_complex,
    joined,
    kernel,
    plain,
    varies,
    wrap,
)

_NO_MASK = "keep every entry and mask it: np.where(mask, x, np.nan), or x.mean(where=mask)"


def get(array: Recorded, key: Any) -> Any:
    if varies(key):
        if is_complex(array):
            return joined(get(array.real, key), get(array.imag, key))
        places = _places(array.shape, key)
        return kernel("take", (), [array, places], places.shape, array.dtype)
    cells = array.cells[plain(key)]
    if isinstance(cells, np.ndarray):
        return Recorded(cells, array.dtype)
    one = Recorded(cells, array.dtype)
    return one if one.live else plain(one)[()]


def put(array: Recorded, key: Any, value: Any, combine: str = "second") -> None:
    """`combine` names the function of the old entry and the new, as for `ufunc.at`."""
    value = cast(value, array.dtype)
    parts = key if isinstance(key, tuple) else (key,)
    if not varies(key) and combine == "second":
        array.cells[plain(key)] = value.cells
    elif combine == "second" and (mask := _mask(array, parts)) is not None:
        array[_whole(parts)] = np.where(mask, value, array[_whole(parts)])
    else:
        places = _places(array.shape, key)
        operands = [array, places, np.broadcast_to(value, places.shape)]
        array.cells[...] = kernel("put", (combine,), operands, array.shape).cells


def _is_mask(part: Any) -> bool:
    return varies(part) and wrap(part).dtype == bool


def _whole(parts: tuple[Any, ...]) -> tuple[Any, ...]:
    """The key with all that its mask could pick."""
    spread = ([slice(None)] * np.ndim(part) if _is_mask(part) else [part] for part in parts)
    return tuple(each for group in spread for each in group)


def _mask(array: Recorded, parts: tuple[Any, ...]) -> Any:
    """A key's one live mask, shaped to broadcast against `array[_whole(parts)]`."""
    masks = [at for at, part in enumerate(parts) if _is_mask(part)]
    others = [part for part in parts if not _is_mask(part)]
    if len(masks) != 1 or not all(isinstance(p, int | slice) or p is ... for p in others):
        return None
    mask, after = wrap(parts[masks[0]]), parts[masks[0] + 1 :]
    axis = _axes(array.ndim, parts)[masks[0]]
    trailing = array.ndim - axis - mask.ndim - sum(isinstance(part, int) for part in after)
    return mask.reshape(mask.shape + (1,) * trailing)


def _axes(ndim: int, parts: tuple[Any, ...]) -> list[int]:
    """The axis at which each part of a key starts."""

    def width(part: Any) -> int:
        if part is None or part is ...:
            return 0
        return wrap(part).ndim if not isinstance(part, slice) and wrap(part).dtype == bool else 1

    widths = [width(part) for part in parts]
    spare = ndim - sum(widths)
    widths = [spare if part is ... else n for part, n in zip(parts, widths, strict=True)]
    return [sum(widths[:at]) for at in range(len(parts))]


def _places(shape: tuple[int, ...], key: Any) -> Any:
    """Where each entry of `array[key]` is in the flattened array."""
    parts = key if isinstance(key, tuple) else (key,)
    if any(map(_is_mask, parts)):
        raise refusal("the length of x[mask] depends on what the reader changes", _NO_MASK)
    live = {at: wrap(part) for at, part in enumerate(parts) if varies(part)}
    if any(index.dtype.kind == "f" for index in live.values()):
        raise IndexError("an index must be a whole number: use .astype(int)")
    at_zero = [np.zeros(live[at].shape, int) if at in live else p for at, p in enumerate(parts)]
    at_zero = plain(at_zero)
    places = wrap(np.arange(np.prod(shape, dtype=int)).reshape(shape)[tuple(at_zero)])
    for at, index in live.items():
        # numpy itself says which entry of the index lands where, on an array that counts them.
        axis, count = _axes(len(shape), parts)[at], np.arange(index.size)
        column = count.reshape(-1, *(1,) * (len(shape) - axis - 1))
        counter = np.broadcast_to(column, (*shape[:axis], index.size, *shape[axis + 1 :]))
        which = counter[(*at_zero[:at], count.reshape(index.shape), *at_zero[at + 1 :])]
        offsets = elementwise("index", [index, shape[axis]], int)
        if (stride := np.prod(shape[axis + 1 :], dtype=int)) != 1:
            offsets = offsets * stride
        placed = Recorded(offsets.cells.ravel()[which], int)
        places = places + placed if places.live or plain(places).any() else placed
    return places
