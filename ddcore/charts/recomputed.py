"""`@live`: results that numpy code gives afresh in the reader's browser."""

import json
import math
import re
from collections.abc import Callable, Mapping
from typing import Any

import altair as alt
import msgspec
import numpy as np
from numpy.typing import NDArray

from ddcore.cache.digests import key_of
from ddcore.charts import heatmap
from ddcore.charts.arrays import as_column, common_shape, data
from ddcore.charts.datasets import ARRAYS, DATASETS, PROGRAM, named
from ddcore.charts.dragging import ArrayParameter
from ddcore.charts.params import options_of
from ddcore.live import refusal
from ddcore.live.inputs import Input
from ddcore.live.program import gzipped
from ddcore.live.recording import record
from ddcore.problems import CodeError, suggest

MOST_ROWS, MOST_PIXELS = 20_000, 256 * 256
_ROW = "_row"
_FEW_STOPS = 5
_TAKEN = {"width", "height", "padding", "background", "autosize", "cursor", "narrow", "unit"}
_TAKEN |= {"datum", "event", "item", "parent", "E", "PI", "NaN", "null", "true", "false"}

type Parameter = alt.Parameter | ArrayParameter


def live(*params: Parameter) -> Callable[[Callable[..., Mapping[str, Any]]], Live]:
    """Mark numpy code to run again whenever the reader changes one of `params`.

    The function takes their values in this order, and returns a dict of arrays and numbers.
    """
    if not params or not all(isinstance(p, alt.Parameter | ArrayParameter) for p in params):
        hint = "name the sliders or handles that it follows, as in @live(points, lam)"
        raise CodeError("has a @live without its parameters", hint)
    return lambda function: Live(function, params)


class Live:
    """`params` are those that a chart needs for its read-outs, and `bytes` is the gzipped size."""

    def __init__(self, function: Callable[..., Any], params: tuple[Parameter, ...]) -> None:
        self._function = function
        inputs = [_input(param) for param in params]
        made = record(function, inputs)
        self._results, self._live = made.results, made.live
        self.names = tuple(made.results[0])
        self.bytes, self.operations = gzipped(made.checked.code), made.operations
        names = [each.name for each in inputs]
        key = key_of(made.checked.name, made.checked.code, names)[:12]
        row = {"code": made.checked.code, "checked": msgspec.to_builtins(made.checked)}
        DATASETS[PROGRAM + key] = [row]
        self._signal = f"live_{key}"
        call = f"live(data('{PROGRAM}{key}'), {', '.join(names)})"
        self.params = [p.param if isinstance(p, ArrayParameter) else p for p in params]
        self.params.append(alt.param(name=self._signal, expr=call))
        for name, value in made.results[0].items():
            if value.ndim == 0 and re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
                if name in _TAKEN or name in names:
                    what = f'it returns the number "{name}", and a parameter has that name'
                    raise refusal(what, "return it under another")
                self.params.append(alt.param(name=name, expr=self._whole(name)))

    def __call__(self, *args: Any, **options: Any) -> Any:
        """The function as it was written."""
        return self._function(*args, **options)

    def __repr__(self) -> str:
        return f"<@live: {self.operations:,} operations in {self.bytes:,} bytes, gzipped>"

    def chart(self, *names: str) -> alt.Chart:
        """A chart of the results, or of the named ones, broadcast against each other."""
        arrays = {name: self._start(name) for name in names or self._results[0]}
        try:
            shape = tuple(common_shape(arrays))
        except ValueError as cause:
            hint = 'name those that belong together, as in .chart("x", "y")'
            raise CodeError(f"cannot be drawn: {cause}", hint) from None
        if (count := math.prod(shape)) > MOST_ROWS:
            what = f"its chart has {count:,} rows, over the limit of {MOST_ROWS:,}"
            raise refusal(what, "use fewer points, or draw a grid with .field()")
        columns = {
            name: np.broadcast_to(as_column(array), shape).ravel().tolist()
            for name, array in arrays.items()
            if name not in self._live
        }
        columns[_ROW] = list(range(count))
        # The rows stay and their fields change, so Vega moves its marks and makes no new ones.
        chart = alt.Chart(named([columns | {self._signal: 0}], ARRAYS))
        chart = chart.transform_flatten(list(columns))
        for name in (name for name in arrays if name in self._live):
            entry = self._whole(name) + _index(arrays[name].shape, shape)
            chart = chart.transform_calculate(calculate=entry, as_=name)
        return chart.add_params(*self.params)

    def field(
        self,
        name: str,
        x: tuple[float, float],
        y: tuple[float, float],
        palette: heatmap.Palette = "diverging",
        domain: tuple[float, float] | None = None,
        log: bool = False,
        legend: str | alt.Legend = "",
        smooth: bool = True,
    ) -> alt.LayerChart:
        """A 2-D result as an image, like `field`. Unless given, `domain` is that of the start."""
        grid = self._start(name)
        if grid.ndim != 2 or not 0 < grid.size <= MOST_PIXELS:
            hint = f"a field needs rows and columns, and {MOST_PIXELS:,} cells at most"
            raise CodeError(f'cannot be drawn: "{name}" has the shape {grid.shape}', hint)
        if name not in self._live:
            still = heatmap.field(grid, x, y, (), palette, domain, log, legend, smooth)
            return still.add_params(*self.params)
        if domain is None:
            finite = grid[np.isfinite(grid)].astype(float)
            seen = np.array([made[name] for made in self._results], float)
            domain = heatmap.domain_of(finite if np.unique(finite).size > 1 else seen, palette)
        key = heatmap.key_for(legend, (float(domain[0]), float(domain[1])), log)
        colors = heatmap.shades(palette)
        settings = [
            grid.shape[1],
            [*colors.tolist(), [0] * 4],
            key,
            grid.size <= heatmap.MOST_CELLS,
        ]
        image = f"liveImage({self._whole(name)}, {msgspec.json.encode(settings).decode()[1:-1]})"
        source = alt.Chart(data(x=x[0], x2=x[1], y=y[0], y2=y[1])).transform_calculate(image=image)
        return heatmap.layers(source, x, y, key, colors, legend, smooth).add_params(*self.params)

    def result(self, name: str) -> tuple[str, NDArray[Any]]:
        """An expression for a result, flat if an array, and its value at each trial setting."""
        self._start(name)
        return self._whole(name), np.array([made[name] for made in self._results])

    def _start(self, name: str) -> NDArray[Any]:
        if name not in (results := self._results[0]):
            message = f'cannot be drawn: its live function returns no "{name}"'
            raise CodeError(message, suggest(name, results))
        return results[name]

    def _whole(self, name: str) -> str:
        if name in self._live:
            return f"{self._signal}[{json.dumps(name)}]"
        fixed = self._results[0][name]
        return json.dumps(fixed.ravel().tolist() if fixed.ndim else fixed.item(), default=str)


