"""Differences, integrals, interpolation, convolution and polynomials."""

from functools import partial
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial import chebyshev, legendre, polynomial

from ddcore.live.array import cast, plain, wrap
from ddcore.live.rules import Function, rule


@rule(np.diff)
def _diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    rows = np.moveaxis(wrap(a), axis, 0)

    def end(part: Any) -> Any:
        part = wrap(part)
        return np.moveaxis(part, axis, 0) if part.ndim else np.broadcast_to(part, rows[:1].shape)

    rows = np.concatenate([end(part) for part in (prepend, a, append) if part is not None])
    for _ in range(n):
        rows = rows[1:] != rows[:-1] if rows.dtype == bool else rows[1:] - rows[:-1]
    return np.moveaxis(rows, 0, axis)


@rule(np.gradient)
def _gradient(f: Any, *spacings: Any, axis: Any = None) -> Any:
    f = wrap(f)
    axes = range(f.ndim) if axis is None else np.atleast_1d(axis).tolist()
    slopes = []
    for at, along in enumerate(axes):
        rows, spacing = np.moveaxis(f, along, -1), spacings[at % len(spacings)] if spacings else 1
        gaps = np.diff(spacing) if np.ndim(spacing) else spacing * np.ones(rows.shape[-1] - 1)
        chords, before, after = np.diff(rows) / gaps, gaps[:-1], gaps[1:]
        inner = (chords[..., :-1] * after + chords[..., 1:] * before) / (before + after)
        whole = np.concatenate([chords[..., :1], inner, chords[..., -1:]], -1)
        slopes.append(np.moveaxis(whole, -1, along))
    return tuple(slopes) if slopes[1:] else slopes[0]


@rule(np.trapezoid)
def _trapezoid(y: Any, x: Any = None, dx: Any = 1.0, axis: int = -1) -> Any:
    rows = np.moveaxis(wrap(y), axis, -1)
    if x is not None:
        dx = np.diff(np.moveaxis(wrap(x), axis, -1) if wrap(x).ndim > 1 else wrap(x))
    return np.sum(dx * (rows[..., 1:] + rows[..., :-1]) / 2, -1)


@rule(np.interp)
def _interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Any:
    x, xp, fp = wrap(x), wrap(xp), cast(fp, float)
    at = np.searchsorted(xp[1:-1], x, "right")
    slopes = wrap(np.diff(fp) / np.diff(xp)) if len(xp) > 1 else wrap([0.0])
    inside = np.where(x == xp[at], fp[at], slopes[at] * (x - xp[at]) + fp[at])
    ends = [fp[0] if left is None else left, fp[-1] if right is None else right, fp[-1]]
    return np.select([x < xp[0], x > xp[-1], x == xp[-1]], ends, inside)


@rule(np.convolve)
def _convolve(a: Any, v: Any, mode: str = "full") -> Any:
    short, long = sorted((np.atleast_1d(wrap(a)), np.atleast_1d(wrap(v))), key=len)
    n = len(short)
    margins = {"full": (n - 1, n - 1), "same": (n // 2, (n - 1) // 2), "valid": (0, 0)}[mode]
    return sliding_window_view(np.pad(long, margins), n) @ wrap(short)[::-1]


@rule(np.correlate)
def _correlate(a: Any, v: Any, mode: str = "valid") -> Any:
    a, v = wrap(a), wrap(v)
    return _convolve(a, v[::-1], mode) if len(a) >= len(v) else _convolve(v, a[::-1], mode)[::-1]


@rule(np.vander, always=True)
def _vander(x: Any, N: Any = None, increasing: bool = False) -> Any:
    made = np.repeat(wrap(x)[:, None], len(x) if N is None else N, 1)
    made[:, :1] = 1
    return np.cumprod(made, 1)[:, :: 1 if increasing else -1]


@rule(np.polyval)
def _polyval(p: Any, x: Any) -> Any:
    made = np.zeros_like(x := wrap(x))
    for coefficient in p:
        made = made * x + coefficient
    return made


def _fitted(basis: Any, y: Any, rcond: Any, weights: Any) -> Any:
    y = wrap(y)
    if weights is not None:
        basis, y = basis * wrap(weights)[:, None], (y.T * weights).T
    scale = np.linalg.norm(basis, axis=0)
    scale = np.where(scale == 0, 1, scale)
    rcond = len(y) * np.finfo(float).eps if rcond is None else rcond
    return (np.linalg.lstsq(basis / scale, y, rcond)[0].T / scale).T


@rule(np.polyfit)
def _polyfit(x: Any, y: Any, deg: Any, rcond: Any = None, *, w: Any = None) -> Any:
    return _fitted(_vander(cast(x, float), plain(deg) + 1), y, rcond, w)


@rule(np.polyder)
def _polyder(p: Any, m: int = 1) -> Any:
    for _ in range(m):
        p = wrap(p)[:-1] * np.arange(len(p) - 1, 0, -1)
    return p


@rule(np.polyint)
def _polyint(p: Any) -> Any:
    return np.append(wrap(p) / np.arange(len(p), 0, -1), 0)


@rule(np.polyadd)
def _polyadd(a: Any, b: Any) -> Any:
    n = max(len(a), len(b))
    return np.pad(wrap(a), (n - len(a), 0)) + np.pad(wrap(b), (n - len(b), 0))


@rule(np.poly)
def _poly(roots: Any) -> Any:
    made = wrap([1.0])
    for root in roots:
        made = _convolve(made, [1, -root])
    return made


rule(np.polysub)(lambda a, b: _polyadd(a, -wrap(b)))
rule(np.polymul)(_convolve)


def _basis(following: Function, x: Any, deg: Any) -> Any:
    """`following` gives the polynomial of degree n from the two before it."""
    terms = [np.ones(np.shape(x := cast(x, float))), x]
    for n in range(2, deg + 1):
        terms.append(following(x, n, terms[-1], terms[-2]))
    return np.stack(terms[: deg + 1], -1)


def _series(following: Function, x: Any, c: Any) -> Any:
    return np.tensordot(wrap(c), _basis(following, x, len(c) - 1), (0, -1))


def _series_fit(following: Function, x: Any, y: Any, deg: Any, *, w: Any = None) -> Any:
    return _fitted(_basis(following, x, deg), y, None, w)


_FAMILIES: list[tuple[Any, str, Function]] = [
    (polynomial, "poly", lambda x, n, last, before: last * x),
    (chebyshev, "cheb", lambda x, n, last, before: last * (2 * x) - before),
    (legendre, "leg", lambda x, n, last, before: (last * x * (2 * n - 1) - before * (n - 1)) / n),
]
for _module, _prefix, _following in _FAMILIES:
    for _suffix, _recorder in (("vander", _basis), ("val", _series), ("fit", _series_fit)):
        rule(getattr(_module, _prefix + _suffix))(partial(_recorder, _following))
