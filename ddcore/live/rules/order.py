"""Sorting, searching, picking by index, and counting into bins."""

from functools import partial
from typing import Any

import numpy as np

from ddcore.live import refusal
from ddcore.live.array import cast, kernel, plain, varies, wrap
from ddcore.live.rules import Function, rule


def _along(array: Any, axis: int | None) -> tuple[Any, int]:
    array = wrap(array)
    return (array.ravel(), 0) if axis is None else (array, axis % array.ndim)


@rule(np.argsort)
def _argsort(array: Any, axis: int | None = -1, kind: Any = None, stable: Any = None) -> Any:
    array, axis = _along(array, axis)
    if array.dtype.kind == "U":
        raise refusal("live words cannot be sorted", "sort numbers, and pick the words by index")
    rows = np.moveaxis(array, axis, -1)
    work = 4 * rows.size * np.log2(rows.shape[-1] + 1)
    return np.moveaxis(kernel("argsort", rows.shape[-1:], [rows], rows.shape, int, work), -1, axis)


@rule(np.sort)
def _sort(array: Any, axis: int | None = -1, kind: Any = None, stable: Any = None) -> Any:
    array, axis = _along(array, axis)
    return np.take_along_axis(array, np.argsort(array, axis, stable=True), axis)


# Wholly sorted is one of the orders that these may give.
rule(np.partition)(lambda array, kth, axis=-1: _sort(array, axis))
rule(np.argpartition)(lambda array, kth, axis=-1: _argsort(array, axis))


@rule(np.lexsort)
def _lexsort(keys: Any) -> Any:
    order = np.argsort(wrap(keys[0]), stable=True)
    for key in list(keys)[1:]:
        order = wrap(order)[np.argsort(wrap(key)[order], stable=True)]
    return order


def _arg(extreme: Function, array: Any, axis: int | None = None, keepdims: bool = False) -> Any:
    rows, along = _along(array, axis)
    length = rows.shape[along]
    places = np.arange(length).reshape(-1, *[1] * (rows.ndim - along - 1))
    found = (rows == extreme(rows, along, keepdims=True)) | np.isnan(rows)
    first = np.min(np.where(found, places, length), along, keepdims=keepdims)
    return first.reshape([1] * np.ndim(array)) if keepdims and axis is None else first


rule(np.argmax)(partial(_arg, np.max))
rule(np.argmin)(partial(_arg, np.min))


@rule(np.take)
def _take(array: Any, indices: Any, axis: int | None = None, mode: str = "raise") -> Any:
    (array, axis), indices = _along(array, axis), cast(indices, int)
    length = array.shape[axis]
    if mode != "raise":
        indices = indices % length if mode == "wrap" else np.clip(indices, 0, length - 1)
    return array[(*[slice(None)] * axis, indices)]


def _key_along(shape: tuple[int, ...], indices: Any, axis: int) -> tuple[Any, ...]:
    grids = np.indices(shape, sparse=True)
    return (*grids[:axis], indices, *grids[axis + 1 :])


@rule(np.take_along_axis)
def _take_along_axis(array: Any, indices: Any, axis: int | None = -1) -> Any:
    array, axis = _along(array, axis)
    return array[_key_along(array.shape, indices, axis)]


@rule(np.put_along_axis, always=True)
def _put_along_axis(array: Any, indices: Any, values: Any, axis: int) -> None:
    array[_key_along(array.shape, indices, axis % array.ndim)] = values


@rule(np.put, always=True)
def _put(array: Any, indices: Any, values: Any) -> None:
    array[np.unravel_index(np.mod(indices, array.size), array.shape)] = values


