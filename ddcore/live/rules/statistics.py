"""Reductions, scans and summaries."""

from functools import partial
from typing import Any

import numpy as np

from ddcore.live.array import cast, wrap
from ddcore.live.rules import Function, rule


def _reduction(ufunc: Any, array: Any, axis: Any = None, *args: Any, **options: Any) -> Any:
    return ufunc.reduce(wrap(array), axis, *args, **options)


def _scan(ufunc: Any, array: Any, axis: Any = None, dtype: Any = None) -> Any:
    array = wrap(array)
    return ufunc.accumulate(array.ravel() if axis is None else array, axis or 0, dtype)


def _cumulative(ufunc: Any, array: Any, axis: Any = None, include_initial: bool = False) -> Any:
    made = _scan(ufunc, array, axis)
    return np.insert(made, 0, ufunc.identity, axis or 0) if include_initial else made


def _without_nan(function: Function, fill: float, array: Any, *args: Any, **options: Any) -> Any:
    return function(np.where(np.isnan(array := wrap(array)), fill, array), *args, **options)


def _of_numbers(function: Function, array: Any, *args: Any, **options: Any) -> Any:
    return function(array := wrap(array), *args, where=~np.isnan(array), **options)


rule(np.sum)(partial(_reduction, np.add))
rule(np.prod)(partial(_reduction, np.multiply))
rule(np.max, np.amax)(partial(_reduction, np.maximum))
rule(np.min, np.amin)(partial(_reduction, np.minimum))
rule(np.nanmax)(partial(_reduction, np.fmax))
rule(np.nanmin)(partial(_reduction, np.fmin))
rule(np.all)(partial(_reduction, np.logical_and))
rule(np.any)(partial(_reduction, np.logical_or))
rule(np.cumsum, always=True)(partial(_scan, np.add))
rule(np.cumprod, always=True)(partial(_scan, np.multiply))
rule(np.cumulative_sum)(partial(_cumulative, np.add))
rule(np.cumulative_prod)(partial(_cumulative, np.multiply))
rule(np.nansum)(partial(_without_nan, np.sum, 0))
rule(np.nanprod)(partial(_without_nan, np.prod, 1))
rule(np.nancumsum)(partial(_without_nan, np.cumsum, 0))
rule(np.nancumprod)(partial(_without_nan, np.cumprod, 1))
rule(np.nanargmax)(partial(_without_nan, np.argmax, -np.inf))
rule(np.nanargmin)(partial(_without_nan, np.argmin, np.inf))
rule(np.nanmean)(partial(_of_numbers, np.mean))
rule(np.nanvar)(partial(_of_numbers, np.var))
rule(np.nanstd)(partial(_of_numbers, np.std))
rule(np.std)(lambda a, *args, **options: np.sqrt(np.var(wrap(a), *args, **options)))
rule(np.ptp)(lambda a, *args, **more: wrap(a).max(*args, **more) - wrap(a).min(*args, **more))
rule(np.count_nonzero)(lambda a, *args, **options: np.sum(wrap(a) != 0, *args, **options))
rule(np.allclose)(lambda a, b, **options: np.all(np.isclose(wrap(a), wrap(b), **options)))
rule(np.array_equal)(lambda a, b: np.shape(a) == np.shape(b) and np.all(wrap(a) == b))
rule(np.isin)(lambda a, options: np.any(wrap(a)[..., None] == wrap(options).ravel(), -1))
rule(np.isposinf)(lambda x: wrap(x) == np.inf)
rule(np.isneginf)(lambda x: wrap(x) == -np.inf)
rule(np.sinc)(lambda x: np.where(x == 0, 1, np.sin(np.pi * x) / (np.pi * x)))


def _count(array: Any, axis: Any, keepdims: bool, where: Any) -> Any:
    if where is True:
        return np.size(array.cells, axis)
    return np.sum(np.broadcast_to(where, array.shape), axis, keepdims=keepdims)


@rule(np.mean)
def _mean(
    array: Any, axis: Any = None, dtype: Any = None, *, keepdims: bool = False, where: Any = True
) -> Any:
    total = np.sum(array := wrap(array), axis, dtype, keepdims=keepdims, where=where)
    return total / _count(array, axis, keepdims, where)


@rule(np.var)
def _var(
    array: Any, axis: Any = None, *, ddof: int = 0, keepdims: bool = False, where: Any = True
) -> Any:
    squares = ((array := wrap(array)) - _mean(array, axis, keepdims=True, where=where)) ** 2
    total = np.sum(squares, axis, keepdims=keepdims, where=where)
    return total / np.maximum(_count(array, axis, keepdims, where) - ddof, 0)


@rule(np.average)
def _average(array: Any, axis: Any = None, weights: Any = None, keepdims: bool = False) -> Any:
    if weights is None:
        return _mean(array, axis, keepdims=keepdims)
    array, weights = wrap(array), wrap(weights)
    if weights.shape != array.shape:
        weights = weights.reshape(-1, *[1] * (array.ndim - 1 - axis % array.ndim))
    weights = np.broadcast_to(weights, array.shape)
    total = np.sum(array * weights, axis, keepdims=keepdims)
    return total / np.sum(weights, axis, keepdims=keepdims)


@rule(np.cov)
def _cov(
    m: Any,
    y: Any = None,
    rowvar: bool = True,
    bias: bool = False,
    ddof: int | None = None,
    aweights: Any = None,
) -> Any:
    parts = [wrap(part) for part in (m, y) if part is not None]
    rows = np.vstack([part if rowvar else part.T for part in parts])
    ddof = int(not bias) if ddof is None else ddof
    centred = rows - _average(rows, 1, aweights, keepdims=True)
    if aweights is None:
        return np.squeeze(centred @ centred.T / (rows.shape[1] - ddof))
    total = np.sum(weights := wrap(aweights))
    return np.squeeze(centred * weights @ centred.T / (total - ddof * np.sum(weights**2) / total))


@rule(np.corrcoef)
def _corrcoef(x: Any, y: Any = None, rowvar: bool = True) -> Any:
    deviations = np.sqrt(np.diag(covariance := np.atleast_2d(_cov(x, y, rowvar))))
    return np.squeeze(np.clip(covariance / deviations[:, None] / deviations, -1, 1))


@rule(np.clip)
def _clip(a: Any, a_min: Any = None, a_max: Any = None, min: Any = None, max: Any = None) -> Any:
    made = wrap(a).copy()
    for bound, ufunc in ((a_min, np.maximum), (min, np.maximum), (a_max, np.minimum)):
        made = made if bound is None else ufunc(made, bound)
    return made if max is None else np.minimum(made, max)


@rule(np.round, np.around)
def _round(array: Any, decimals: int = 0) -> Any:
    array, scale = wrap(array), 10.0 ** abs(decimals)
    made = np.rint(array * scale) / scale if decimals >= 0 else np.rint(array / scale) * scale
    return cast(made, array.dtype)


@rule(np.nan_to_num)
def _nan_to_num(x: Any, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    x, most = wrap(x), np.finfo(float).max
    fills = [nan, most if posinf is None else posinf, -most if neginf is None else neginf]
    return np.select([np.isnan(x), x == np.inf, x == -np.inf], fills, x)


@rule(np.isclose)
def _isclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8) -> Any:
    a, b = wrap(a), wrap(b)
    return (abs(a - b) <= atol + rtol * abs(b)) & np.isfinite(b) | (a == b)
