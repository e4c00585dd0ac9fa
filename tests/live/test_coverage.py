"""Each way to call numpy that the manual lists, on a live matrix `a` and a live vector `v`."""

import math

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy import special

from tests.live.running import array_input, assert_matches

RNG = np.random.default_rng(3)
A, V, C, X = RNG.normal(size=(4, 4)), RNG.normal(size=7), RNG.normal(size=(3, 4, 5)), np.arange(7.0)
TALL = RNG.normal(size=(30, 6))

CASES = {
    "arithmetic": """
        -v; +v; abs(v); v ** 2; 2 ** v; abs(v) ** v; v // 0.3; v % 0.3; v % -0.3; divmod(v, 0.7)[0]
        np.fmod(v, 0.3); np.reciprocal(v); np.square(v); np.cbrt(v); np.exp2(v); np.expm1(v)
        np.log10(abs(v)); np.log2(abs(v)); np.log1p(abs(v)); np.logaddexp(v, 1); np.logaddexp2(v, 1)
        np.sin(v) + np.cos(v) + np.tan(v); np.sinh(v) + np.cosh(v) + np.tanh(v); np.sinc(v)
        np.arcsin(v / 9) + np.arccos(v / 9) + np.arctan(v); np.arctan2(v, X); np.hypot(v, X)
        np.arcsinh(v) + np.arccosh(1 + v * v) + np.arctanh(v / 9); np.deg2rad(v); np.degrees(v)
        np.floor(v) + np.ceil(v) + np.trunc(v); np.rint(np.floor(v * 4) / 2); v.round(1); np.round(v * 99, -1)
        np.sign(v); np.copysign(X, v); np.heaviside(np.floor(v), 0.5); np.modf(v)[0]; np.signbit(v)
        np.maximum(v, 0); np.fmin(np.log(v), 0); v.clip(-0.5, 0.5); np.clip(v, max=0); np.clip(X, v, None)
        np.nan_to_num(np.log(v), nan=7); np.isnan(np.log(v)); np.isfinite(1 / np.floor(v)); np.isinf(v)
        np.sqrt(v); np.divide(1, v, out=np.zeros(7), where=v > 0); np.exp([v[0], 1, v[2]])
        special.erf(v * 2); special.erfc(v * 3); special.ndtr(v); special.expit(v); special.gamma(v * 3)
        special.gammaln(abs(v) * 20); special.xlogy(v > 0, v); special.logit(special.expit(v))
    """,
    "logic": """
        (v > 0) & (v < 1); (v <= 0) | (v >= 1); (v > 0) ^ (X > 2); ~(v > 0); (v > 0) + (v > 1); (v > 0) * 2.5
        np.logical_and(v, X); np.logical_not(np.floor(v)); np.isclose(v, X, atol=1); np.isin(np.floor(v), [0, 1])
        v.astype(int); v.astype(bool); (v * 9).astype(int) // 2; (v * 9).astype(int) & 3; ~v.astype(int)
        1 << abs(v).astype(int); np.where(v > 0, v, X); np.where(X > 2, v, 0); np.select([v > 1, v > 0], [X, v], -1)
        np.piecewise(v, [v < 0], [np.square, 2]); np.choose((v > 0).astype(int), [X, v]); np.allclose(v, v)
    """,
    "reductions": """
        a.sum(); a.sum(0); a.sum(axis=(0, 1), keepdims=True); a.prod(1); a.max(-1); np.amin(a, 0); np.ptp(a, 1)
        a.mean(1, keepdims=True); a.var(); a.std(0, ddof=1); a.sum(where=a > 0); a.max(where=a < 0, initial=-9)
        (a > 0).sum(); (a > 0).mean(0); (a > 1).any(0); (a > -1).all(); np.count_nonzero(a > 0, axis=1)
        np.nansum(np.log(v)); np.nanmean(np.log(v)); np.nanstd(np.log(v)); np.nanmax(np.log(v)); np.nanargmin(np.log(v))
        a.cumsum(); a.cumsum(0); np.cumprod(a, 1); np.cumulative_sum(v, include_initial=True); (v > 0).cumsum()
        np.minimum.accumulate(a, 1); np.logaddexp.reduce(a); np.subtract.reduce(v); np.add.reduceat(v, [0, 2, 5])
        np.multiply.outer(v, X); np.greater.outer(v, v); np.average(a, 0, [1, 2, 3, 4]); v[:0].sum() + v[0]
        np.median(a); np.median(a, 0); np.quantile(a, [0.1, 0.8], axis=1); np.percentile(X, 50 + 10 * v[0])
        np.cov(a); np.cov(v); np.cov(v, X); np.cov(a, rowvar=False, bias=True); np.cov(a, aweights=X[1:5]); np.corrcoef(a)
    """,
    "order": """
        np.sort(v); np.sort(a, 0); np.sort(a, None); a.argsort(); np.argsort(np.log(v), stable=True); np.lexsort([v, X // 3])
        a.argmax(); a.argmin(0); a.argmax(1, keepdims=True); np.unravel_index(a.argmax(), a.shape); np.partition(v, 2)[2]
        np.searchsorted(X, v * 3); np.searchsorted(np.sort(v), v, "right"); np.digitize(v, [-1, 0, 1]); np.digitize(v, [1, 0])
        X[v.argmax()]; X[-1 - v.argmax()]; C[:, a.argmax(0)]; C[1, :, a.argmax(0)]; C[..., None, a.argmin(1)]
        a[np.arange(4), a.argmax(1)]; a[a.argmax(0)[:, None], a.argmin(1)]; C[[True, False, True], a[0].argmax()]
        X.take(v.argsort()); np.take(a, v.argsort(), 1, mode="clip"); np.take_along_axis(a, a.argsort(0), 0); np.roll(X, v.argmax())
        np.histogram(v)[0]; np.histogram(v, [-1, 0, 2], weights=X)[0]; np.histogram(X, 3, (v.min(), 5))[1]
        np.histogram2d(v, X, (2, 3), density=True)[0]; np.bincount([0, 1, 1, 2, 0, 4, 4], v)
    """,
    "moves": """
        a.T; a.reshape(2, -1); a.ravel("F"); a.flatten(); a[::-1, 1::2]; a[None].squeeze(); np.swapaxes(a * C[0, :, :4], 0, 1)
        np.tile(v, (2, 2)); v.repeat(2); np.roll(a, 1, 0); np.flip(a); np.rot90(a); np.triu(a, 1); np.diag(v); a.diagonal()
        np.hstack([v, 1, X]); np.vstack((v, X)); np.dstack([a, a]); np.block([[a, np.eye(4)]]); np.append(v, 2); np.insert(v, 1, 9)
        np.delete(v, 2); np.split(a, 2)[1]; np.pad(a, 1); np.pad(v, (2, 1), "reflect"); np.pad(X, 1, constant_values=v[0])
        np.meshgrid(v, X)[0]; np.atleast_2d(v); np.broadcast_to(v, (2, 7)); sliding_window_view(np.pad(a, 1), (3, 3))
        np.array([[v[0], 1], [0, v[1]]]); np.full(3, v[0]); np.full_like(v, v[1]); np.r_[v, 0:3]; np.c_[v, X]; v.tolist()
        np.linspace(v[0], v[1], 5); np.linspace(0, v, 3, endpoint=False); np.logspace(v[0], 2, 4); np.geomspace(1, 9 + v[0], 4)
        np.apply_along_axis(np.cumsum, 0, a); np.mgrid[0:2, 0:3][1] * v[0]; np.float64(v[0]); np.zeros_like(v, dtype=int) + v
    """,
    "products": """
        a @ a; v @ v; a @ v[:4]; v[:4] @ C; C.mT @ a; np.dot(v[:4], C); np.dot(v, 2); A.dot(a); np.inner(a, a); np.vdot(a, a)
        np.outer(v, X); np.tensordot(a, C, (1, 1)); np.tensordot(a, a); np.kron(a, A[:2]); np.cross(v[:3], a[:, :3]); a.trace()
        np.matvec(a, v[:4]); np.vecmat(v[:4], a); np.vecdot(a, A); np.linalg.multi_dot([a, A, a]); (a > 0) @ (a > 1)
        np.einsum("ii", a); np.einsum("ii->i", a); np.einsum("ji", a); np.einsum("ij->j", a); np.einsum("i,j", v, X)
        np.einsum("bij,ik->bkj", C, a); np.einsum("...ij,i->...j", C, a[0]); np.einsum("i,ij,j", a[0], a, a[1]); np.einsum("ij,kl->ik", a, a)
    """,
    "linalg": """
        np.linalg.solve(a, v[:4]); np.linalg.solve(a, C); np.linalg.inv(a * C[..., :4]); np.linalg.det(a); np.linalg.slogdet(a)
        np.linalg.cholesky(a @ a.T); np.linalg.cholesky(a @ a.T, upper=True); np.linalg.matrix_power(a, -3); np.linalg.matrix_power(a, 1)
        np.linalg.qr(a).Q; np.linalg.qr(a[:2])[1]; np.linalg.qr(a[:, :2], "complete")[0]; np.linalg.qr(C * v[:5], "r")
        np.linalg.svd(a).U; np.linalg.svd(a[:3]).Vh; np.linalg.svd(C * v[:5], False).U; np.linalg.svdvals(TALL * v[:6])
        np.linalg.svd(TALL * v[:6], full_matrices=False).U; np.linalg.eigh(a).eigenvectors; np.linalg.eigvalsh(a, "U")
        np.linalg.pinv(a[:3]); np.linalg.pinv(np.outer(v, X), 1e-10); np.linalg.pinv(TALL.T * v[:6, None]); np.linalg.cond(a); np.linalg.cond(a, 1)
        np.linalg.lstsq(a[:, :2], a)[0]; np.linalg.lstsq(a[:, :2], v[:4])[1]; np.linalg.lstsq(A[:2], v[:2])[0]; np.linalg.matrix_rank(np.outer(v, X))
        np.linalg.norm(a); np.linalg.norm(v, 1); np.linalg.norm(v, np.inf); np.linalg.norm(a, 3, 0); np.linalg.norm(v, 3 + abs(v[0]))
        np.linalg.norm(a, 2); np.linalg.norm(a, "nuc"); np.linalg.norm(a, 1); np.linalg.norm(a, -np.inf); np.linalg.vector_norm(a, ord=1)
    """,
    "series": """
        np.diff(a, axis=0); np.diff(v, 2); np.diff(v, prepend=0); np.gradient(v, X**2); np.gradient(a, 0.1); np.trapezoid(a, axis=0)
        np.interp(v * 4, X, X**2); np.interp(X - 3, np.sort(v), X, left=-1); np.interp(X, X, v); np.interp(v[0], [0, 1], [2, 5])
        np.convolve(v, a[0]); np.convolve(a[0], v, "same"); np.convolve(v, [1, 2, 3], "valid"); np.correlate(v, a[0], "same"); np.correlate(a[0], v, "same")
        np.vander(v, 3); np.vander(v, increasing=True); np.polyval(v, X); np.polyfit(v, X, 2); np.polyfit(X, v, 1, w=X + 1); np.polyfit(X[:4], a, 2)
        np.polyder(v); np.polyint(v); np.polymul(v, X + 1); np.polysub(v, a[0]); np.poly(v); np.poly1d([1, 2, 3])(v)
        np.polynomial.polynomial.polyfit(v, X, 2); np.polynomial.legendre.legvander(v, 4); np.polynomial.chebyshev.chebval(X / 7, v)
        np.polynomial.Polynomial.fit(v, X, 2).deriv()(X); np.polynomial.Polynomial(v)(X)
    """,
    "complex": """
        abs(np.fft.fft(v)); np.fft.rfft(a, axis=0).imag; np.fft.irfft(np.fft.rfft(v) * [1, 1, 0, 0], 7); np.fft.irfft(np.fft.rfft(a))
        np.fft.ifft(np.fft.fft(X) * (v > 0)).real; np.fft.fft(v, 40, norm="ortho").real; np.fft.ifft2(np.fft.fft2(a) ** 2).real
        np.angle(np.exp(1j * v) / (v + 2j)); np.real(np.sqrt(v + 0.1j) ** 3); np.where(v > 0, 1j, v).imag; np.exp(1j * v).mean().real
    """,
    "words": """
        np.where(v > 0, "up", "<down>"); np.array(["a", "b", "c", "d"])[a.argmax(0)]; np.where(v[0] > 0, "é", "")
        np.select([v > 1, v > 0], ["high", "middle"], "low") == "low"; np.append(np.where(v > 0, "x", "y"), "z")
    """,
    "python": """
        float(v[0]); int(v[0] * 9); round(v[0] * 9); round(v[0], 2); max(v[0], v[1], 0); min(v); sum(v); max(x for x in v)
        math.exp(v[0]); math.log(2 + abs(v[0]), 3); math.floor(v[0]); math.hypot(*v); math.pow(2, v[0]); math.factorial(v.argmax()); math.comb(5, v.argmax())
        np.random.default_rng(0).uniform(v, 9); np.random.default_rng(0).permutation(v); np.random.default_rng().normal(v)
        np.random.default_rng(0).choice(7, 20, p=abs(v) / abs(v).sum()); np.random.normal(0, abs(v[0]), 3); np.random.randn(7) + v
    """,
}


