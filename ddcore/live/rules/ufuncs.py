"""Universal functions, numpy's and some of scipy.special's, with their methods."""

import math
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from ddcore.live import indexing, refusal
from ddcore.live.array import (
    Recorded,
    cast,
    elementwise,
    is_complex,
    is_words,
    joined,
    kernel,
    plain,
    varies,
    wrap,
)
from ddcore.live.rules import Function, algebra, complexes
lazy from ddcore.live import dispatch

# By numpy's name, those that kernels.js has. It takes the rest of its own from JavaScript's Math.
_NATIVE = {
    **{name: name for name in ("add", "subtract", "multiply", "divide", "power", "remainder")},
    **{name: name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "sqrt", "cbrt")},
    **{name: name for name in ("exp", "expm1", "log", "log2", "log10", "log1p", "logaddexp")},
    **{name: name for name in ("floor", "ceil", "trunc", "rint", "sign", "hypot", "fmod")},
    **{name: name for name in ("less", "less_equal", "equal", "not_equal", "fmax", "fmin")},
    **{name: name for name in ("bitwise_and", "bitwise_or", "bitwise_xor")},
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "tan2")},
    **{"absolute": "abs", "fabs": "abs", "maximum": "max", "minimum": "min"},
    **{"float_power": "power", "logical_and": "and", "logical_or": "or", "logical_xor": "xor"},
}
_ON_BOOLEANS = {"add": "or", "multiply": "and"}
_COMPOSED: dict[str, Function] = {
    "negative": lambda x: x * -1,
    "positive": lambda x: x.copy(),
    "conjugate": lambda x: x.copy(),
    "square": lambda x: x * x,
    "reciprocal": lambda x: 1 / x,
    "exp2": lambda x: 2.0**x,
    "greater": lambda a, b: b < a,
    "greater_equal": lambda a, b: b <= a,
    "logical_not": lambda x: x == 0,
    "invert": lambda x: x == 0 if x.dtype == bool else -1 - x,
    "isnan": lambda x: x != x,
    "isinf": lambda x: abs(x) == np.inf,
    "isfinite": lambda x: abs(x) < np.inf,
    "signbit": lambda x: (x < 0) | (1 / x < 0),
    "copysign": lambda a, b: np.where(np.signbit(b), -abs(a), abs(a)),
    "heaviside": lambda x, middle: np.where(x == 0, middle, (np.sign(x) + 1) / 2),
    "floor_divide": lambda a, b: np.where(b == 0, a / b, np.rint((a - a % b) / b)),
    "divmod": lambda a, b: (a // b, a % b),
    "modf": lambda x: (x - np.trunc(x), np.trunc(x)),
    "left_shift": lambda a, b: a * 2.0**b,
    "right_shift": lambda a, b: np.floor(a / 2.0**b),
    "ldexp": lambda a, b: a * 2.0**b,
    "logaddexp2": lambda a, b: np.logaddexp(a * math.log(2), b * math.log(2)) / math.log(2),
    **dict.fromkeys(("deg2rad", "radians"), lambda x: x * (math.pi / 180)),
    **dict.fromkeys(("rad2deg", "degrees"), lambda x: x * (180 / math.pi)),
    "matmul": algebra.matmul,
    "matvec": lambda a, x: (a @ x[..., None])[..., 0],
    "vecmat": lambda x, a: (x[..., None, :] @ a)[..., 0, :],
    "vecdot": lambda a, b, axis=-1: np.sum(a * b, axis),
}
# Those of scipy.special and of math.
SPECIAL: dict[str, Function] = {
    "erfc": lambda x: elementwise("erfc", [x]),
    "gammaln": lambda x: elementwise("gammaln", [x]),
    "erf": lambda x: 1 - SPECIAL["erfc"](x),
    "ndtr": lambda x: SPECIAL["erfc"](x / -math.sqrt(2)) / 2,
    "gamma": lambda x: np.exp(SPECIAL["gammaln"](x)) * np.where((x < 0) & (x % 2 > 1), -1, 1),
    "expit": lambda x: 1 / (1 + np.exp(-x)),
    "log_expit": lambda x: -np.logaddexp(0, -x),
    "logit": lambda p: np.log(p / (1 - p)),
    "xlogy": lambda x, y: np.where(x == 0, 0, x * np.log(y)),
}


def covers(ufunc: Any) -> bool:
    return ufunc.__name__ in _NATIVE or ufunc.__name__ in _COMPOSED


def record(ufunc: Any, method: str, inputs: Any, options: dict[str, Any]) -> Any:
    if any(map(is_complex, inputs)):
        if method == "__call__" and ufunc.__name__ in complexes.UFUNCS:
            return complexes.UFUNCS[ufunc.__name__](*map(wrap, inputs))
        if ufunc is np.add and method in ("reduce", "accumulate"):
            z, *rest = inputs
            return joined(*(record(ufunc, method, [x, *rest], options) for x in (z.real, z.imag)))
    if any(map(is_words, inputs)):
        if ufunc not in (np.equal, np.not_equal):
            raise refusal("live words can only be picked and compared", "use np.where")
        return elementwise(ufunc.__name__, inputs, bool)
    if not (covers(ufunc) or ufunc.__name__ in SPECIAL):
        raise dispatch.unsupported(ufunc.__name__)
    if method not in ("__call__", "outer") and ufunc.__name__ not in _NATIVE:
        raise dispatch.unsupported(f"{ufunc.__name__}.{method}")
    return _METHODS[method](ufunc, *inputs, **options)


def _call(ufunc: Any, *inputs: Any, dtype: Any = None, **options: Any) -> Any:
    name, arrays = ufunc.__name__, [wrap(each) for each in inputs]
    if name in SPECIAL:
        return SPECIAL[name](*arrays)
    # Python's own numbers take the other operand's precision.
    kinds = [
        type(x) if type(x) in (int, float) else a.dtype for x, a in zip(inputs, arrays, strict=True)
    ]
    dtype = dtype or ufunc.resolve_dtypes((*kinds, *[None] * ufunc.nout))[-1]
    if name == "power" and type(inputs[1]) in (int, float) and inputs[1] == 2:
        name, arrays = "multiply", arrays[:1] * 2
    if name in _NATIVE:
        return elementwise(_native(name, dtype), arrays, dtype)
    made = _COMPOSED[name](*arrays, **options)
    if isinstance(made, tuple):
        return made
    if dtype == np.bool and made.dtype != np.bool:
        return elementwise("not_equal", [made, 0], bool)
    return Recorded(wrap(made).cells, dtype)


def _native(name: str, dtype: Any) -> str:
    return _ON_BOOLEANS[name] if dtype == np.bool and name in _ON_BOOLEANS else _NATIVE[name]


def _outer(ufunc: Any, a: Any, b: Any, **options: Any) -> Any:
    return _call(ufunc, wrap(a)[(..., *[None] * wrap(b).ndim)], b, **options)


def _reduce(
    ufunc: Any,
    array: Any,
    axis: Any = 0,
    dtype: Any = None,
    keepdims: bool = False,
    initial: Any = None,
    where: Any = True,
) -> Any:
    array = wrap(array)
    dtype = dtype or ufunc.reduce(np.ones(1, array.dtype)).dtype
    array = cast(array, dtype)
    if where is not True:
        if initial is None and ufunc.identity is None:
            raise ValueError(f"{ufunc.__name__} has no identity, so where= needs initial=")
        array = wrap(np.where(where, array, initial if ufunc.identity is None else ufunc.identity))
    axes = normalize_axis_tuple(range(array.ndim) if axis is None else plain(axis), array.ndim)
    rows = np.moveaxis(array.cells, axes, range(-len(axes), 0))
    shape, length = rows.shape[: rows.ndim - len(axes)], math.prod(array.shape[a] for a in axes)
    if length:
        made = kernel("fold", (_native(ufunc.__name__, dtype), length), [rows], shape, dtype)
    else:
        made = wrap(ufunc.reduce(np.ones(array.shape, dtype), axes))
    made = made if initial is None else ufunc(made, initial)
    return np.expand_dims(made, axes) if keepdims else made


def _accumulate(ufunc: Any, array: Any, axis: int = 0, dtype: Any = None) -> Any:
    dtype = dtype or ufunc.accumulate(np.ones(1, wrap(array).dtype)).dtype
    rows = np.moveaxis(cast(array, dtype).cells, axis, -1)
    settings = _native(ufunc.__name__, dtype), rows.shape[-1]
    return np.moveaxis(kernel("scan", settings, [rows], rows.shape, dtype), -1, axis)


def _reduceat(ufunc: Any, array: Any, indices: Any, axis: int = 0) -> Any:
    rows, starts = np.moveaxis(wrap(array), axis, 0), list(plain(indices))
    spans = zip(starts, [*starts[1:], len(rows)], strict=True)
    return np.stack([ufunc.reduce(rows[a : max(b, a + 1)]) for a, b in spans], axis)


def _at(ufunc: Any, array: Any, key: Any, values: Any) -> None:
    if not varies(array, key, values):
        made = plain(array).copy()
        ufunc.at(made, plain(key), plain(values))
        array[...] = made
    else:
        indexing.put(array, key, values, _native(ufunc.__name__, array.dtype))


_METHODS: dict[str, Function] = {
    "__call__": _call,
    "outer": _outer,
    "reduce": _reduce,
    "accumulate": _accumulate,
    "reduceat": _reduceat,
    "at": _at,
}
