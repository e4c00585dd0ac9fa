"""Where numpy leaves a result open, one choice that it and the program can both make."""

import random
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from types import ModuleType
from typing import Any

import numpy as np

_seeds: ContextVar[random.Random] = ContextVar("seeds")
_noise: ContextVar[np.random.Generator | None] = ContextVar("noise", default=None)
_SOLVERS: list[Any] = [np.polyfit, np.linalg.solve, np.linalg.inv, np.linalg.pinv, np.linalg.lstsq]
_SOLVERS += [np.linalg.det, np.linalg.slogdet, np.linalg.cond, np.linalg.qr, np.linalg.cholesky]
_SOLVERS += [np.linalg.svd, np.linalg.svdvals, np.linalg.eigh, np.linalg.eigvalsh]


def is_numpy(thing: Any) -> bool:
    owner = getattr(thing, "__self__", None)
    if isinstance(thing, np.ufunc) or isinstance(owner, np.ufunc | np.random.RandomState):
        return True
    name = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    return str(name).partition(".")[0] == "numpy"


def _signs(columns: Any) -> Any:
    """Those that turn each column towards one direction, which no symmetry is likely to hit."""
    towards = 1 / (np.arange(columns.shape[-2]) + np.sqrt(2))
    return np.where(towards @ columns < 0, -1.0, 1.0)[..., None, :]


def _eigh(*args: Any, **options: Any) -> Any:
    made: Any = np.linalg.eigh(*args, **options)
    return made._replace(eigenvectors=made.eigenvectors * _signs(made.eigenvectors))


def _svd(*args: Any, **options: Any) -> Any:
    made: Any = np.linalg.svd(*args, **options)
    if not hasattr(made, "Vh"):
        return made
    u, s, vt = made
    left, right, paired = _signs(u), _signs(vt.mT), s.shape[-1]
    left = np.concatenate([right[..., :paired], left[..., paired:]], -1)
    return type(made)(u * left, s, vt * right.mT)


def _default_rng(seed: Any = None) -> np.random.Generator:
    return np.random.default_rng(_seeds.get().getrandbits(64) if seed is None else seed)


FIXED: dict[Callable[..., Any], Callable[..., Any]] = {
    np.linalg.eigh: _eigh,
    np.linalg.svd: _svd,
    np.random.default_rng: _default_rng,
}


class Fixed:
    """One of numpy's modules, with those choices made."""

    def __init__(self, module: ModuleType) -> None:
        self.__wrapped__ = module

    def __getattr__(self, name: str) -> Any:
        return fixed(getattr(self.__wrapped__, name))


def fixed(thing: Any) -> Any:
    if thing is np or thing is np.linalg or thing is np.random:
        return Fixed(thing)
    made = next((ours for theirs, ours in FIXED.items() if thing is theirs), thing)
    if (noise := _noise.get()) and any(thing is solver for solver in _SOLVERS):
        return lambda a, *args, **options: made(_rounded_otherwise(a, noise), *args, **options)
    return made


def _rounded_otherwise(matrix: Any, noise: np.random.Generator) -> Any:
    return matrix + 1e-15 * np.abs(matrix) * noise.uniform(-1, 1, np.shape(matrix))


def rounding_otherwise(noise: np.random.Generator) -> AbstractContextManager[Any]:
    """Another solver gives the exact answer for a matrix that differs in its last digit."""
    return _noise.set(noise)


@contextmanager
def same_draws() -> Iterator[None]:
    """Each run draws what the last one did, even from a generator that it gives no seed."""
    ours, numpys = random.getstate(), np.random.get_state()
    try:
        with _seeds.set(random.Random(random.getrandbits(64))):
            yield
    finally:
        random.setstate(ours)
        np.random.set_state(numpys)
