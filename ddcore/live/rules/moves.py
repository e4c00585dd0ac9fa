"""Making arrays, and functions that only move their entries about. Those cost no operation."""

from functools import partial
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ddcore.live import refusal
from ddcore.live.array import (
    NO_SHAPE,
    Recorded,
    cast,
    common_type,
    elementwise,
    joined,
    lift,
    plain,
    varies,
    wrap,
)
from ddcore.live.rules import Function, rule

_OF_ONE: list[Function] = [
    *(np.reshape, np.ravel, np.transpose, np.swapaxes, np.moveaxis, np.rollaxis, np.squeeze),
    *(np.expand_dims, np.broadcast_to, np.flip, np.fliplr, np.flipud, np.roll, np.rot90, np.tile),
    *(np.repeat, np.resize, np.delete, np.diag, np.diagflat, np.diagonal, np.tril, np.triu),
    *(np.split, np.array_split, np.hsplit, np.vsplit, np.dsplit, np.unstack, np.copy),
    *(np.matrix_transpose, np.linalg.matrix_transpose, np.linalg.diagonal, sliding_window_view),
    *(np.fft.fftshift, np.fft.ifftshift, np.ascontiguousarray),
]
_OF_MANY: list[Function] = [np.concatenate, np.stack, np.hstack, np.vstack, np.dstack]
_OF_MANY += [np.column_stack]


