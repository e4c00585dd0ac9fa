"""Tells, from the stack, on whose behalf a file or a variable is being read."""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Literal

from ddcore.cache.libraries import PACKAGE, in_site_packages, is_inside, is_installed

_HOOKS = [str(Path(PACKAGE, name)) for name in ("compute", "workers")]
# These search every folder on the path, or read source only to quote it.
_SEARCHERS = ("importlib", "linecache", "inspect", "site", "sysconfig", "zoneinfo")

Caller = Literal["author", "library", "machinery"]


def frames() -> Iterator[FrameType]:
    """The stack from the innermost call outwards, without our own hooks."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        if origin(frame.f_code.co_filename) != "hook":
            yield frame
        frame = frame.f_back


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", "")).partition(".")[0]


@cache
def origin(file: str) -> Literal["hook", "python", "library", "author"]:
    if any(is_inside(file, folder) for folder in _HOOKS):
        return "hook"
    if file.startswith("<"):
        return "python"
    if not is_installed(file):
        return "author"
    return "library" if in_site_packages(file) else "python"


def caller() -> Caller:
    """Python's own modules act for whoever called them. A library that is being imported acts
    for itself, as does the import system: both are machinery."""
    found: Caller = "author"
    for frame in frames():
        source = origin(frame.f_code.co_filename)
        if source == "author":
            break
        if source == "library":
            found = "library"
        elif module_of(frame) in _SEARCHERS:
            return "machinery"
    return found
