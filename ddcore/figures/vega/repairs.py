"""Mending what Vega-Lite would draw wrongly. All of these work in place."""

import math

from ddcore.figures.vega.data.usage.records import Use, cells_of
from ddcore.figures.vega.data.usage.transforms import COUNTS
from ddcore.figures.vega.spec import dicts_in, listed, path_of, text_of
from ddcore.model import Json
from ddcore.problems import BuildError

_RIMS = {"symbol": 7, "line": 2, "rule": 2}
_WRITERS = ("formula", "window", "joinaggregate", "bin", "timeunit", "stack", "lookup")


def repair(vega: Json) -> None:
    scales = {s["name"]: s for part in dicts_in(vega) for s in part.get("scales", ())}
    _keep_chosen_ticks(vega)
    _clip(vega, "width", "height", scales)
    _start_bars_at_the_axis(vega, scales)


def _keep_chosen_ticks(vega: Json) -> None:
    """The house tick count would thin them. Only labels that would collide are dropped."""
    for axis in (axis for part in dicts_in(vega) for axis in part.get("axes", ())):
        if "values" in axis:
            axis.pop("tickCount", None)
            if axis.get("labelOverlap", True) is True:
                axis["labelOverlap"] = "greedy"


def _clip(plot: Json, width: str, height: str, scales: Json) -> None:
    """Keep marks that run past a fixed axis inside the plot, without halving those on its edge."""
    marks, due = [], [*plot.get("marks", ())]
    while due:
        mark = due.pop()
        sizes = [encoding_of(mark).get(side, {}) for side in ("width", "height")]
        if mark["type"] != "group":
            marks.append(mark)
        elif all("signal" in size or "value" in size for size in sizes):
            across, down = (f"({size.get('signal', size.get('value'))})" for size in sizes)
            _clip(mark, across, down, scales)
        else:
            due += mark.get("marks", ())
    places = [encoding_of(m).get(key) for m in marks for key in ("x", "y", "xc", "yc", "x2", "y2")]
    used = {part["scale"] for part in [*dicts_in(places), *plot.get("axes", ())] if "scale" in part}
    if any(is_fixed(scales[name]["domain"]) for name in used):
        for mark in (mark for mark in marks if mark["type"] != "text" and "clip" not in mark):
            rim = _RIMS.get(mark["type"], 0)
            path = f"'M-{rim},-{rim}H'+({width}+{rim})+'V'+({height}+{rim})+'H-{rim}Z'"
            mark["clip"] = {"path": {"signal": path}}


def encoding_of(mark: Json) -> Json:
    return mark.get("encode", {}).get("update", {})


def is_fixed(domain: Json) -> bool:
    """Vega-Lite writes a range of dates as a union of two signals."""
    if isinstance(domain, list) or "signal" in domain:
        return True
    return all(isinstance(p, dict) and "signal" in p for p in domain.get("fields", [None]))


def ground_log_bars(uses: list[Use], datasets: Json) -> None:
    """A bar starts at zero, which a log scale lacks. So its axis starts below the shortest one."""
    for use in filter(_rises_from_zero, uses):
        scale = use.definition.get("scale") or {}
        if scale.get("type") != "log" or scale.keys() & {"domain", "domainMin"}:
            continue
        cells = [value for cell in cells_of(use, datasets) for value in listed(cell)]
        if use.definition.get("aggregate") in COUNTS:
            cells = [1]
        least = min((v for v in cells if isinstance(v, int | float) and v > 0), default=0)
        if not least:
            message = f'bars of "{use.name}" start at zero, which a log scale cannot show'
            raise BuildError(message, "give the scale a domain that starts above zero")
        scale["domainMin"] = 10.0 ** math.floor(math.log10(least / 1.5))


def _rises_from_zero(use: Use) -> bool:
    encoding, mark = use.scope.encoding, use.scope.mark
    if use.channel not in ("x", "y") or f"{use.channel}2" in encoding or use.definition.get("bin"):
        return False
    # Between two numbers, a mark rises along y.
    y = encoding.get("y", {})
    upright = y.get("type") == "quantitative" and not y.get("bin")
    along = {"horizontal": "x", "vertical": "y"}.get(mark.get("orient"), "y" if upright else "x")
    return mark["type"] in ("bar", "area") and use.channel == along


def _start_bars_at_the_axis(vega: Json, scales: Json) -> None:
    for mark in (part for part in dicts_in(vega) if part.get("type") in ("rect", "area", "rule")):
        encoding = encoding_of(mark)
        for key in ("x2", "y2"):
            end = encoding.get(key)
            if isinstance(end, dict) and scales.get(end.get("scale"), {}).get("type") == "log":
                steps = "".join(f"[{text_of(step)}]" for step in path_of(end.get("field", "")))
                value = f"datum{steps}" if steps else end.get("signal", text_of(end.get("value")))
                rest = {name: part for name, part in end.items() if name not in ("field", "value")}
                least = f"extent(domain({text_of(end['scale'])}))[0]"
                encoding[key] = rest | {"signal": f"({value}) || {least}"}


def protect_inputs(vega: Json, overwritten: set[str]) -> None:
    """Vega writes a result into its input row, so one that replaces a field would compound with
    each move of a slider. It goes under another name first, and then into a copy of the row."""
    for source in [part for part in dicts_in(vega) if isinstance(part.get("transform"), list)]:
        steps = []
        for step in source["transform"]:
            steps.append(step)
            names = listed(step.get("as"))
            if step["type"] in _WRITERS and overwritten.intersection(names):
                aside = {name: f"{name} (new)" for name in names if name in overwritten}
                renamed = [aside.get(name, name) for name in names]
                step["as"] = renamed if isinstance(step["as"], list) else renamed[0]
                steps.append({"type": "project"})
                for name, new in aside.items():
                    steps.append({"type": "formula", "expr": f"datum[{text_of(new)}]", "as": name})
        source["transform"] = steps
