"""Setting a library up when an author imports it, without importing it for everyone else."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


class AroundImport:
    """A finder that has a module's code run inside a context, should it ever be imported."""

    def __init__(self) -> None:
        self.contexts: dict[str, Callable[[Any], AbstractContextManager[None]]] = {}

    def __call__(self, name: str) -> Callable[[Callable[[Any], Iterator[None]]], None]:
        return lambda context: self.contexts.update({name: contextmanager(context)})

    def find_spec(self, name: str, path: Sequence[str] | None, _: Any = None) -> ModuleSpec | None:
        if name not in self.contexts or not (spec := PathFinder.find_spec(name, path)):
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def exec_module(module: ModuleType) -> None:
            with self.contexts[name](module):
                execute(module)

        loader.exec_module = exec_module
        return spec


around_import = AroundImport()
sys.meta_path.insert(0, around_import)
