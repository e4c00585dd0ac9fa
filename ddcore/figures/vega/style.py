"""The house style under the author's own, and what keeps a chart legible on any page."""

import textwrap

from ddcore.charts import colors
from ddcore.charts.colors import INK
from ddcore.figures.vega.spec import dicts_in, is_single
from ddcore.model import Json

FONT = "Source Sans Pro"
WIDE_TICKS = 8
_BLACK = ("black", "#000", "#000000")
_PAINTS = ("color", "stroke", "fill")
_LEGEND_CHANNELS = (*_PAINTS, "shape", "strokeDash")
# Generous means for the house font, in pixels: a legend's letter, and its symbol with the gaps.
_LETTER, _SYMBOL = 6.2, 30
_LONGEST_LABEL = 160  # Vega cuts the rest.
_PHONE_RADIUS = 115


def house_config(narrow: bool) -> Json:
    small = 12 if narrow else 13
    text: Json = {"labelFontSize": small, "titleFontSize": small + 1, "titleFontWeight": 600}
    text |= {"labelColor": colors.QUIET, "titleColor": colors.INK}
    brush = {"fill": colors.QUIET, "fillOpacity": 0.15, "stroke": colors.QUIET}
    return {
        "font": FONT,
        "background": "transparent",
        "aria": False,  # The figure is one image, with the author's alt text.
        "padding": 4,
        "view": {"stroke": None, "continuousWidth": 280, "continuousHeight": 220, "step": 28},
        "axis": text
        | {
            "domainColor": colors.QUIET,
            "tickColor": colors.QUIET,
            "gridColor": colors.RULE,
            "tickSize": 4,
            "labelPadding": 4,
            "labelOverlap": True,
            "labelSeparation": 4,
            "titlePadding": 4 if narrow else 8,
        },
        "axisX": {"grid": False},
        "axisY": {"domain": False, "ticks": False, "labelPadding": 8},
        "axisXQuantitative": {"tickCount": 5 if narrow else WIDE_TICKS},
        "axisYQuantitative": {"tickCount": 4 if narrow else 5, "grid": True},
        "axisDiscrete": {"labelOverlap": False},
        "legend": text
        | {"orient": "bottom", "columns": 3 if narrow else 6, "offset": 10}
        | {"symbolBaseFillColor": colors.QUIET, "symbolBaseStrokeColor": colors.QUIET}
        | ({"layout": {"bottom": {"direction": "vertical"}}} if narrow else {}),
        "header": text | {"labelColor": colors.INK},
        "title": {
            "anchor": "start",
            "color": colors.INK,
            "fontSize": small + 2,
            "fontWeight": 600,
            "subtitleColor": colors.QUIET,
            "subtitleFontSize": small,
        },
        "range": {"category": list(colors.CATEGORIES)},
        "mark": {"color": colors.BLUE},
        "line": {"strokeWidth": 2.5 if narrow else 3, "strokeCap": "round", "strokeJoin": "round"},
        "point": {"filled": True, "size": 40 if narrow else 64},
        "circle": {"size": 40 if narrow else 64},
        "rule": {"color": colors.QUIET},
        "text": {"color": colors.INK, "fontSize": 13 if narrow else 15},
        "selection": {"interval": {"mark": brush}},
    }


def styled(spec: Json, narrow: bool) -> Json:
    house = house_config(narrow)
    house = _without_inks(house) if has_own_background(spec) else house
    return spec | {"config": _merged(house, spec.get("config", {}))}


def _without_inks(config: Json) -> Json:
    if not isinstance(config, dict):
        return config
    inks = (colors.INK, colors.QUIET, colors.RULE)
    return {key: _without_inks(value) for key, value in config.items() if value not in inks}


def _merged(base: Json, over: Json) -> Json:
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    return base | {key: _merged(base.get(key), value) for key, value in over.items()}


def adapt(spec: Json, datasets: Json) -> None:
    """Works in place."""
    if not has_own_background(spec):
        _ink_for_black(spec)
    _fit_legends(spec, datasets)
    if is_single(spec):
        _wrap_title(spec)
        _fit_radii(spec)


