"""numpy.linalg, from four kernels: elimination, Cholesky's, Householder's and Jacobi's."""

import math
from functools import cache, reduce
from typing import Any

import numpy as np

from ddcore.live.array import cast, kernel, plain, varies, wrap
from ddcore.live.rules import Function, rule

_EPSILON = float(np.finfo(float).eps)


@cache
def _result(function: Function) -> Any:
    """The class of named tuple that it returns."""
    return type(function(np.eye(1)))


def _eliminated(a: Any, b: Any) -> tuple[Any, Any]:
    """The solution of ax = b, and pivots whose product is the determinant."""
    (n, k), batch = b.shape[-2:], np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    sides = [np.broadcast_to(side, (*batch, *side.shape[-2:])) for side in (a, b)]
    work = math.prod(batch) * n * n * (n / 3 + k)
    made = kernel("solve", (n, k), sides, (*batch, n * k + n), work=work)
    return made[..., : n * k].reshape(*batch, n, k), made[..., n * k :]


@rule(np.linalg.solve)
def _solve(a: Any, b: Any) -> Any:
    a, b = wrap(a), wrap(b)
    return _eliminated(a, b[:, None])[0][..., 0] if b.ndim == 1 else _eliminated(a, b)[0]


def _pivots(a: Any) -> Any:
    return _eliminated(a := wrap(a), np.zeros((a.shape[-1], 0)))[1]


rule(np.linalg.inv)(lambda a: _solve(a, np.eye(wrap(a).shape[-1])))
rule(np.linalg.det)(lambda a: _pivots(a).prod(-1))


@rule(np.linalg.slogdet)
def _slogdet(a: Any) -> Any:
    pivots = _pivots(a)
    return _result(np.linalg.slogdet)(np.sign(pivots).prod(-1), np.log(abs(pivots)).sum(-1))


@rule(np.linalg.cholesky)
def _cholesky(a: Any, upper: bool = False) -> Any:
    a = wrap(a).mT if upper else wrap(a)
    lower = np.tril(kernel("cholesky", a.shape[-1:], [a], a.shape, work=a.size * a.shape[-1] / 6))
    return lower.mT if upper else lower


@rule(np.linalg.qr)
def _qr(a: Any, mode: str = "reduced") -> Any:
    *batch, m, n = (a := wrap(a)).shape
    k = m if mode == "complete" else min(m, n)
    work = 2 * math.prod(batch) * m * min(m, n) * (n + k)
    made = kernel("qr", (m, n, k), [a.mT], (*batch, n + k, m), work=work).mT
    r = np.triu(made[..., :k, :n])
    return r if mode == "r" else _result(np.linalg.qr)(made[..., n:], r)


def _thin_svd(a: Any) -> tuple[Any, Any, Any]:
    """U, s and V, in no order. A column of U whose singular value is zero is zero too."""
    *batch, m, n = a.shape
    if m < n:
        return _thin_svd(a.mT)[::-1]
    if m > 2 * n > 8:  # Rotations are cheaper on the small triangle.
        q, r = _qr(a)
        v, s, u = _thin_svd(r.mT)
        return q @ u, s, v
    rows = np.concatenate([a.mT, np.broadcast_to(np.eye(n), (*batch, n, n))], -1)
    turned = kernel("jacobi", (m, n), [rows], rows.shape, work=15 * rows.size * n).mT
    s = np.linalg.norm(turned[..., :m, :], axis=-2)
    return turned[..., :m, :] / np.where(s == 0, 1, s)[..., None, :], s, turned[..., m:, :]


def _columns(a: Any, order: Any) -> Any:
    return np.take_along_axis(a, order[..., None, :], -1)


def _completed(vectors: Any, full: bool) -> Any:
    """Orthonormal columns that start with these, and take the place of any that are zero."""
    q, r = _qr(vectors, "complete" if full else "reduced")
    q[..., : r.shape[-1]] *= np.where(np.linalg.diagonal(r) < 0, -1, 1)[..., None, :]
    return q


@rule(np.linalg.svd)
def _svd(a: Any, full_matrices: bool = True, compute_uv: bool = True, hermitian: Any = 0) -> Any:
    u, s, v = _thin_svd(wrap(a))
    s = np.take_along_axis(s, order := np.argsort(-s), -1)
    if not compute_uv:
        return s
    u, v = (_completed(_columns(side, order), full_matrices) for side in (u, v))
    return _result(np.linalg.svd)(u, s, v.mT)


