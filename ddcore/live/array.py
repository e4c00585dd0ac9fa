"""The array that a function is given while it is recorded."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from ddcore.live import refusal
from ddcore.live.tape import is_live, tape, unbroadcast
lazy from ddcore.live import dispatch, indexing

# Those that do just what numpy's function of the same name does.
_METHODS = {
    *("all", "any", "argmax", "argmin", "argpartition", "argsort", "choose", "conj", "conjugate"),
    *("cumprod", "cumsum", "diagonal", "dot", "max", "mean", "min", "nonzero", "prod", "put"),
    *("ravel", "repeat", "round", "searchsorted", "squeeze", "std", "sum", "swapaxes", "take"),
    *("trace", "var"),
}
NO_SHAPE = "keep the shape fixed and mask the rest, as in np.where(np.arange(9) < k, w, 0)"


class Recorded(NDArrayOperatorsMixin):
    """Its cells may be constants, results or a mixture. With no live one, it acts as its values."""

    __slots__ = ("cells", "dtype")
    __pandas_priority__ = 5000  # so that `column * array` comes here

    def __init__(self, cells: Any, dtype: Any = float) -> None:
        self.cells: NDArray[Any] = np.asarray(cells)
        self.dtype: np.dtype[Any] = np.dtype(dtype)

    shape = property(lambda self: self.cells.shape)
    ndim = property(lambda self: self.cells.ndim)
    size = property(lambda self: self.cells.size)
    T = property(lambda self: self.transpose())
    mT = property(lambda self: np.swapaxes(self, -1, -2))
    real = property(lambda self: Recorded(self.cells.real) if is_complex(self) else self)
    imag = property(lambda self: Recorded(self.cells.imag))
    flat = property(lambda self: self.ravel())

    @property
    def live(self) -> bool:
        if is_complex(self):
            return bool(self.real.live or self.imag.live)
        return bool(is_live(unbroadcast(self.cells)).any())

    def values(self, what: str, way_out: str) -> NDArray[Any]:
        """For a use that a live array cannot have."""
        if self.live:
            raise refusal(what, way_out)
        if is_complex(self):
            return joined(plain(self.real), plain(self.imag)).cells.astype(self.dtype)  # type: ignore[no-any-return]
        if self.dtype.kind == "U":
            return tape().decoded(self.cells)
        return tape().values(self.cells).astype(self.dtype, copy=False)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        return dispatch.ufunc(ufunc, method, inputs, options)

    def __array_function__(self, function: Any, _: Any, args: Any, options: Any) -> Any:
        return dispatch.call(function, args, options)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in _METHODS:
            raise AttributeError(f"a live array has no .{name}")
        return partial(getattr(np, name), self)

    def __getitem__(self, key: Any) -> Any:
        return indexing.get(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        indexing.put(self, key, value)

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def reshape(self, *shape: Any, **options: Any) -> Any:
        return np.reshape(self, shape[0] if len(shape) == 1 else shape, **options)

    def transpose(self, *axes: Any) -> Any:
        return np.transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def copy(self, order: Any = "C") -> Recorded:
        return Recorded(self.cells.copy(order), self.dtype)

    def flatten(self, order: Any = "C") -> Recorded:
        return Recorded(self.cells.flatten(order), self.dtype)

    def astype(self, dtype: Any, order: str = "K", copy: bool = True) -> Any:
        made = cast(self, dtype)
        return made.copy() if copy else made

    def clip(self, min: Any = None, max: Any = None, **options: Any) -> Any:
        return np.clip(self, min, max, **options)

    def fill(self, value: Any) -> None:
        self[...] = value

    def sort(self, axis: int = -1, **options: Any) -> None:
        self[...] = np.sort(self, axis, **options)

    def item(self, *index: Any) -> Any:
        one = self.reshape(()) if not index else self[index] if index[1:] else self.flat[index]
        return one if varies(one) else plain(one).item()

    def tolist(self) -> Any:
        if not self.live:
            return plain(self).tolist()
        return [wrap(row).tolist() for row in self] if self.ndim else self

    def __copy__(self) -> Recorded:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Recorded:
        return self.copy()

    def __round__(self, digits: int | None = None) -> Any:
        return cast(np.rint(self), int) if digits is None else np.round(self, digits)

    def __contains__(self, value: Any) -> bool:
        return bool(np.any(self == value))

    def __bool__(self) -> bool:
        what = "Python branches here on a value that the reader changes"
        return bool(self.values(what, "choose with np.where(test, a, b), and fix a loop's length"))

    def __index__(self) -> int:
        what = "a shape, a slice, a range or a list's index depends on what the reader changes"
        return self.values(what, f"{NO_SHAPE}; or index an array").__index__()

    def __int__(self) -> int:
        return int(self.__array__())

    def __float__(self) -> float:
        return float(self.__array__())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        what = "a live value goes to code or to an array that is not being recorded"
        way_out = "use only numpy, imported at the top; copy a library's array with np.array"
        return np.array(self.values(what, way_out), dtype, copy=copy or None)

    def __hash__(self) -> NoReturn:
        raise refusal("a live value is used as a key", "choose with np.where, or index an array")

    def __format__(self, spec: str) -> str:
        if not spec:
            return repr(self)
        way_out = 'return the number, and show it with label("{name:.2f}", ...)'
        return format(self.values("a live value is written into text", way_out), spec)

    def __repr__(self) -> str:
        return f"<live {self.dtype} of shape {self.shape}>" if self.live else repr(plain(self))


def leaves(thing: Any) -> Iterator[Recorded]:
    if isinstance(thing, Recorded):
        yield thing
    elif isinstance(thing, list | tuple):
        for part in thing:
            yield from leaves(part)


def varies(*things: Any) -> bool:
    return any(array.live for array in leaves(things))


def plain(thing: Any) -> Any:
    """With ordinary arrays for the recorded ones, none of which may be live."""
    if isinstance(thing, Recorded):
        return thing.values("a shape or an option depends on what the reader changes", NO_SHAPE)
    return type(thing)(map(plain, thing)) if type(thing) in (list, tuple) else thing


def is_recordable(thing: Any) -> bool:
    return type(thing) is np.ndarray and thing.dtype.kind in "biufcU"


def _kind(thing: Any) -> str:
    return getattr(getattr(thing, "dtype", None), "kind", "")


def is_complex(thing: Any) -> bool:
    return isinstance(thing, complex) or _kind(thing) == "c"


def is_words(thing: Any) -> bool:
    return isinstance(thing, str) or _kind(thing) == "U"


def joined(real: Any, imag: Any) -> Any:
    """A complex array has a cell for each part of each entry."""
    parts = wrap(real).cells, wrap(imag).cells
    cells = np.empty(np.broadcast_shapes(*(part.shape for part in parts)), complex)
    cells.real, cells.imag = parts
    return Recorded(cells, complex)


def lift(thing: Any) -> Any:
    """With recorded arrays for the ordinary ones, so that live values can index or enter them."""
    if is_recordable(thing):
        return wrap(thing)
    if type(thing) is list or isinstance(thing, tuple):
        return getattr(thing, "_make", type(thing))([lift(part) for part in thing])
    return thing


def wrap(thing: Any) -> Any:
    """Anything that numpy would take for an array, as a recorded one."""
    if isinstance(thing, Recorded):
        return thing
    if next(leaves(thing), None) is not None:
        parts = [wrap(part) for part in thing]
        dtype = common_type(parts)
        return Recorded(np.array([part.cells for part in parts]), dtype)
    if not is_recordable(array := np.asarray(thing)):
        raise refusal(f"a live value meets an array of {array.dtype}", "use numbers or words")
    if array.dtype.kind == "U":
        return Recorded(tape().coded(array), array.dtype)
    return Recorded(array.astype(complex if is_complex(array) else float), array.dtype)


def common_type(things: Any) -> np.dtype[Any]:
    """Python's own numbers take the precision of the arrays."""
    types = [x if type(x) in (int, float) else wrap(x).dtype for x in things]
    words = [getattr(each, "kind", "") == "U" for each in types]
    if any(words) and not all(words):
        raise refusal("words and numbers are mixed in one array", "give each its own")
    return np.result_type(*dict.fromkeys(types))


