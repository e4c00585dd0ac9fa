"""What an author's code meets in place of numpy, `math` and a few built-ins while it is recorded.

numpy hands a call over only if an argument is a recorded array. That misses `np.array([a, b])`,
`float(a)`, and every array that a live value later indexes or is written into.
"""

import builtins
import math
from collections.abc import Callable
from functools import partial, reduce
from types import ModuleType
from typing import Any

import numpy as np
from numpy.polynomial import polynomial

from ddcore.live import conventions, dispatch, refusal
from ddcore.live.array import Recorded, cast, lift, plain, varies, wrap
from ddcore.live.rules.ufuncs import SPECIAL

type Function = Callable[..., Any]


def standin(thing: Any) -> Any:
    """The thing itself, if it needs none."""
    if isinstance(thing, np.random.Generator | np.random.RandomState) or thing is np.random:
        return Draws(thing)
    if isinstance(thing, type):
        return _CLASSES.get(thing, thing)
    if thing is np.r_ or thing is np.c_:
        return _Joiner(thing)
    if isinstance(thing, ModuleType):
        return Proxy(thing) if thing is math or conventions.is_numpy(thing) else thing
    if callable(thing) and getattr(thing, "__module__", None) in ("math", "math.integer"):
        return partial(_math, thing)
    if isinstance(thing, np.poly1d):
        return thing
    if thing is np.mgrid or thing is np.ogrid or (callable(thing) and conventions.is_numpy(thing)):
        return Proxy(thing)
    return thing


class Proxy:
    def __init__(self, target: Any) -> None:
        self.__wrapped__ = target

    def __getattr__(self, name: str) -> Any:
        return standin(getattr(self.__wrapped__, name))

    def __getitem__(self, key: Any) -> Any:
        return lift(self.__wrapped__[key])

    def __call__(self, /, *args: Any, **options: Any) -> Any:
        function = self.__wrapped__
        if function in conventions.FIXED:
            given = (wrap(each) if varies(each) else each for each in args)
            return standin(lift(conventions.FIXED[function](*given, **options)))
        if isinstance(source := getattr(function, "__self__", None), np.random.RandomState):
            return getattr(Draws(source), function.__name__)(*args, **options)
        return dispatch.call(function, args, options)


class _Joiner:
    """np.r_ and np.c_"""

    def __init__(self, target: Any) -> None:
        self._target = target

    def __getitem__(self, key: Any) -> Any:
        if not varies(key):
            return lift(self._target[plain(key)])
        parts = key if isinstance(key, tuple) else (key,)
        arrays = [wrap(part) for part in parts if not isinstance(part, str | slice)]
        cells = tuple(p if isinstance(p, str | slice) else wrap(p).cells for p in parts)
        return Recorded(self._target[cells], np.result_type(*(array.dtype for array in arrays)))


class Draws:
    """A random generator. Its draws are constants, which live values may shift, scale or pick."""

    def __init__(self, source: Any) -> None:
        self._source = source

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(self._source, name)
        if name in ("default_rng", "RandomState", "Generator"):
            return partial(_generator, conventions.FIXED.get(found, found))
        return partial(self._draw, name) if callable(found) else found

    def _draw(self, name: str, *args: Any, **options: Any) -> Any:
        if name == "shuffle" and isinstance(args[0], Recorded):
            args[0][...] = self._permutation(args[0])
            return None
        if not varies(args, [*options.values()]):
            given = {key: plain(value) for key, value in options.items()}
            same = (
                each if type(each) is list and name == "shuffle" else plain(each) for each in args
            )
            return lift(getattr(self._source, name)(*same, **given))
        if name in ("normal", "laplace", "logistic", "gumbel"):
            return self._shifted(name, *args, **options)
        if name in ("uniform", "exponential", "permutation", "choice"):
            return getattr(self, f"_{name}")(*args, **options)
        way_out = "draw first and then transform, as in rng.random(n) < p"
        raise refusal(f"draws are made by the build, so {name}() cannot take a live value", way_out)

    def _shifted(self, name: str, loc: Any = 0, scale: Any = 1, size: Any = None) -> Any:
        size = np.broadcast_shapes(np.shape(loc), np.shape(scale)) if size is None else plain(size)
        return wrap(loc) + wrap(scale) * getattr(self._source, name)(0, 1, size)

    def _uniform(self, low: Any = 0, high: Any = 1, size: Any = None) -> Any:
        return self._shifted("uniform", low, wrap(high) - low, size)

    def _exponential(self, scale: Any, size: Any = None) -> Any:
        return scale * self._source.exponential(1, np.shape(scale) if size is None else plain(size))

    def _permutation(self, x: Any) -> Any:
        return wrap(x)[self._source.permutation(len(x))]

    def _choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        pool = wrap(a if wrap(a).ndim else np.arange(plain(a)))
        if not (varies(p) and replace):
            return pool[self._source.choice(len(pool), plain(size), replace, plain(p))]
        shares = np.cumsum(wrap(p))
        return pool[np.searchsorted(shares / shares[-1], self._source.random(plain(size)), "right")]


