"""The version of the code that made a cache entry, for its key."""

import os
import sys
from functools import cache, cached_property
lazy import ast

from msgspec import json

from ddcore.cache.digests import digest
from ddcore.cache.libraries import PACKAGE, Libraries
lazy from ddcore.cache.store import Store


@cache
def code_version(store: Store, module: str, *libraries: str) -> str:
    """A digest of Python's version, a module of ddcore and all that it imports, at any depth.

    Nothing is imported. `libraries` are those that it uses without importing them.
    """
    package = _package(store)
    names = sorted({*package.imported_by(module), *libraries})
    return digest(repr(sys.version_info), sys.implementation.name, *map(package.version, names))


class Package:
    """ddcore's source, as it was when first asked about."""

    def __init__(self, store: Store) -> None:
        self._store, self._libraries = store, Libraries()
        self._imports: dict[str, set[str]] = {}
        self.sources = _sources(PACKAGE)

    def imported_by(self, module: str) -> list[str]:
        key = digest("imports", module, self._digest)
        if (stored := self._store.get(key)) is None:
            self._store.put(key, stored := json.encode(sorted(self._closure(module))))
        return json.decode(stored, type=list[str])

    def version(self, name: str) -> str:
        if name in self.sources:
            return digest(name, self.sources[name])
        if owner := next(self._libraries.owners(name), None):
            return f"{owner} {self._libraries.version(owner)}"
        return digest(
            *(s for path in self._libraries.locations(name) for s in _sources(path).values())
        )

    @cached_property
    def _digest(self) -> str:
        return digest(*self.sources, *self.sources.values())

    def _closure(self, module: str) -> set[str]:
        found, due = set(), {module}
        while due:
            found.add(name := due.pop())
            if name in self.sources:
                if name not in self._imports:
                    self._imports[name] = self._direct(name)
                due |= self._imports[name] - found
        return found

    def _direct(self, module: str) -> set[str]:
        # Imports come before the first definition, and the rest is slow to parse.
        head = self.sources[module].replace(b"\r\n", b"\n").partition(b"\n\n\n")[0]
        names: list[str] = []
        for node in ast.parse(head).body:
            if isinstance(node, ast.Import):
                names += (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                inner = (f"{node.module}.{alias.name}" for alias in node.names)
                names += (name if name in self.sources else node.module for name in inner)
        named = {name if name in self.sources else name.partition(".")[0] for name in names}
        return named - sys.stdlib_module_names


_package = cache(Package)


def _sources(package: str) -> dict[str, bytes]:
    """By module name."""
    sources = {}
    for folder, inner, names in os.walk(package):
        inner[:] = sorted(inner) if "__init__.py" in names else []
        stem = os.path.relpath(folder, os.path.dirname(package)).replace(os.sep, ".")
        for name in sorted(name for name in names if name.endswith(".py")):
            with open(os.path.join(folder, name), "rb", buffering=0) as file:
                sources[f"{stem}.{name[:-3]}".removesuffix(".__init__")] = file.read()
    return sources
