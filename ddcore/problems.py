"""What can be wrong with an author's files, and how it is worded."""

from collections.abc import Iterable
from typing import Literal
lazy from difflib import get_close_matches

from msgspec import Struct


class Problem(Struct, frozen=True, order=True):
    """An error would make a page wrong. A warning leaves a page that shows its own flaw. A notice
    is no flaw, so it passes `--strict`.

    `path` is relative to the content folder, with forward slashes, or absolute for a file outside
    it. `line` counts from 1; 0 stands for the whole file. In a notebook, it counts
    within the `cell`.
    """

    path: str
    line: int
    severity: Literal["error", "warning", "notice"]
    message: str
    hint: str = ""
    cell: int = 0

    def at(self, path: str, line: int, subject: str = "") -> Problem:
        """One found in a part of a file, such as a figure, placed where that part starts."""
        return Problem(path, line + self.line, self.severity, subject + self.message, self.hint)


class BuildError(Exception):
    """What is wrong and the way out, raised where the place is not known. `at` gives it one."""

    def __init__(self, message: str, hint: str = "", line: int = 0) -> None:
        super().__init__(message, hint, line)
        self.problem = error("", line, message, hint)

    def __str__(self) -> str:
        return "; ".join(filter(None, (self.problem.message, self.problem.hint)))

    def at(self, path: str, line: int, subject: str = "") -> Problem:
        return self.problem.at(path, line, subject)


class CodeError(BuildError):
    """One that belongs at the line of the author's code that was running."""


def error(path: str, line: int, message: str, hint: str = "") -> Problem:
    return Problem(path, line, "error", message, hint)


def flaw(message: str, hint: str = "") -> Problem:
    """An error whose place only the caller knows."""
    return error("", 0, message, hint)


def warning(path: str, line: int, message: str, hint: str = "") -> Problem:
    return Problem(path, line, "warning", message, hint)


def notice(path: str, message: str, hint: str = "") -> Problem:
    return Problem(path, 0, "notice", message, hint)


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for a name that is not among `known`: the nearest one, or a short list of them."""
    by_folded = {candidate.casefold(): candidate for candidate in sorted(known)}
    if nearest := get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.7):
        return f'did you mean "{by_folded[nearest[0]]}"?'
    if 0 < len(by_folded) <= 12:
        return "choose from: " + ", ".join(by_folded.values())
    return otherwise
