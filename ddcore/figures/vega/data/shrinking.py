"""Leaving out what no reader could see: columns that are never read, and idle digits.

A value stays exact unless all its uses are proven only to place a mark on a known scale.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ddcore.charts.datasets import ARRAYS
from ddcore.figures.vega.data.usage.records import Use
from ddcore.figures.vega.data.usage.walk import Usage
from ddcore.figures.vega.spec import dicts_in, listed, selections_in
from ddcore.model import Json

MOST_PIXELS = 0.1  # that rounding may move a mark
_SIDES = {"x": ("width", 680), "y": ("height", 340)}  # and the most that ddcore itself makes each
_PATHS = ("line", "trail", "area")
_PLACED = ("point", "circle", "square", "tick", "rule", "rect", "bar", "text", "image", *_PATHS)
_PLAIN_SCALE = {"domain", "type", "nice", "zero", "reverse", "clamp", "padding", "base"}


class _Precision(NamedTuple):
    decimals: int = 0  # for a linear scale
    digits: int = 0  # for a log scale
    ordered: bool = False  # A line joins its points in this order, so no two may become one.


def shrunk(specs: list[Json], datasets: Json, usage: Usage) -> Json:
    # A brush compares positions, and a zoom magnifies them.
    exact = any(s["select"]["type"] == "interval" for s in selections_in(specs).values())

    def table(dataset: str, rows: list[Json]) -> list[Json]:
        kept: list[Json] = [{} for _ in rows]
        for name in dict.fromkeys(name for row in rows for name in row):
            if not (uses := usage.by_column.get((dataset, name))):
                continue
            uses = [use for use in uses if use.reading != "moved"]
            cells = [row.get(name) for row in rows]
            if uses and all(use.key for use in uses):
                cells = [_with_keys(cell, {use.key for use in uses}) for cell in cells]
            elif dataset.startswith(ARRAYS) and not exact:
                uses = [use for use in uses if use.operator != "isValid"]  # it needs no digit
                cells = _rounded(cells, _precision(uses, cells, rows))
            for row, copy, cell in zip(rows, kept, cells, strict=True):
                if name in row:
                    copy[name] = cell
        return kept

    return {n: table(n, rows) if n in usage.tables else rows for n, rows in datasets.items()}


def _with_keys(cell: Json, keys: set[str]) -> Json:
    if isinstance(cell, list) and not any(map(str.isdigit, keys)):
        return [_with_keys(item, keys) for item in cell]
    return {key: cell[key] for key in cell if key in keys} if isinstance(cell, dict) else cell


def _precision(uses: list[Use], cells: list[Json], rows: list[Json]) -> _Precision | None:
    decimals = digits = 0
    for use in uses:
        if not _only_places(use) or not (ranges := list(_ranges(use, cells, rows))):
            return None
        for is_log, low, high in ranges:
            if not 0 < (span := abs(math.log(high / low) if is_log else high - low)) < math.inf:
                return None
            places = math.ceil(-math.log10(2 * span * MOST_PIXELS / _pixels(use)))
            if is_log:
                digits = max(digits, places + 1, 1)
            else:
                decimals = max(decimals, places, 1)
    return _Precision(decimals, digits, any(map(_orders_a_path, uses))) if uses else None


def _only_places(use: Use) -> bool:
    scope = use.scope
    if use.channel.removesuffix("2") not in _SIDES or use.reading != "number":
        return False
    channels = [channel for each in scope.encoding.values() for channel in listed(each)]
    derived = any(c.get(key) for c in channels for key in ("aggregate", "bin", "stack", "impute"))
    sorts_by_it = any(isinstance(c.get("sort"), str | dict) for c in channels)
    shown = any(style.get("tooltip") for style in scope.styles())
    stacked = scope.mark["type"] in ("area", "bar") and not scope.encoding.keys() & {"x2", "y2"}
    return scope.mark["type"] in _PLACED and not (derived or sorts_by_it or shown or stacked)


def _ranges(use: Use, cells: list[Json], rows: list[Json]) -> Iterator[tuple[bool, float, float]]:
    """Each scale that the use may be on: whether it is logarithmic, and the least that it spans."""
    side, plot = use.channel.removesuffix("2"), use.scope.plot
    own = use.scope.encoding.get(side, {}).get("scale", {})
    parts = list(dicts_in(plot))
    sharing = [p["encoding"].get(side) or {} for p in parts if isinstance(p.get("encoding"), dict)]
    scales = [channel["scale"] for channel in sharing if "scale" in channel]
    # Other plots may share the scale, and layers may not.
    resolved = any("scale" in part.get("resolve", {}) for part in dicts_in(use.scope.spec))
    if resolved and use.scope.spec is not plot:
        return
    scales = [own] if resolved else scales
    if any(scale is None or scale.keys() - _PLAIN_SCALE for scale in scales):
        return
    kinds = {scale["type"] for scale in scales if "type" in scale} or {"linear"}
    domains = [scale["domain"] for scale in scales if "domain" in scale]
    # Without a domain the data sets one, provided that every row is drawn.
    if not domains and use.scope.table.whole and not any(None in row.values() for row in rows):
        domains = [[min(cells), max(cells)]] if {*map(type, cells)} == {float} else []
    if kinds <= {"linear", "log"} and all(_is_interval(d, "log" in kinds) for d in domains):
        yield from ((kind == "log", low, high) for kind in kinds for low, high in domains)


def _is_interval(domain: Json, positive: bool) -> bool:
    match domain:
        case [int() | float() as low, int() | float() as high]:
            return min(low, high) > 0 or not positive
    return False


def _pixels(use: Use) -> float:
    key, usual = _SIDES[use.channel[0]]
    keys = (key, f"continuous{key.title()}")
    sizes = [part.get(name) for part in dicts_in(use.scope.spec) for name in keys]
    return max([usual, *(size for size in sizes if isinstance(size, int | float))])


def _orders_a_path(use: Use) -> bool:
    mark = use.scope.mark
    along = "y" if mark.get("orient") == "horizontal" or "x2" in use.scope.encoding else "x"
    return mark["type"] in _PATHS and use.channel == along and "order" not in use.scope.encoding


def _rounded(cells: list[Json], precision: _Precision | None) -> list[Json]:
    """A cell of `frames` is a whole curve."""
    if precision is None:
        return cells
    shorten = _shortener(precision)

    def curve(values: list[Json]) -> list[Json]:
        short = [shorten(value) if type(value) is float else value for value in values]
        return values if precision.ordered and len({*short}) < len({*values}) else short

    if all(isinstance(cell, list) for cell in cells):
        return [curve(cell) for cell in cells]
    if not {*map(type, cells)} <= {float, int, type(None)}:
        return cells
    # The extremes may set the scale's domain, and so its ticks.
    numbers = [cell for cell in cells if cell is not None]
    ends = {min(numbers, default=0), max(numbers, default=0)}
    pairs = zip(cells, curve(cells), strict=True)
    return [cell if cell in ends else short for cell, short in pairs]


def _shortener(precision: _Precision) -> Callable[[float], float]:
    decimals, digits, scale = precision.decimals, precision.digits, 10**precision.decimals

    def fixed(value: float) -> float:
        return round(value * scale) / scale if abs(value) < 1e15 / scale else value

    def significant(value: float) -> float:
        return round(value, max(decimals, digits - 1 - math.floor(math.log10(abs(value) or 1))))

    return significant if digits or decimals > 15 else fixed