def has_own_background(spec: Json) -> bool:
    """Such a chart looks the same on a light and a dark page, so the page's ink may not suit it."""
    background = spec.get("background", spec.get("config", {}).get("background"))
    return background not in (None, "transparent") and not str(background).startswith("var(")


def _by_width(phone: Json, wide: Json) -> Json:
    return wide if phone == wide else {"expr": f"narrow ? {phone} : {wide}"}


def _ink_for_black(spec: Json) -> None:
    """A black line would vanish on a dark page. Encoded black text often sits on a heat map."""
    for view in (part for part in dicts_in(spec) if "mark" in part):
        mark = view["mark"] if isinstance(view["mark"], dict) else {"type": view["mark"]}
        places = [(mark, key) for key in _PAINTS]
        if mark.get("type") != "text":
            channels = [view.get("encoding", {}).get(key) for key in _PAINTS]
            places += [(part, "value") for part in dicts_in(channels)]
        for holder, key in places:
            if holder.get(key) in _BLACK:
                holder[key] = INK


def _fit_legends(spec: Json, datasets: Json) -> None:
    """The house legend is a row under the plot. Long labels and side legends take fewer columns."""
    rows = [row for table in datasets.values() if isinstance(table, list) for row in table]
    chosen = spec.get("config", {}).get("legend", {})
    for encoding in (part["encoding"] for part in dicts_in(spec) if "encoding" in part):
        for channel in dicts_in([encoding.get(name) for name in _LEGEND_CHANNELS]):
            own = channel.get("legend", {})
            if "field" not in channel or own is None or {"columns", "direction"} & {*chosen, *own}:
                continue
            if (chosen | own).get("orient", "bottom") not in ("bottom", "top", "none"):
                channel["legend"] = own | {"columns": 1}
            elif channel.get("type", "nominal") in ("nominal", "ordinal"):
                names = {_name(row, channel["field"]) for row in rows if isinstance(row, dict)}
                phone, wide = _columns(names, 280, 3), _columns(names, 620, 6)
                if (phone, wide) != (3, 6):
                    channel["legend"] = own | {"columns": _by_width(phone, wide)}


def _name(row: Json, field: Json) -> str:
    cell = row.get(str(field).replace("\\", ""))
    return cell if isinstance(cell, str) else ""


def _columns(names: set[str], room: int, most: int) -> int:
    widths = [min(len(name) * _LETTER, _LONGEST_LABEL) + _SYMBOL for name in names if name]
    widest = sorted(widths, reverse=True)
    return next(count for count in range(most, 0, -1) if sum(widest[:count]) <= room)


def _wrap_title(spec: Json) -> None:
    """Vega never breaks a line, so a long title would run off the page."""
    title = spec["title"] if isinstance(spec.get("title"), dict) else {"text": spec.get("title")}
    for key, on_phone, when_wide in (("text", 44, 90), ("subtitle", 54, 108)):
        lines: Json = title.get(key) if isinstance(title.get(key), list) else [title.get(key)]
        if all(isinstance(line, str) and "\n" not in line for line in lines):
            phone, wide = _wrapped(lines, on_phone), _wrapped(lines, when_wide)
            if len(phone) > len(lines):
                spec["title"] = title = title | {key: _by_width(phone, wide)}


def _wrapped(lines: list[str], letters: int) -> list[str]:
    return [part for line in lines for part in textwrap.wrap(line, letters) or [""]]


def _fit_radii(spec: Json) -> None:
    """A pie's radius is in pixels, and would not shrink with its plot."""
    marks = [part["mark"] for part in dicts_in(spec) if isinstance(part.get("mark"), dict)]
    keys = ("radius", "radius2", "innerRadius", "outerRadius")
    radii = [(m, key) for m in marks for key in keys if isinstance(m.get(key), int | float)]
    largest = max((mark[key] for mark, key in radii), default=0)
    for mark, key in radii if largest > _PHONE_RADIUS else ():
        mark[key] = _by_width(round(mark[key] * _PHONE_RADIUS / largest), mark[key])
