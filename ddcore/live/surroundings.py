"""For the length of one run, the names that an author's function reaches hold other things.

Its arrays and generators are copies, so that no run leaves a trace for the next. Only the author's
own code and ddcore.lab are touched, and never a library.
"""

import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from copy import copy, deepcopy
from functools import cache, partial
from types import CodeType, FunctionType, LazyImportType, MethodType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from ddcore.cache.libraries import is_installed
from ddcore.live.conventions import same_draws

_CACHED = type(cache(int))
_LARGEST = 4_000_000  # An array past this is too slow to copy for each run, and is left as it is.


@contextmanager
def replaced(
    function: Any, replace: Callable[[Any], Any], built_in: Mapping[str, Any]
) -> Iterator[Any]:
    """`replace` is asked about each thing that is reached, and `built_in` shadows Python's own."""
    quiet = warnings.catch_warnings(action="ignore", category=RuntimeWarning)
    with ExitStack() as undo, same_draws(), quiet, np.errstate(all="ignore"):
        yield _Walk(replace, built_in, undo).made(function)


def _is_authors(module: str | None, file: str | None) -> bool:
    if (module or "").partition(".")[0] == "ddcore":
        return f"{module}.".startswith("ddcore.lab.")
    return file is not None and not file.startswith("<frozen") and not is_installed(file)


def _is_authors_class(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    return _is_authors(kind.__module__, getattr(module, "__file__", None) if module else "")


def _names(code: CodeType) -> set[str]:
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


class _Walk:
    def __init__(
        self, replace: Callable[[Any], Any], built_in: Mapping[str, Any], undo: ExitStack
    ) -> None:
        self._replace, self._built_in, self._undo = replace, built_in, undo
        self._seen: dict[int, tuple[Any, Any]] = {}  # Holding a thing keeps its id its own.
        self._visited: set[tuple[int, str]] = set()
        self._modules: list[ModuleType] = []
        self._used: set[str] = set()

    def made(self, thing: Any) -> Any:
        if thing is None or type(thing) in (int, float, str, bool):
            return thing
        if id(thing) not in self._seen:
            self._seen[id(thing)] = thing, thing
            made = self._new(thing)
            self._seen[id(thing)] = thing, made
            self._seen.setdefault(id(made), (made, made))
        return self._seen[id(thing)][1]

    def _new(self, thing: Any) -> Any:
        kind = type(thing)
        if kind is np.ndarray:
            return self._replace(thing.copy("K")) if thing.size <= _LARGEST else thing
        if kind in (np.random.Generator, np.random.RandomState):
            return self._replace(deepcopy(thing))
        if kind is dict:
            return {key: self.made(value) for key, value in thing.items()}
        if kind in (list, tuple) or (isinstance(thing, tuple) and hasattr(kind, "_make")):
            self.made(kind)
            return getattr(kind, "_make", kind)([self.made(part) for part in thing])
        if kind is MethodType and _is_authors_class(type(thing.__self__)):
            return MethodType(self.made(thing.__func__), self.made(thing.__self__))
        if kind is partial:
            return partial(*self.made([thing.func, *thing.args]), **self.made(thing.keywords))
        if kind is _CACHED:
            return lambda *args, **options: self.made(thing(*args, **options))
        if kind is FunctionType and _is_authors(thing.__module__, thing.__code__.co_filename):
            self._enter(thing)
        elif kind is ModuleType and _is_authors(thing.__name__, vars(thing).get("__file__")):
            self._modules.append(thing)
            self._bind(vars(thing), self._used)
        elif isinstance(thing, type) and _is_authors_class(thing):
            for member in (m for base in thing.__mro__ for m in vars(base).values()):
                inner = (getattr(member, name, None) for name in ("__func__", "fget", "func"))
                self.made([each for each in (member, *inner) if type(each) is FunctionType])
        elif kind is SimpleNamespace or _is_authors_class(kind):
            return self._twin(thing)
        else:
            return self._replace(thing)
        return thing

    def _twin(self, thing: Any) -> Any:
        self.made(type(thing))
        if (twin := copy(thing)) is not thing:
            self._seen[id(thing)] = thing, twin
            state: Any = object.__getstate__(thing)  # Its attributes, or those and its slots.
            for attributes in state if isinstance(state, tuple) else [state]:
                for name, value in (attributes or {}).items():
                    object.__setattr__(twin, name, self.made(value))
        return twin

    def _enter(self, function: FunctionType) -> None:
        names, scope = _names(function.__code__), function.__globals__
        self._used |= names
        self._bind(scope, names)
        for module in [*self._modules]:  # `helpers.fit` is a name of another module.
            self._bind(vars(module), names)
        for name in names & self._built_in.keys() - scope.keys():
            scope[name] = self._built_in[name]
            self._seen[id(scope[name])] = (scope[name],) * 2
            self._undo.callback(scope.pop, name)
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # It is empty.
                self._set(cell, "cell_contents", cell.cell_contents)
        self._set(function, "__defaults__", function.__defaults__)
        self._set(function, "__kwdefaults__", function.__kwdefaults__)

    def _bind(self, scope: dict[str, Any], names: set[str]) -> None:
        for name in sorted(names & scope.keys()):
            if (id(scope), name) not in self._visited:
                self._visited.add((id(scope), name))
                with suppress(ImportError):
                    if isinstance(old := scope[name], LazyImportType):
                        old = old.resolve()
                    self._undo.callback(scope.__setitem__, name, old)
                    scope[name] = self.made(old)

    def _set(self, owner: Any, name: str, old: Any) -> None:
        if (id(owner), name) not in self._visited:
            self._visited.add((id(owner), name))
            self._undo.callback(setattr, owner, name, old)
            setattr(owner, name, self.made(old))
