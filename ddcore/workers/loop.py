"""A worker's life: make each call that the parent sends, until it stops sending."""

import atexit
import gc
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from ddcore.problems import BuildError

# Set by a call that leaves nothing to flush. Unloading Altair takes a tenth of a second.
nothing_to_close = threading.Event()


def serve() -> None:
    atexit.register(lambda: nothing_to_close.is_set() and os._exit(0))  # after all other handlers
    # Keep the pipes to the parent away from whatever the calls read, print or fork.
    pipes = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=lambda: [os.dup2(nothing, pipe) for pipe in pipes])
    del sys.argv[1:]
    with open(pipes[0], "rb") as requests, open(pipes[1], "wb") as replies:
        while requests.peek(1):
            function, args, wants_reply = pickle.load(requests)
            reply = _call(function, args)
            if wants_reply:
                replies.write(reply)
                replies.flush()


def preload(names: Sequence[str]) -> None:
    gc.disable()
    for name in names:
        if ":" in name:
            resolve(name)()
        else:
            import_module(name)
    # Spares the collector from walking the libraries, during the run and at exit.
    gc.freeze()
    gc.enable()


def resolve(function: str) -> Any:
    module, name = function.split(":")
    return getattr(import_module(module), name)


def _call(function: str, args: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((True, resolve(function)(*args)))
    except BuildError as refusal:
        return pickle.dumps((False, str(refusal)))
    except BaseException as exception:
        with suppress(Exception):
            traceback.print_exc()
        return pickle.dumps((False, f"{type(exception).__name__}: {exception}"))
