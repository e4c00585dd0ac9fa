"""Starts watching and seeds the process of a run, and every Python that it starts."""

import json
import os
import sys
from collections.abc import Iterator
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any

from ddcore.compute.request import Request
from ddcore.compute.tracking.files import FileWatch
from ddcore.compute.tracking.imports import ImportWatch
from ddcore.compute.tracking.native import NativeWatch
from ddcore.compute.tracking.notes import Notes
from ddcore.compute.tracking.variables import watch_variables
from ddcore.compute.worker.randomness import saved, seed_all, seed_globals
from ddcore.workers.imports import around_import

_STARTUP = Path(__file__).with_name("startup")
_PATH_AT_START = os.environ.get("PYTHONPATH", "")  # a subinterpreter searches this one


def enter_run(request: Request) -> Notes:
    import_module("numpy.random")
    seed_all(request.seed)
    notes = Notes(request)
    os.environ.update(
        DDCORE_RUN=json.dumps([sys.prefix, request, notes.observer.libraries.folders]),
        PYTHONPATH=os.pathsep.join(filter(None, [str(_STARTUP), os.environ.get("PYTHONPATH")])),
        PYTHONDONTWRITEBYTECODE="1",
    )
    _watch(notes)
    return notes


def enter_descendant(fields: list[Any], search_path: list[str]) -> None:
    request = Request(*fields)
    notes = Notes(request)
    notes.observer.libraries.folders = search_path
    # Trials that are started by the same command must still differ.
    command = " ".join(map(os.path.basename, sys.argv))
    seed_all(request.seed, f"{command} {notes.rank('started', command)}")

    @around_import(request.module)
    def _(_: Any) -> Iterator[None]:
        """A pool's worker runs the file's top level again, and has to draw the same data there."""
        import_module("numpy.random")
        rewind = saved()
        seed_globals(request.seed)
        yield
        rewind()

    _watch(notes)


@around_import("concurrent.interpreters")
def _interpreters(module: Any) -> Iterator[None]:
    """A subinterpreter shares none of our hooks."""
    yield
    create = module.create

    @wraps(create)
    def create_watched() -> Any:
        interpreter = create()
        if str(_STARTUP) not in _PATH_AT_START:
            script = str(_STARTUP / "sitecustomize.py")
            interpreter.exec(f"__import__('runpy').run_path({script!r})")
        return interpreter

    module.create = create_watched


def _watch(notes: Notes) -> None:
    NativeWatch(notes).start()
    watch_variables(notes)
    ImportWatch(notes).start()
    FileWatch(notes).start()
