"""matplotlib and seaborn. They are the author's dependencies, so only the author imports them."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ddcore.figures import Kind, Remake
from ddcore.model import Source, Widths
from ddcore.workers.imports import around_import
lazy from ddcore.figures.drawings import frames
lazy from ddcore.figures.plots import house, rendering

_calls: list[ExitStack] = []  # of the @figure function that is running


class Plots(Kind):
    name = "plots"
    returns = "a matplotlib Figure or Axes, or a seaborn grid"

    @contextmanager
    def surroundings(self) -> Iterator[None]:
        with ExitStack() as stack:
            _calls.append(stack)
            stack.callback(_calls.pop)
            if "matplotlib" in sys.modules:
                stack.enter_context(house.contained())
            yield

    def accepts(self, result: Any) -> bool:
        return "matplotlib.figure" in sys.modules and rendering.figure_of(result) is not None

    def export(self, result: Any, widths: Widths | None, remake: Remake) -> Source:
        return frames.source(rendering.frame(result, widths))


@around_import("matplotlib")
def _imported(_: Any) -> Iterator[None]:
    """The house colours work from the author's very next line, inside a function too."""
    yield
    house.install()
    for call in _calls:
        call.enter_context(house.contained())