@pytest.mark.parametrize("group", CASES)
def test_calls_give_numpys_results(group):
    calls = [call.strip() for line in CASES[group].strip().splitlines() for call in line.split(";")]
    source = "lambda a, v: {" + ", ".join(f"{call!r}: {call}" for call in calls) + "}"
    names = {"math": math, "special": special, "sliding_window_view": sliding_window_view}
    function = eval(compile(source, __file__, "eval"), globals() | names)
    made = assert_matches(function, array_input("a", A), array_input("v", V))
    assert set(made.live) == set(calls)


def test_writing_in_place_reaches_every_view():
    def written(a, v):
        b, counts, low, spectrum = np.zeros((4, 4)), np.zeros(3, int), a.copy(), np.fft.rfft(X)
        row, turned = b[1], b.T
        row += v[:4]
        turned[2] = a[0]
        b[a.argmax(0), [0, 1, 2, 3]] = 9
        b[v.argmax() % 4] *= 2
        counts[0] = v[0] * 10
        np.add.at(counts, (v > 0).astype(int), 1)
        low[low > 0] = 0
        low[1:, a[0] > 0] = 5
        np.multiply(low, 2, out=low)
        low.sort(0)
        np.put(a, [1, 2], v[:2])
        np.copyto(v, X, where=v < 0)
        total = first = v[0]
        total += 1
        spectrum[np.arange(4) > a[0, 0] + 1] = 0
        made = {"row": row, "turned": turned, "counts": counts, "low": low, "a": a, "v": v}
        return made | {"first": first, "total": total, "filtered": np.fft.irfft(spectrum)}

    assert_matches(written, array_input("a", A), array_input("v", V))
