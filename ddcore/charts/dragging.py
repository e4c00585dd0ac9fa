"""Parameters that the reader drags, draws and paints."""

import keyword
from collections.abc import Sequence
from typing import Any, Literal

import altair as alt
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ddcore.charts.annotations import Place, maybe, position
from ddcore.charts.colors import INK, PAPER, RULE
from ddcore.charts.datasets import GRIP, HANDLES, named
from ddcore.charts.params import SLIDER_MARK, binding_of

type Floats = NDArray[np.float64]

MOST_POINTS, MOST_CELLS = 500, 4096
_CANVAS_SIDE = 260


class ArrayParameter:
    """A parameter whose value is an array of a fixed shape, as nested lists in the browser."""

    def __init__(self, name: str, start: Floats, label: str) -> None:
        if not (isinstance(name, str) and name.isidentifier()) or keyword.iskeyword(name):
            raise ValueError(f'{name!r} cannot name a parameter: use one word, such as "points"')
        self.name, self.start = name, start
        self.label = label or name.replace("_", " ").capitalize()
        self.param = alt.param(name=name, value=start.tolist())

    def chart(self) -> alt.Chart:
        raise NotImplementedError

    def samples(self, rng: np.random.Generator) -> list[Floats]:
        """Other values that a reader could give it, extremes included."""
        raise NotImplementedError

    def _rows(self, columns: dict[str, Any], **settings: Any) -> alt.Chart:
        """A row for each entry of `columns`. The compiler takes `settings` from the dataset."""
        about = {"name": self.name, "label": self.label, "shape": self.start.shape} | settings
        source = named([columns | {HANDLES: about}], HANDLES)
        return alt.Chart(source).transform_flatten(list(columns)).add_params(self.param)


class Handles(ArrayParameter):
    def __init__(self, name: str, start: Floats, move: str, label: str) -> None:
        super().__init__(name, start, label)
        self.move = move

    def chart(self) -> alt.Chart:
        """Dots, with the fields `x`, `y` and `index`."""
        rows = self._rows({"index": np.arange(len(self.start))}, kind="points", move=self.move)
        point = f"{self.name}[datum.index]"
        placed = rows.transform_calculate(x=f"{point}[0]", y=f"{point}[1]")
        dots: alt.Chart = placed.mark_circle(color=INK).encode(x="x:Q", y="y:Q")
        return dots

    def samples(self, rng: np.random.Generator) -> list[Floats]:
        low, high = np.transpose([_reach(column) for column in self.start.T])
        nudged = self.start + rng.normal(size=self.start.shape) * (high - low) / 50
        moved = [nudged, rng.uniform(low, high, self.start.shape)]
        for corner in (low, high, (low[0], high[1]), (high[0], low[1])):
            moved.append(self.start.copy())
            moved[-1][rng.integers(len(self.start))] = corner
        free = [axis in self.move for axis in "xy"]
        return [np.where(free, points, self.start) for points in moved]


class Sketch(ArrayParameter):
    def __init__(self, name: str, x: Floats, start: Floats, label: str) -> None:
        super().__init__(name, start, label)
        self.x = x

    def chart(self) -> alt.Chart:
        """A line, with the fields `x`, `y` and `index`."""
        columns = {"index": np.arange(len(self.x)), "x": self.x}
        rows = self._rows(columns, kind="sketch", move="y", x=self.x)
        placed = rows.transform_calculate(y=f"{self.name}[datum.index]")
        line: alt.Chart = placed.mark_line(color=INK).encode(x="x:Q", y="y:Q")
        return line

    def samples(self, rng: np.random.Generator) -> list[Floats]:
        (low, high), count = _reach(self.start), len(self.start)
        flat = [np.full(count, level) for level in (low, high)]
        return [rng.uniform(low, high, count), np.linspace(high, low, count), *flat]


class Canvas(ArrayParameter):
    def __init__(
        self, name: str, start: Floats, domain: tuple[float, float], brush: float, label: str
    ) -> None:
        super().__init__(name, start, label)
        self.domain, self.brush = domain, brush

    def chart(self) -> alt.Chart:
        """Square cells, row 0 on top, with the fields `row`, `column` and `value`."""
        down, across = self.start.shape
        row, column = np.indices((down, across)).reshape(2, -1)
        settings = {"kind": "canvas", "move": "xy", "domain": self.domain, "brush": self.brush}
        cells = self._rows({"row": row, "column": column}, **settings).transform_calculate(
            value=f"{self.name}[datum.row][datum.column]",
            right="datum.column + 1",
            bottom="datum.row + 1",
        )
        side = _CANVAS_SIDE / max(down, across)
        ink = alt.Scale(domain=list(self.domain), range=[0, 1], clamp=True)
        grid: alt.Chart = (
            cells.mark_rect(fill=INK, stroke=RULE, strokeWidth=0.5)
            .encode(
                x=alt.X("column:Q", axis=None, scale=alt.Scale(domain=[0, across], nice=False)),
                y=alt.Y("row:Q", axis=None, scale=alt.Scale(domain=[down, 0], nice=False)),
                x2="right",
                y2="bottom",
                fillOpacity=alt.FillOpacity("value:Q", scale=ink, legend=None),
            )
            .properties(width=round(across * side), height=round(down * side))
        )
        return grid

    def samples(self, rng: np.random.Generator) -> list[Floats]:
        (blank, ink), shape = self.domain, self.start.shape
        strokes = np.where(rng.random(shape) < 0.3, ink, blank)
        return [strokes, rng.uniform(blank, ink, shape), np.full(shape, blank), np.full(shape, ink)]


