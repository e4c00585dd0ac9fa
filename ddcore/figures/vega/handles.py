"""Finding, in a compiled panel, the marks that a reader can drag and the scales that place them."""

from collections.abc import Iterator

from ddcore.charts.datasets import HANDLES
from ddcore.figures.vega.repairs import encoding_of, is_fixed
from ddcore.figures.vega.spec import dicts_in, listed, text_of
from ddcore.model import Json
from ddcore.problems import BuildError

_CONTINUOUS = ("linear", "log", "pow", "sqrt", "symlog", "time", "utc")
_FIELDS = {"canvas": {"column": "x", "row": "y"}}
# Vega-Lite stacks bars and areas, even one deep, and gives their ends a field of their own.
_POINT_FIELDS = {"x": "x", "y": "y", "x_end": "x", "y_end": "y"}


def declared(datasets: Json) -> dict[str, Json]:
    """What each helper of `ddcore.charts.dragging` said of itself, by the name of its dataset."""
    return {name: rows[0][HANDLES] for name, rows in datasets.items() if name.startswith(HANDLES)}


def attach(variant: Json, helpers: dict[str, Json]) -> None:
    """Give each panel its "handles", for theme/lazy/handles/. Works in place."""
    found = [(panel, [*_usable(panel["vega"], helpers)]) for panel in variant["panels"]]
    for helper in helpers.values():
        own = [(panel, m, axes) for panel, marks in found for h, m, axes in marks if h is helper]
        if not own:
            fields = " and ".join(_FIELDS.get(helper["kind"], "xy"))
            message = f"{_named(helper)} cannot be dragged: no mark shows it along an axis"
            raise BuildError(message, f"encode its fields {fields} as quantitative x and y")
        # Beside its dots, a line through them or a label is not a second thing to drag.
        dots = [entry for entry in own if entry[1]["type"] == "symbol"]
        for panel, mark, axes in dots or own:
            _check_fixed(panel["vega"], helper, axes)
            attached = panel.setdefault("handles", [])
            if not any(helper.items() <= h.items() and h["axes"] == axes for h in attached):
                attached.append(helper | {"mark": mark["name"], "axes": axes})
        for _, mark, axes in own if helper["kind"] == "sketch" else ():
            _keep_in_view(mark, axes["y"])


def _usable(vega: Json, helpers: dict[str, Json]) -> Iterator[tuple[Json, Json, Json]]:
    """Each mark that draws a helper's rows where they can be moved, with its axes."""
    scales = {s["name"] for s in vega.get("scales", ()) if s["type"] in _CONTINUOUS}
    marks = [mark for part in dicts_in(vega) for mark in part.get("marks", ())]
    sources = {source["name"]: source.get("source") for source in vega.get("data", ())}
    facets = filter(None, (mark.get("from", {}).get("facet") for mark in marks))
    sources |= {facet["name"]: facet["data"] for facet in facets}
    for mark in marks:
        name = mark.get("from", {}).get("data")
        while sources.get(name):
            name = sources[name]
        if helper := helpers.get(name):
            axes = {c: axis for c, axis in _axes(mark, helper) if axis["scale"] in scales}
            is_surface = helper["kind"] in ("sketch", "canvas")
            if len(axes) == 2 if is_surface else axes.keys() & set(helper["move"]):
                yield helper, mark, axes


def _axes(mark: Json, helper: Json) -> Iterator[tuple[str, Json]]:
    """By the helper's coordinate: the scale, and whether it runs along the page's x or y."""
    fields = _FIELDS.get(helper["kind"], _POINT_FIELDS)
    for channel, rules in encoding_of(mark).items():
        if channel in ("x", "y", "xc", "yc") and "scale" in (rule := listed(rules)[-1]):
            coordinate = channel[0] if "sliders" in helper else fields.get(rule.get("field"))
            if coordinate:
                yield coordinate, {"scale": rule["scale"], "along": channel[0]}


def _check_fixed(vega: Json, helper: Json, axes: Json) -> None:
    """An axis that followed the data would run away from the pointer. A slider has its own ends."""
    scales = {scale["name"]: scale for scale in vega["scales"]}
    for axis in (axes[c] for c in helper["move"] if c in axes and "sliders" not in helper):
        scale, along = scales[axis["scale"]], axis["along"]
        if not (is_fixed(scale["domain"]) or {"domainMin", "domainMax"} <= scale.keys()):
            message = f"{_named(helper)} is dragged along an axis with no fixed range"
            raise BuildError(message, f'give it one: {along}_axis("{along}", "Title", (0, 1))')


def _keep_in_view(mark: Json, axis: Json) -> None:
    """A sketch starts at zero, which its axis may lack. It then lies along the nearer edge."""
    encoding, ends = encoding_of(mark), f"extent(domain({text_of(axis['scale'])}))"
    within = f"clamp(datum.y, {ends}[0], {ends}[1])"
    encoding[axis["along"]] = {"scale": axis["scale"], "signal": within}


def _named(helper: Json) -> str:
    return f'"{helper["name"]}"' if "name" in helper else "its handle()"
