"""Complex numbers, as their two real parts, and the Fourier transform."""

from functools import partial
from typing import Any

import numpy as np

from ddcore.live.array import joined, plain, wrap
from ddcore.live.rules import Function, rule


def _bilinear(product: Function, a: Any, b: Any) -> Any:
    if a.dtype.kind != "c":
        return joined(product(a, b.real), product(a, b.imag))
    if b.dtype.kind != "c":
        return joined(product(a.real, b), product(a.imag, b))
    real = product(a.real, b.real) - product(a.imag, b.imag)
    return joined(real, product(a.real, b.imag) + product(a.imag, b.real))


def _divide(a: Any, b: Any) -> Any:
    if b.dtype.kind == "c":
        a, b = a * np.conjugate(b), b.real**2 + b.imag**2
    return joined(a.real / b, a.imag / b)


def _polar(length: Any, angle: Any) -> Any:
    return joined(length * np.cos(angle), length * np.sin(angle))


def _power(z: Any, n: Any) -> Any:
    if not n.live and not n.ndim and plain(n) == 2:
        return z * z
    if n.dtype.kind == "c":
        return np.exp(n * np.log(z + 0j))
    return _polar(abs(z) ** n, np.angle(z) * n)


UFUNCS: dict[str, Function] = {
    "add": lambda a, b: joined(a.real + b.real, a.imag + b.imag),
    "subtract": lambda a, b: joined(a.real - b.real, a.imag - b.imag),
    "multiply": partial(_bilinear, np.multiply),
    "matmul": partial(_bilinear, np.matmul),
    "divide": _divide,
    "power": _power,
    "negative": lambda z: z * -1,
    "square": lambda z: z * z,
    "conjugate": lambda z: joined(z.real, -z.imag),
    "absolute": lambda z: np.hypot(z.real, z.imag),
    "exp": lambda z: _polar(np.exp(z.real), z.imag),
    "log": lambda z: joined(np.log(abs(z)), np.angle(z)),
    "sqrt": lambda z: _polar(np.sqrt(abs(z)), np.angle(z) / 2),
}

rule(np.real)(lambda z: wrap(z).real)
rule(np.imag)(lambda z: wrap(z).imag)
rule(np.angle)(lambda z, deg=False: np.arctan2(z.imag, z.real) * (180 / np.pi if deg else 1))


def _waves(n: int, given: int, wanted: int, sign: int) -> Any:
    """The matrix of a transform. Made of recorded arrays, it is never stored."""
    turns = np.multiply.outer(wrap(np.arange(given)), np.arange(wanted)) % n
    return _polar(1, turns * (sign * 2 * np.pi / n))


def _scale(n: int, norm: str | None, inverse: bool) -> float:
    return n**-0.5 if norm == "ortho" else 1 / n if inverse != (norm == "forward") else 1


def _fft(inverse: bool, half: bool, a: Any, n: Any = None, axis: int = -1, norm: Any = None) -> Any:
    rows = np.moveaxis(wrap(a), axis, -1)[..., :n]
    n = n or rows.shape[-1]
    waves = _waves(n, rows.shape[-1], n // 2 + 1 if half else n, 1 if inverse else -1)
    return np.moveaxis(rows @ waves * _scale(n, norm, inverse), -1, axis)


@rule(np.fft.irfft)
def _irfft(a: Any, n: Any = None, axis: int = -1, norm: Any = None) -> Any:
    n = n or 2 * (wrap(a).shape[axis] - 1)
    rows = np.moveaxis(wrap(a), axis, -1)[..., : n // 2 + 1]
    mirrored = np.where(2 * np.arange(rows.shape[-1]) % n == 0, 1, 2)
    made = (rows * mirrored @ _waves(n, rows.shape[-1], n, 1)).real
    return np.moveaxis(made * _scale(n, norm, True), -1, axis)


rule(np.fft.fft)(partial(_fft, False, False))
rule(np.fft.ifft)(partial(_fft, True, False))
rule(np.fft.rfft)(partial(_fft, False, True))
rule(np.fft.fft2)(lambda a: np.fft.fft(np.fft.fft(a), axis=-2))
rule(np.fft.ifft2)(lambda a: np.fft.ifft(np.fft.ifft(a), axis=-2))
