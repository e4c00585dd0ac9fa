"""Curves: the middle of many runs, the part drawn so far, and words that stay beside one."""

from collections.abc import Callable
from typing import Any, cast

import altair as alt
import numpy as np
from numpy.typing import ArrayLike

from ddcore.charts.annotations import Place, as_words
from ddcore.charts.arrays import data, frames
from ddcore.charts.colors import BLUE, INK
from ddcore.charts.params import Params, listed

type Curve = alt.Chart | alt.LayerChart

_SERIES = ("color", "detail", "stroke", "strokeDash")  # the channels that tell curves apart


def median_band(
    x: ArrayLike,
    runs: ArrayLike,
    color: str = BLUE,
    params: Params = (),
    spread: tuple[float, float] = (0.25, 0.75),
    **line: Any,
) -> alt.LayerChart:
    """The median of `runs[..., run, x]`, over a band between the quantiles `spread`.

    Leading axes are frames, chosen by `params`. The axes' fields are "x" and "y". Where a run has
    a NaN, so has the median: to leave out the runs that failed would flatter the rest.
    """
    values, axes = np.asarray(runs, dtype=float), len(listed(params)) + 2
    if values.ndim != axes or values.shape[-1] != np.shape(x)[-1]:
        wanted = f"({'options, ' * (axes - 2)}runs, {np.shape(x)[-1]})"
        raise ValueError(f"median_band(): runs has shape {values.shape}, and needs {wanted}")
    # Between a number and infinity numpy interpolates a NaN, even with a weight of zero.
    huge = np.finfo(float).max / 4
    levels = np.quantile(values.clip(-huge, huge), [spread[0], 0.5, spread[1]], axis=-2)
    low, y, high = np.where(np.abs(levels) > huge / 1e9, np.nan, levels)
    columns = {"x": x, "y": y, "low": low, "high": high}
    chart = frames(params, **columns) if axes > 2 else alt.Chart(data(**columns))
    band = chart.mark_area(color=color, opacity=0.18).encode(x="x:Q", y="low:Q", y2="high:Q")
    median = chart.mark_line(color=color, **line).encode(x="x:Q", y="y:Q")
    return alt.LayerChart(layer=[band, median])


def up_to[C: Curve](curve: C, limit: Place, along: str = "") -> C:
    """The rows whose x is at most `limit`, an expression such as "max(K, seen)".

    `along` names the field to compare, if it is neither the chart's x nor called "x".
    """

    def cut(chart: alt.Chart) -> alt.Chart:
        # A limit such as pow(10, now) may fall a hair short of the row that it means.
        field = along or _field("x", chart, curve) or "x"
        return chart.transform_filter(f"datum[{field!r}] <= ({limit}) + 1e-9 * abs({limit})")

    return _with_layers(curve, cut, slice(None))


def curve_label[C: Curve](
    curve: C, text: str, at: Place | None = None, color: str = "", opacity: Place = 1, **mark: Any
) -> C:
    """Words at the curve's point nearest `at` along x, or else at its end, wherever it moves.

    As in `label`, but braces may also read that point's row: "{datum.name} {datum.y:.2f}". A chart
    of several curves gets a label on each. The colour is the curve's.
    """

    def beside(chart: alt.Chart) -> alt.Chart:
        x, y = (_field(channel, chart, curve) or channel for channel in "xy")
        series = list(filter(None, (_field(channel, chart, curve) for channel in _SERIES)))
        away = f"-datum[{x!r}]" if at is None else f"abs(datum[{x!r}] - ({at}))"
        nearest = (
            chart.transform_filter(f"isValid(datum[{y!r}])")
            .transform_calculate(label_distance=away)
            .transform_window(
                label_rank="row_number()", groupby=series, sort=[{"field": "label_distance"}]
            )
            .transform_filter("datum.label_rank == 1")
        )
        nearest.encoding = alt.FacetedEncoding(**_channels(chart, "x", "y", "color", "detail"))
        ink = color or ("" if _field("color", chart, curve) else _color_of(chart))
        return as_words(nearest, text, ink, opacity, {"align": "right", "dy": -12} | mark)

    return _with_layers(curve, beside, slice(-1, None))


def _with_layers[C: Curve](curve: C, change: Callable[[Any], Any], which: slice) -> C:
    if not isinstance(curve, alt.LayerChart):
        return cast(C, change(curve))
    changed = curve.copy(deep=False)
    layers: list[Any] = curve.layer[which]
    changed.layer = [_with_layers(layer, change, which) for layer in layers]
    return changed


def _channels(chart: Any, *names: str) -> dict[str, Any]:
    if chart.encoding is alt.Undefined:
        return {}
    return {n: chart.encoding[n] for n in names if chart.encoding[n] is not alt.Undefined}


def _field(channel: str, *charts: Curve) -> str:
    for chart in charts:
        for found in _channels(chart, channel).values():
            if isinstance(shorthand := getattr(found, "shorthand", None), str):
                return str(alt.utils.parse_shorthand(shorthand).get("field", ""))
            if hasattr(found, "field") and isinstance(found["field"], str):
                return str(found["field"])
    return ""


def _color_of(chart: Any) -> str:
    paints = (getattr(chart.mark, name, None) for name in ("color", "stroke"))
    return next((paint for paint in paints if isinstance(paint, str)), INK)