@rule(np.linalg.eigh)
def _eigh(a: Any, UPLO: str = "L") -> Any:
    a = wrap(a) if UPLO == "L" else wrap(a).mT
    a = np.where(np.tri(a.shape[-1], dtype=bool), a, a.mT)
    # With no eigenvalue below zero, the singular vectors are the eigenvectors.
    shift = 1.5 * np.linalg.norm(a, axis=(-2, -1), keepdims=True)
    _, s, v = _thin_svd(a + shift * np.eye(a.shape[-1]))
    v = _columns(v, np.argsort(s))
    return _result(np.linalg.eigh)(np.sum(v * (a @ v), -2), v)


rule(np.linalg.eigvalsh)(lambda a, UPLO="L": _eigh(a, UPLO)[0])
rule(np.linalg.svdvals)(lambda a: _svd(a, compute_uv=False))


def _inverted(s: Any, cutoff: Any) -> Any:
    return np.where(s <= cutoff * s.max(-1, keepdims=True), 0, 1 / s)


@rule(np.linalg.pinv)
def _pinv(a: Any, rcond: Any = None, hermitian: bool = False, rtol: Any = 1e-15) -> Any:
    u, s, v = _thin_svd(wrap(a))
    return (v * _inverted(s, rtol if rcond is None else rcond)[..., None, :]) @ u.mT


@rule(np.linalg.lstsq)
def _lstsq(a: Any, b: Any, rcond: Any = None) -> Any:
    """The residuals are those of a matrix of full rank, since their shape cannot vary."""
    a, b = wrap(a), wrap(b)
    u, s, v = _thin_svd(a) if varies(a) else _known_svd(a)
    gains = _inverted(s, _EPSILON * max(a.shape) if rcond is None else np.maximum(rcond, _EPSILON))
    x = (v * gains) @ (u.T @ b)
    misses = np.atleast_1d(np.sum((a @ x - b) ** 2, 0)) if a.shape[0] > a.shape[1] else np.zeros(0)
    return x, misses, np.count_nonzero(gains), np.sort(s)[::-1]


def _known_svd(a: Any) -> tuple[Any, Any, Any]:
    u, s, vt = np.linalg.svd(plain(a), full_matrices=False)
    return u, s, vt.T


@rule(np.linalg.matrix_rank)
def _matrix_rank(a: Any, tol: Any = None) -> Any:
    s = _thin_svd(a := wrap(a))[1]
    least = s.max(-1, keepdims=True) * max(a.shape[-2:]) * _EPSILON if tol is None else tol
    return np.count_nonzero(s > least, -1)


@rule(np.linalg.cond)
def _cond(a: Any, p: Any = None) -> Any:
    if p in (None, 2):
        return (s := _thin_svd(wrap(a))[1]).max(-1) / s.min(-1)
    return _norm(a, p, (-2, -1)) * _norm(np.linalg.inv(a), p, (-2, -1))


@rule(np.linalg.matrix_power)
def _matrix_power(a: Any, n: Any) -> Any:
    a, n = wrap(a), n.__index__()
    a, factors = np.linalg.inv(a) if n < 0 else a, []
    for bit in reversed(f"{abs(n):b}"):
        factors += [a] * int(bit)
        a = a @ a
    identity = cast(np.broadcast_to(np.eye(a.shape[-1]), a.shape), a.dtype)
    return reduce(np.matmul, factors or [identity]).copy()


@rule(np.linalg.norm)
def _norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    x = cast(x, float) if wrap(x).dtype.kind != "f" else wrap(x)
    axes = tuple(range(x.ndim)) if axis is None else tuple(np.atleast_1d(axis).tolist())
    if ord is None or (isinstance(ord, str) and ord == "fro"):
        return np.sqrt(np.sum(x * x, axes, keepdims=keepdims))
    if len(axes) == 2:
        x = np.moveaxis(x, axes, (-2, -1))
        if ord in ("nuc", 2, -2):
            parts = _thin_svd(x)[1]
        else:
            parts = abs(x).sum(-2 if abs(ord) == 1 else -1)
        made = parts.sum(-1) if ord == "nuc" else parts.max(-1) if ord > 0 else parts.min(-1)
        return np.expand_dims(made, axes) if keepdims else made
    if not varies(ord) and np.isinf(ord):
        return (np.max if ord > 0 else np.min)(abs(x), axes, keepdims=keepdims)
    if not varies(ord) and ord == 0:
        return np.sum(x != 0, axes, float, keepdims=keepdims)
    return np.sum(abs(x) ** ord, axes, keepdims=keepdims) ** (1 / ord)


@rule(np.linalg.vector_norm)
def _vector_norm(x: Any, axis: Any = None, keepdims: bool = False, ord: Any = 2) -> Any:
    made = _norm(wrap(x).ravel() if axis is None else x, ord, axis, keepdims)
    return made.reshape([1] * np.ndim(x)) if keepdims and axis is None else made


rule(np.linalg.matrix_norm)(lambda x, keepdims=False, ord="fro": _norm(x, ord, (-2, -1), keepdims))