def _generator(make: Function, seed: Any = None) -> Draws:
    if varies(seed):
        way_out = "draw for every setting at once, and pick with an index, as in draws[trial]"
        raise refusal("draws are made by the build, so their seed cannot be live", way_out)
    return Draws(make(plain(seed)))


def _log_factorial(n: Any) -> Any:
    return SPECIAL["gammaln"](n + 1)


_MATH: dict[str, Function] = {
    **{name: SPECIAL[name] for name in ("erf", "erfc", "gamma")},
    "lgamma": SPECIAL["gammaln"],
    "factorial": lambda n: np.rint(SPECIAL["gamma"](n + 1)),
    "comb": lambda n, k: np.rint(
        np.exp(_log_factorial(n) - _log_factorial(k) - _log_factorial(n - k))
    ),
    "log": lambda x, base=None: np.log(x) if base is None else np.log(x) / np.log(base),
    "hypot": lambda *sides: np.linalg.norm(wrap(sides)),
    "dist": lambda a, b: np.linalg.norm(wrap(a) - wrap(b)),
    "fsum": lambda terms: wrap(terms).sum(),
    "prod": lambda terms: wrap(terms).prod(),
    "floor": lambda x: cast(np.floor(x), int),
    "ceil": lambda x: cast(np.ceil(x), int),
    "trunc": lambda x: cast(x, int),
}


def _math(function: Function, *args: Any, **options: Any) -> Any:
    if not varies(args):
        return function(*plain(args), **options)
    name = function.__name__
    if name not in _MATH and not hasattr(np, name):
        raise dispatch.unsupported(f"math.{name}")
    return (_MATH.get(name) or getattr(np, name))(*args, **options)


class _Like(type):
    """A class that passes for `real`, in `isinstance` and as a dtype."""

    real: Any

    def __instancecheck__(cls, thing: Any) -> bool:
        if isinstance(thing, Recorded):
            return cls.real is np.ndarray if thing.ndim else issubclass(thing.dtype.type, cls.real)
        return isinstance(thing, cls.real)

    def __call__(cls, *args: Any, **options: Any) -> Any:
        if not varies(args[:1]):
            return lift(cls.real(*plain(args), **options))
        made = cast(args[0], cls.real)
        return made.item() if cls.real in (int, float) else made

    def __getattr__(cls, name: str) -> Any:
        return np.dtype(cls.real) if name == "dtype" else getattr(cls.real, name)


class _Polynomial:
    """np.poly1d and np.polynomial.Polynomial, as far as their values and their slopes."""

    def __init__(self, rising: Any, shift: Any = 0, scale: Any = 1) -> None:
        self._rising, self._shift, self._scale = wrap(rising), shift, scale

    def __call__(self, x: Any) -> Any:
        return np.polyval(self._rising[::-1], wrap(self._shift + self._scale * wrap(x)))

    def deriv(self, m: int = 1) -> _Polynomial:
        slopes = np.polyder(self._rising[::-1], m)[::-1] * self._scale**m
        return _Polynomial(slopes, self._shift, self._scale)

    @classmethod
    def fit(cls, x: Any, y: Any, deg: Any) -> _Polynomial:
        low, high = np.min(x), np.max(x)
        shift, scale = -(low + high) / (high - low), 2 / (high - low)
        rising = dispatch.call(polynomial.polyfit, (shift + scale * wrap(x), y, deg), {})
        return cls(rising, shift, scale)


def _poly1d(falling: Any, *args: Any) -> Any:
    live = varies(falling) and not args
    return _Polynomial(wrap(falling)[::-1]) if live else np.poly1d(plain(falling), *args)


def _extreme(builtin: Function, ufunc: Function, *args: Any, **options: Any) -> Any:
    items = args if args[1:] else list(args[0])
    if not varies(items) or "key" in options:
        return builtin(items, **options)
    return reduce(ufunc, items) if args[1:] else ufunc.reduce(wrap(items))  # type: ignore[attr-defined]


_NUMBERS = (float, int, np.float64, np.float32, np.int64, np.int32, np.ndarray)
_CLASSES: dict[type, Any] = {real: _Like(real.__name__, (), {"real": real}) for real in _NUMBERS}
_CLASSES |= {np.poly1d: _poly1d, np.polynomial.Polynomial: _Polynomial}
BUILT_IN = {
    "float": _CLASSES[float],
    "int": _CLASSES[int],
    "max": partial(_extreme, builtins.max, np.maximum),
    "min": partial(_extreme, builtins.min, np.minimum),
}
