"""What a figure became."""

from collections.abc import Mapping

from msgspec import Struct

from ddcore.model.computed import Json
from ddcore.problems import Problem

# Starts each id inside a drawing, for the page to replace: it may show the drawing twice.
ID_PREFIX = "\ue000"
Number = int | float  # so that a whole number stays one through the cache


class Control(Struct, frozen=True):
    name: str
    kind: str  # an input's type, "select", or "stops" for a slider over `options`
    label: str
    options: tuple[Json, ...]
    labels: tuple[str, ...]
    low: Number
    high: Number
    step: Number


class Pick(Struct, frozen=True):
    """The values for which a parameter that picks rows, as in `datum.k == K`, finds any."""

    field: str
    values: list[Json]
    everything: bool  # Every layer of the figure is filtered, so a miss leaves it blank.


class Prepared(Struct, frozen=True):
    """A figure, checked and compiled by its kind."""

    kind: str
    defaults: Mapping[str, Json]  # the parameters that can be set
    derived: tuple[str, ...]  # those that follow from them
    controls: tuple[Control, ...]
    picks: Mapping[str, Pick]
    sizes: Mapping[str, tuple[Number, Number]]  # of the variants "wide" and, if it can, "narrow"
    payload: str  # JSON text: all that its kind needs to draw it, and to make it live
    downloads: Mapping[str, str]  # by the name that its kind's script knows: the menu's words
    problems: tuple[Problem, ...] = ()  # warnings


class View(Struct, frozen=True):
    """A figure in a whole state. With a `readout`, only that parameter's value is wanted."""

    params: Mapping[str, Json]
    readout: str = ""
    format: str = ""


class Drawing(Struct, frozen=True):
    pictures: Mapping[str, str]  # by variant: the inside of an <svg> of that variant's size
    reading: str = ""
    problems: tuple[Problem, ...] = ()

    def picture(self, variant: str, unique: str) -> str:
        """With ids that no other copy in the page has."""
        return self.pictures[variant].replace(ID_PREFIX, f"dd{unique}-")


class CompiledFigure(Struct, frozen=True):
    """A compiled figure under the name that a page knows it by."""

    name: str
    alt: str
    key: str  # a digest of all that `prepared` was made from
    prepared: Prepared


class FigureState(Struct, frozen=True):
    """One place in a page where a figure is shown, read or set."""

    figure: CompiledFigure
    view: View
    host: str  # the id of the figure or scroller in the page
    path: str
    line: int
    drawing: Drawing = Drawing({})