def _options(args: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    return plain(args), {key: plain(value) for key, value in options.items()}


def _move(function: Function, array: Any, *args: Any, **options: Any) -> Any:
    array, (args, options) = wrap(array), _options(args, options)
    made = function(array.cells, *args, **options)
    if isinstance(made, list | tuple):
        return type(made)(Recorded(part, array.dtype) for part in made)
    return Recorded(made, array.dtype)


def _join(function: Function, arrays: Any, *args: Any, dtype: Any = None, **options: Any) -> Any:
    parts, (args, options) = [wrap(part) for part in arrays], _options(args, options)
    cells = function([part.cells for part in parts], *args, **options)
    made = Recorded(cells, common_type(parts))
    return cast(made, dtype or made.dtype)


def _each(function: Function, *arrays: Any, **options: Any) -> Any:
    parts = [wrap(array) for array in arrays]
    made = function(*(part.cells for part in parts), **options)
    if isinstance(made, np.ndarray):
        return Recorded(made, parts[0].dtype)
    return tuple(Recorded(cells, part.dtype) for cells, part in zip(made, parts, strict=True))


def _of_shape(function: Function, array: Any, *args: Any, **options: Any) -> Any:
    """One that looks only at the shape and the type."""
    blank = np.broadcast_to(np.zeros((), wrap(array).dtype), wrap(array).shape)
    return lift(function(blank, *plain(args), **_options((), options)[1]))


for _function in _OF_ONE:
    rule(_function, always=True)(partial(_move, _function))
for _function in _OF_MANY:
    rule(_function, always=True)(partial(_join, _function))
for _function in (np.atleast_1d, np.atleast_2d, np.atleast_3d, np.broadcast_arrays, np.meshgrid):
    rule(_function)(partial(_each, _function))
for _function in (np.shape, np.ndim, np.size, np.zeros_like, np.ones_like, np.iscomplexobj):
    rule(_function)(partial(_of_shape, _function))
for _function in (np.diag_indices_from, np.triu_indices_from, np.tril_indices_from):
    rule(_function)(partial(_of_shape, _function))
rule(np.empty_like)(partial(_of_shape, np.zeros_like))
rule(np.isscalar)(lambda x: isinstance(x, Recorded) and x.ndim == 0)
rule(np.astype)(lambda x, dtype, copy=True: wrap(x).astype(dtype, copy=copy))
rule(np.result_type)(lambda *xs: np.result_type(*(getattr(x, "dtype", x) for x in xs)))


@rule(np.array, always=True)
def _array(thing: Any, dtype: Any = None, copy: Any = True, ndmin: int = 0, **_: Any) -> Any:
    made = _asarray(thing, dtype)
    if not isinstance(made, Recorded):
        return made
    return Recorded(np.array(made.cells, copy=copy or None, ndmin=ndmin), made.dtype)


@rule(np.asarray, np.asanyarray, always=True)
def _asarray(thing: Any, dtype: Any = None, **_: Any) -> Any:
    return wrap(thing) if dtype is None else cast(thing, dtype)


@rule(np.full)
def _full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    return np.broadcast_to(_asarray(fill_value, dtype), plain(shape)).copy()


@rule(np.full_like)
def _full_like(array: Any, fill_value: Any, dtype: Any = None, shape: Any = None) -> Any:
    return _full(wrap(array).shape if shape is None else shape, fill_value, dtype or array.dtype)


@rule(np.linspace)
def _linspace(
    start: Any, stop: Any, num: Any = 50, endpoint: bool = True, retstep: bool = False
) -> Any:
    start, stop = np.broadcast_arrays(wrap(start), wrap(stop))
    step = (stop - start) / max(num - endpoint, 1)
    made = wrap(np.multiply.outer(np.arange(plain(num)), step) + start)
    if endpoint and num > 1:
        made[-1] = stop
    return (made, step) if retstep else made


@rule(np.logspace)
def _logspace(start: Any, stop: Any, num: Any = 50, endpoint: bool = True, base: Any = 10.0) -> Any:
    return base ** _linspace(start, stop, num, endpoint)


@rule(np.geomspace)
def _geomspace(start: Any, stop: Any, num: Any = 50, endpoint: bool = True) -> Any:
    return np.sign(start) * _logspace(np.log10(abs(start)), np.log10(abs(stop)), num, endpoint)


@rule(np.block)
def _block(arrays: Any) -> Any:
    def cells(part: Any) -> Any:
        return [cells(each) for each in part] if isinstance(part, list) else wrap(part).cells

    return Recorded(made := np.block(cells(arrays)), made.dtype)


@rule(np.append)
def _append(array: Any, values: Any, axis: int | None = None) -> Any:
    return _join(np.concatenate, [array, values], axis=axis)


@rule(np.insert)
def _insert(array: Any, at: Any, values: Any, axis: int | None = None) -> Any:
    dtype = wrap(array).dtype
    return Recorded(np.insert(wrap(array).cells, plain(at), cast(values, dtype).cells, axis), dtype)


@rule(np.pad)
def _pad(array: Any, pad_width: Any, mode: str = "constant", constant_values: Any = 0) -> Any:
    if mode not in ("constant", "edge", "reflect", "symmetric", "wrap"):
        raise refusal(f'np.pad cannot record the mode "{mode}"', "use np.concatenate")
    array = wrap(array)
    fill = {"constant_values": cast(constant_values, array.dtype).cells} if mode[0] == "c" else {}
    return Recorded(np.pad(array.cells, plain(pad_width), mode, **fill), array.dtype)


@rule(np.roll, always=True)
def _roll(array: Any, shift: Any, axis: Any = None) -> Any:
    if not varies(shift):
        return _move(np.roll, array, shift, axis)
    length = np.size(array, axis)
    return np.take(wrap(array), (np.arange(length) - shift) % length, axis).reshape(np.shape(array))


@rule(np.where)
def _where(test: Any, *choices: Any) -> Any:
    if not choices:
        raise refusal("the length of np.where(mask) depends on the values", NO_SHAPE)
    dtype = common_type(choices)
    if varies(test) and dtype.kind == "c":
        parts = (np.real, np.imag)
        return joined(*(_where(test, *map(part, map(wrap, choices))) for part in parts))
    if varies(test):
        return elementwise("where", [test, *choices], dtype)
    return Recorded(np.where(plain(test), *(wrap(x).cells for x in choices)), dtype)


@rule(np.select)
def _select(tests: Any, choices: Any, default: Any = 0) -> Any:
    for test, choice in reversed(list(zip(tests, choices, strict=True))):
        default = _where(test, choice, default)
    return default


@rule(np.piecewise)
def _piecewise(x: Any, tests: Any, pieces: Any) -> Any:
    choices = [piece(x) if callable(piece) else piece for piece in pieces]
    default = choices.pop() if len(choices) > len(tests) else 0
    return cast(_select(list(tests)[::-1], choices[::-1], default), wrap(x).dtype)


@rule(np.choose)
def _choose(index: Any, choices: Any) -> Any:
    return _select([index == i for i in range(len(choices))], list(choices))


@rule(np.copyto, always=True)
def _copyto(target: Any, source: Any, where: Any = True) -> None:
    target[...] = _where(where, source, target)


rule(np.putmask, always=True)(lambda array, mask, values: _copyto(array, values, mask))


@rule(np.fill_diagonal, always=True)
def _fill_diagonal(array: Any, value: Any) -> None:
    array[(np.arange(min(array.shape)),) * array.ndim] = value


@rule(np.apply_along_axis, always=True)
def _apply_along_axis(function: Function, axis: int, array: Any, *args: Any, **more: Any) -> Any:
    rows, axis = np.moveaxis(wrap(array), axis, -1), axis % np.ndim(array)
    made = wrap([function(row, *args, **more) for row in rows.reshape(-1, rows.shape[-1])])
    made, new = made.reshape(rows.shape[:-1] + made.shape[1:]), made.ndim - 1
    return np.moveaxis(made, range(made.ndim - new, made.ndim), range(axis, axis + new))
