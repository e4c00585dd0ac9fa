"""Watches which environment variables a run reads."""

import os
import re
from types import CodeType, FrameType
from typing import Any

from ddcore.compute.tracking.callers import frames, module_of, origin
from ddcore.compute.tracking.facts import ALL_VARIABLES
from ddcore.compute.tracking.notes import Notes

# These describe the machine or the terminal. Libraries read them in passing, and a result that
# depended on them would never be found again in another shell, or in CI.
_VOLATILE = re.compile(
    r"_|CI|(\w*_)?PATH|PATHEXT|HOME\w*|USER\w*|LOGNAME|HOSTNAME|(OLD)?PWD|SHELL|SHLVL|TE?MP(DIR)?"
    r"|\w*TERM\w*|COLUMNS|LINES|\w*COLOR\w*|\w*DISPLAY|LANG(UAGE)?|VIRTUAL_ENV|\w*APPDATA"
    r"|(LC|XDG|SSH|CONDA|GITHUB|RUNNER|VSCODE|PYTEST|DDCORE)_\w+|PYTHON\w+|\w+_PROXY",
    re.IGNORECASE,
)
_GO_BETWEENS = ("os", "collections", "posixpath", "ntpath", "pathlib")


def watch_variables(notes: Notes) -> None:
    environ: Any = type(os.environ)
    get, iterate = environ.__getitem__, environ.__iter__
    copiers: set[CodeType] = set()  # library code that goes through every variable

    def note(name: str) -> None:
        """Only the name: what counts is the value that the build gave to the run."""
        if notes.is_new("variable", name):
            notes.write("variable", name)

    @notes.hook
    def read(key: str | bytes) -> None:
        name = os.fsdecode(key).upper() if os.name == "nt" else os.fsdecode(key)
        code = _reader().f_code
        if origin(code.co_filename) == "author" or not (
            code in copiers or _VOLATILE.fullmatch(name)
        ):
            note(name)

    @notes.hook
    def listed() -> None:
        code = _reader().f_code
        if origin(code.co_filename) == "author":
            note(ALL_VARIABLES)
        else:
            copiers.add(code)

    def watched_get(self: Any, key: Any) -> Any:
        read(key)
        return get(self, key)

    def watched_iterate(self: Any) -> Any:
        listed()
        return iterate(self)

    environ.__getitem__, environ.__iter__ = watched_get, watched_iterate
    note("TZ")  # read by the C library


def _reader() -> FrameType:
    return next(frame for frame in frames() if module_of(frame) not in _GO_BETWEENS)