def _index(own: tuple[int, ...], shape: tuple[int, ...]) -> str:
    """Into a flat array of shape `own`, for a row of the chart."""
    if not own or own == shape:
        return f"[datum.{_ROW}]" if own else ""
    terms = [
        f"floor(datum.{_ROW} / {math.prod(shape[axis:][1:])}) % {own[axis]}"
        f" * {math.prod(own[axis:][1:])}"
        for axis in range(-len(own), 0)
    ]
    return f"[{' + '.join(terms)}]"


def _input(param: Parameter) -> Input:
    if isinstance(param, ArrayParameter):
        return Input(param.name, param.start, param.samples(np.random.default_rng(0)))
    definition: Any = param.param
    name, about = str(param.name), definition.to_dict(validate=False)
    if "value" not in about or "select" in about:
        what = f'the parameter "{name}" has no value of its own'
        raise refusal(what, "give @live a slider, a choice, handles, or a parameter with value=")
    start, bind = about["value"], about.get("bind", {})
    if {"min", "max"} <= bind.keys() and "step" not in bind:
        return Input(name, float(start), np.linspace(bind["min"], bind["max"], _FEW_STOPS).tolist())
    if "options" in bind or "min" in bind or bind.get("input") == "checkbox":
        options = options_of(param)
        if not all(isinstance(option, int | float) for option in options):
            return Input(name, start, [each for each in options if each != start], options)
        some = np.unique(np.linspace(0, len(options) - 1, _FEW_STOPS).round().astype(int))
        numbers = np.array([start, *(options[at] for at in some), *options]).tolist()
        tried = [min(numbers), max(numbers), *numbers[1 : 1 + len(some)]]
        return Input(name, numbers[0], [n for n in dict.fromkeys(tried) if n != start])
    if isinstance(start, bool):
        return Input(name, start, [not start])
    if np.asarray(start).dtype.kind not in "iuf":
        raise refusal(f'the parameter "{name}" is not a number', "make it with choice()")
    # A step may glide it through any number.
    start = np.array(start, float) if np.ndim(start) else float(start)
    return Input(name, start, [start / 2, start + 1, start * 2 + 1])