def handles(
    name: str, x: ArrayLike, y: ArrayLike, move: Literal["x", "y", "xy"] = "xy", label: str = ""
) -> Handles:
    """Points to drag, as an array of shape (n, 2). `label` names them for a screen reader."""
    if move not in ("x", "y", "xy"):
        raise ValueError(f'handles(): move is {move!r}, and must be "x", "y" or "xy"')
    columns = _columns("handles", x=x, y=y)
    return Handles(name, np.stack(columns, axis=1), move, label)


def sketch(name: str, x: ArrayLike, start: ArrayLike = 0, label: str = "") -> Sketch:
    """A curve to draw, as its height at each of `x`."""
    places, heights = _columns("sketch", x=x, start=start)
    if len(places) < 2 or np.any(np.diff(places) <= 0):
        raise ValueError("sketch(): x needs two values or more, each above the one before")
    return Sketch(name, places, heights, label)


def canvas(
    name: str,
    start: ArrayLike,
    domain: Sequence[float] | None = None,
    brush: float | None = None,
    label: str = "",
) -> Canvas:
    """An array of shape (h, w) to paint.

    `domain` holds the values of a blank cell and of a full one. `brush` is a width, in cells.
    """
    cells = _numbers("canvas", "start", start)
    if cells.ndim != 2 or not 0 < cells.size <= MOST_CELLS:
        raise ValueError(
            f"canvas(): start has shape {cells.shape}, and needs rows and columns, "
            f"of {MOST_CELLS:,} cells at most"
        )
    usual = min(0, cells.min()), max(1, cells.max())
    blank, ink = map(float, usual if domain is None else domain)
    if not blank <= cells.min() <= cells.max() <= ink or blank == ink:
        raise ValueError(
            f"canvas(): domain must rise, and hold start's {cells.min():g} to {cells.max():g}"
        )
    return Canvas(name, cells, (blank, ink), float(brush or max(1, min(cells.shape) / 10)), label)


def handle(
    x: alt.Parameter | Place | None = None,
    y: alt.Parameter | Place | None = None,
    color: str = INK,
    opacity: Place = 1,
    label: str = "",
) -> alt.LayerChart:
    """A grip that moves a slider along `x`, along `y`, or one along each.

    The other place may be a number or an expression. Left out, the grip is on a line across.
    """
    given = {"x": x, "y": y}
    sliders = {axis: at for axis, at in given.items() if isinstance(at, alt.Parameter)}
    if not sliders or not all(map(_slides, sliders.values())):
        raise ValueError("handle(): x or y must be a slider over numbers, as slider() makes")
    names = {axis: str(slider.name) for axis, slider in sliders.items()}
    titles = {
        names[axis]: binding_of(slider).get("name", names[axis]) for axis, slider in sliders.items()
    }
    about = {"kind": "sliders", "sliders": names, "labels": titles}
    about |= {"move": "".join(names), "label": label}
    places: dict[str, Any] = given | names
    # Each has its own data, or Altair would lift that to the layer, which others may join.
    line, grip = (
        alt.Chart(named([{HANDLES: about}], GRIP)).encode(**position(**places)) for _ in range(2)
    )
    shown = {"color": color, "opacity": maybe(opacity)}
    layers = [line.mark_rule(strokeWidth=1.5, **shown)] if x is None or y is None else []
    layers.append(grip.mark_circle(size=170, stroke=PAPER, strokeWidth=2, **shown))
    return alt.LayerChart(layer=layers).add_params(*sliders.values())


def _slides(control: alt.Parameter) -> bool:
    bind = binding_of(control)
    return bool(bind.get("input") == "range" or SLIDER_MARK.items() <= bind.items())


def _numbers(helper: str, name: str, given: ArrayLike) -> Floats:
    array = np.asarray(given)
    if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        raise ValueError(f"{helper}(): {name} must hold only finite numbers")
    return array.astype(float)


def _columns(helper: str, **given: ArrayLike) -> list[Floats]:
    arrays = [np.atleast_1d(_numbers(helper, name, values)) for name, values in given.items()]
    shapes = " and ".join(f"{n} has shape {a.shape}" for n, a in zip(given, arrays, strict=True))
    lengths = {len(array) for array in arrays}
    if any(array.ndim != 1 for array in arrays) or len(lengths - {1}) > 1 or 0 in lengths:
        raise ValueError(f"{helper}(): {shapes}; give lists of one length, or a single number")
    if max(lengths) > MOST_POINTS:
        raise ValueError(f"{helper}(): {max(lengths):,} points are over the limit of {MOST_POINTS}")
    return [array.copy() for array in np.broadcast_arrays(*arrays)]


def _reach(values: Floats) -> tuple[float, float]:
    """A guess at the ends of the axis, which the chart chooses later."""
    margin = np.ptp(values) / 2 or np.abs(values).max() or 1
    return float(values.min() - margin), float(values.max() + margin)
