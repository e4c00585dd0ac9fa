"""The kinds of figure, and all that the rest of ddcore asks of one."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import Any, Protocol

from msgspec.structs import replace

from ddcore.figures import About, vega
from ddcore.model import Drawing, Prepared, Source, View
from ddcore.problems import BuildError, Problem
lazy from ddcore.figures.vega.engine import to_png

__all__ = ["KINDS", "LANGUAGES", "Kind", "to_png"]


class Kind(Protocol):
    """A package that loads its libraries lazily, since every build imports it."""

    def about(self) -> About: ...

    def surroundings(self) -> AbstractContextManager[None]:
        """The library settings under which a @figure function runs."""

    def export(self, result: Any, remake: Callable[[], Any]) -> Source | None:
        """None if a function's result is of another kind. Raises `BuildError`."""

    def parse(self, text: str) -> Source:
        """A fence's text. Raises `BuildError`."""

    def warm_up(self) -> None:
        """Ready a process to prepare and draw."""

    def prepare(self, text: str, files: Mapping[str, str]) -> Prepared | list[Problem]:
        """Check and compile a source, once for all its states."""

    def draw(self, payload: str, views: Sequence[View]) -> list[Drawing]: ...

    def script(self) -> bytes:
        """The library that goes before theme/lazy/NAME/ to make it live. Empty if there is none."""


KINDS: dict[str, Kind] = {vega.about().name: vega}
LANGUAGES = {language: kind for kind in KINDS.values() for language in kind.about().languages}


def preload() -> None:
    for kind in KINDS.values():
        kind.surroundings()


def export(make: Callable[[], Any]) -> Source:
    """Call a @figure function."""
    with ExitStack() as stack:
        for kind in KINDS.values():
            stack.enter_context(kind.surroundings())
        result = make()
        for kind in KINDS.values():
            if source := kind.export(result, make):
                return source
    found = "nothing" if result is None else f"a {type(result).__name__}"
    wanted = ", or ".join(kind.about().returns for kind in KINDS.values())
    raise BuildError(f"cannot be drawn: it returns {found}, where {wanted} belongs")


def warm_up() -> None:
    for kind in KINDS.values():
        kind.warm_up()


def prepare(source: Source, files: Mapping[str, str]) -> Prepared | list[Problem]:
    return KINDS[source.kind].prepare(source.text, files)


def draw(prepared: Prepared, views: Sequence[View]) -> list[Drawing]:
    """A problem of the figure as a whole is not told again for each state."""
    return [
        replace(drawn, problems=tuple(p for p in drawn.problems if p not in prepared.problems))
        for drawn in KINDS[prepared.kind].draw(prepared.payload, views)
    ]


def script(kind: str) -> bytes:
    return KINDS[kind].script()