@rule(np.unravel_index)
def _unravel_index(indices: Any, shape: Any) -> Any:
    strides = [np.prod(shape[axis + 1 :], dtype=int) for axis in range(len(shape))]
    return tuple(indices // stride % n for stride, n in zip(strides, shape, strict=True))


@rule(np.searchsorted)
def _searchsorted(array: Any, values: Any, side: str = "left") -> Any:
    array, values = wrap(array), wrap(values)
    work = values.size * np.log2(array.size + 1)
    return kernel("search", (int(side == "right"),), [array, values], values.shape, int, work)


@rule(np.digitize)
def _digitize(x: Any, bins: Any, right: bool = False) -> Any:
    bins, side = wrap(bins), "left" if right else "right"
    falling = len(bins) - _searchsorted(bins[::-1], x, side)
    return np.where(bins[0] <= bins[-1], _searchsorted(bins, x, side), falling)


@rule(np.quantile)
def _quantile(array: Any, q: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    array = wrap(array)
    axes = tuple(range(array.ndim)) if axis is None else tuple(np.atleast_1d(axis))
    rows = np.moveaxis(array, axes, range(len(axes)))
    ordered = wrap(np.sort(rows.reshape(-1, *rows.shape[len(axes) :]), 0))
    place = wrap(q) * (len(ordered) - 1)
    low, high = ordered[cast(np.floor(place), int)], ordered[cast(np.ceil(place), int)]
    made = low + (high - low) * wrap(place % 1)[(..., *[None] * (ordered.ndim - 1))]
    made = np.where(np.isnan(ordered[-1]), np.nan, made)
    return np.expand_dims(made, [a % array.ndim - array.ndim for a in axes]) if keepdims else made


rule(np.percentile)(lambda a, q, *args, **options: _quantile(a, wrap(q) / 100, *args, **options))
rule(np.median)(lambda array, *args, **options: _quantile(array, 0.5, *args, **options))


@rule(np.bincount)
def _bincount(x: Any, weights: Any = None, minlength: int = 0) -> Any:
    if not varies(x):
        minlength = len(np.bincount(plain(x), minlength=minlength))
    elif not minlength:
        raise refusal("the length of np.bincount depends on the values", "give it minlength=")
    counts = wrap(np.zeros(minlength, int if weights is None else float))
    np.add.at(counts, cast(x, int), 1 if weights is None else weights)
    return counts


@rule(np.histogram_bin_edges)
def _edges(x: Any, bins: Any = 10, range: Any = None) -> Any:
    if isinstance(bins, str):
        raise refusal(f'bins="{bins}" depends on the values', "give a number of bins")
    if np.ndim(wrap(bins)):
        return wrap(bins)
    low, high = (np.min(x), np.max(x)) if range is None else range
    margin = (low == high) / 2
    return wrap(np.linspace(low - margin, high + margin, plain(bins) + 1))


def _counted(columns: list[Any], edges: list[Any], weights: Any, density: bool) -> Any:
    """What lies outside goes to an extra bin on each side."""
    places = tuple(
        np.searchsorted(cuts, x, "right") - (x == cuts[-1])
        for x, cuts in zip(columns, edges, strict=True)
    )
    counts = wrap(np.zeros([len(cuts) + 1 for cuts in edges], int if weights is None else float))
    np.add.at(counts, places, 1 if weights is None else wrap(weights).ravel())
    counts = counts[(slice(1, -1),) * len(edges)]
    if not density:
        return counts
    widths = [np.diff(cuts) for cuts in edges]
    return counts / (np.multiply.outer(*widths) if widths[1:] else widths[0]) / counts.sum()


@rule(np.histogram)
def _histogram(
    x: Any, bins: Any = 10, range: Any = None, density: bool = False, weights: Any = None
) -> Any:
    edges = _edges(x := wrap(x).ravel(), bins, range)
    return _counted([x], [edges], weights, density), edges


@rule(np.histogram2d)
def _histogram2d(
    x: Any, y: Any, bins: Any = 10, range: Any = None, density: bool = False, weights: Any = None
) -> Any:
    columns = [wrap(x), wrap(y)]
    each = bins if hasattr(bins, "__len__") and len(bins) == 2 else [bins, bins]
    edges = list(map(_edges, columns, each, [None, None] if range is None else range, strict=True))
    return _counted(columns, edges, weights, density), *edges