def cast(thing: Any, dtype: Any) -> Any:
    array, dtype = wrap(thing), np.dtype(dtype)
    if dtype == array.dtype:
        return array
    if not array.live:
        return lift(plain(array).astype(dtype))
    if dtype.kind == array.dtype.kind == "U":
        return array
    if dtype.kind == "c":
        return joined(array.real, array.imag)
    if dtype.kind not in "biuf" or array.dtype.kind not in "biuf":
        raise refusal(f"a live {array.dtype} becomes {dtype}", "use real numbers")
    if dtype.kind == "b":
        return array != 0
    whole = np.trunc(array) if dtype.kind != "f" and array.dtype.kind == "f" else array
    return Recorded(whole.cells.copy(), dtype)


def kernel(
    name: str,
    settings: tuple[int | str, ...],
    operands: list[Any],
    shape: tuple[int, ...],
    dtype: Any = float,
    work: float = 0,
) -> Any:
    """Record one call of a kernel in kernels.js. An operand may be given as its cells."""
    cells = [np.asarray(getattr(operand, "cells", operand)) for operand in operands]
    return Recorded(tape().emit(name, settings, cells, shape, math.ceil(work)), dtype)


def elementwise(name: str, operands: Any, dtype: Any = float) -> Any:
    cells = np.broadcast_arrays(*(wrap(operand).cells for operand in operands))
    return Recorded(tape().emit("map", (name,), list(cells), cells[0].shape), dtype)
