"""Loads an author's file in the surroundings that it is promised."""

import glob
import inspect
import os
import random
import sys
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

import numpy as np

from ddcore.compute.errors import Place
from ddcore.compute.request import Request
from ddcore.compute.tracking.watch import watch_run
from ddcore.problems import BuildError


class Script:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.place: Place = (request.path, 0)  # of the function that is running
        random.seed(request.seed)
        np.random.seed(request.seed % 2**32)
        self.notes = watch_run(request.journal)

    def load(self) -> dict[str, Any]:
        """Under a name that `multiprocessing` can import it by."""
        request = self.request
        os.chdir(request.folder)
        sys.path.insert(0, request.folder)
        # Last, so that an experiment called random.py hides nothing.
        sys.path.append(str(Path(request.folder, "experiments")))
        sys.argv[:] = [request.path]
        name = request.file.removesuffix(".py").replace("/", ".")
        spec = spec_from_file_location(name, request.path)
        assert spec and spec.loader
        sys.modules[name] = module = module_from_spec(spec)
        spec.loader.exec_module(module)
        self._read_declarations(vars(module))
        self._generators = random.getstate(), np.random.get_state()
        return vars(module)

    def enter(self, function: Callable[..., Any]) -> None:
        """Put the blame for what follows on this function, even if the process is killed."""
        code = getattr(inspect.unwrap(function), "__code__", None)
        self.place = (code.co_filename, code.co_firstlineno) if code else (self.request.path, 0)
        self.notes.write("at", *self.place)

    def call(self, function: Callable[..., Any], arguments: dict[str, Any]) -> Any:
        """What one function draws at random, or where it moves to, does not affect the next."""
        os.chdir(self.request.folder)
        random.setstate(self._generators[0])
        np.random.set_state(self._generators[1])
        return function(**arguments)

    def _read_declarations(self, names: dict[str, Any]) -> None:
        if names.get("CACHE", True) is False:
            self.notes.write("uncacheable")
        inputs = names.get("INPUTS", ())
        inputs = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
        if not isinstance(inputs, list | tuple | set) or not all(
            isinstance(path, str | os.PathLike) for path in inputs
        ):
            raise BuildError(
                "has an INPUTS that is not a list of paths", 'write INPUTS = ["../a.db"]'
            )
        os.chdir(self.request.folder)
        for pattern in map(os.path.expanduser, inputs):
            paths = [pattern] if os.path.lexists(pattern) else glob.glob(pattern, recursive=True)
            if not paths:
                raise BuildError(
                    f'lists "{pattern}" in INPUTS, but there is no such file',
                    "paths start from the article's folder",
                )
            for path in paths:
                self.notes.hook(self.notes.read)("tree", path)


def parameters(function: Callable[..., Any]) -> dict[str, bool]:
    """Each named parameter, and whether it needs an argument."""
    found = inspect.signature(function).parameters.values()
    named = (p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    return {p.name: p.default is p.empty for p in named}
