"""A diagram as layers of Altair marks, which steps can dim and hide."""

import json
from collections.abc import Sequence
from typing import Any

import altair as alt
from msgspec import Struct

from ddcore.cache.digests import key_of
from ddcore.charts.annotations import BRACES, sentence
from ddcore.charts.axes import x_axis, y_axis
from ddcore.charts.colors import INK, PINK, QUIET
from ddcore.charts.datasets import PART_ROLE, named
from ddcore.charts.graphs.layers import layered
from ddcore.charts.graphs.layout import ARROW, CORNER, Box, Layout, Size, Sizes, lay_out
from ddcore.charts.graphs.values import FONT_SIZE, LINE, Values
from ddcore.charts.sizes import DECORATION, NARROW, WIDE, by_width, sized

DIM = 0.22  # as theme/css/drawings.css dims a picture's parts
_BARE, _PADDING = 14, 7  # pixels: a node with no words, and the space beside a node's words
_AS_DRAWN = 4  # the size at which Vega leaves a symbol's path unscaled
_HEAD = f"M0,0L-{ARROW},-4.5L-{ARROW},4.5Z"
_PART: dict[str, Any] = {"aria": True, "ariaRole": PART_ROLE, "clip": False}

type Row = dict[str, Any]


class Item(Struct):
    """A node or an edge. `color` and `strength`, from 0 to 1, are expressions."""

    part: str
    label: str = ""
    gradient: str = ""
    color: str = json.dumps(QUIET)
    strength: str = "0.1"
    group: str = ""  # a node's layer, if that is a part too
    ends: tuple[int, int] = (0, 0)  # an edge's nodes


def chart_of(nodes: list[Item], edges: list[Item], values: Values) -> alt.LayerChart:
    layouts = _layouts(nodes, edges, values)
    rows: dict[str, list[Row]] = {kind: [] for kind in ("group", "edge", "node", "label", "grad")}
    items = [*nodes, *edges]
    for phone, layout in enumerate(layouts):
        for kind, row in _rows(nodes, edges, layout, values):
            rows[kind].append(row | {"phone": phone})
    params = [*values.params, *(alt.param(name=n, value=[]) for n in ("highlight", "hidden"))]

    def source(kind: str, **columns: Sequence[str]) -> alt.Chart:
        """Each column has an expression for each item. A parameter works them out once for all."""
        fields = {"opacity": _OPACITY}
        for field, expressions in columns.items():
            name = f"graph_{key_of(expressions)[:12]}"
            params.append(alt.param(name=name, expr=f"[{', '.join(expressions)}]"))
            fields[field] = f"{name}[datum.item]"
        chart = alt.Chart(named(rows[kind])).transform_filter("datum.phone ? narrow : !narrow")
        shown: alt.Chart = chart.transform_calculate(**fields)
        return shown.encode(opacity=alt.Opacity("opacity:Q", scale=None))

    paint = {"color": [i.color for i in items], "strength": [i.strength for i in items]}
    color, corners = alt.ExprRef("datum.color"), {"x2": "x2:Q", "y2": "y2:Q"}
    lines = source("edge", **paint)
    # Edges that share a port share an arrowhead, or dim ones would add up to a dark one.
    heads = lines.transform_window(
        turn="row_number()",
        groupby=["x", "y"],
        sort=[alt.SortField(field, "descending") for field in ("opacity", "strength")],
    ).transform_filter("datum.turn < 2")
    words: dict[str, Any] = {"fontSize": FONT_SIZE, "lineBreak": "\n", "lineHeight": LINE}
    layers = {
        "group": source("group")
        .mark_rect(fill="transparent", style="decoration", **_PART)
        .encode(description="part:N", **corners),
        "edge": lines.mark_point(
            filled=False,
            size=_AS_DRAWN,
            stroke=color,
            strokeWidth=alt.ExprRef("0.9 + 4.6 * datum.strength"),
            strokeOpacity=0.85,
            style="decoration",
            **_PART,
        ).encode(
            x=alt.value(0),
            y=alt.value(0),
            shape=alt.Shape("path:N", scale=None),
            description="part:N",
        )
        + heads.mark_point(
            shape=_HEAD, size=_AS_DRAWN, fill=color, angle=alt.ExprRef("datum.angle"), **DECORATION
        ),
        "node": source("node", **paint)
        .mark_rect(
            cornerRadius=CORNER,
            fill=color,
            fillOpacity=alt.ExprRef("0.04 + 0.4 * datum.strength"),
            stroke=color,
            strokeWidth=1.5,
            style="decoration",
            **_PART,
        )
        .encode(description="part:N", **corners),
        "label": source("label", text=[_text(item.label) for item in items])
        .mark_text(color=INK, fontWeight=600, **words)
        .encode(text="text:N", description="part:N"),
        "grad": source("grad", text=[_text(item.gradient) for item in items])
        .mark_text(color=PINK, fontWeight=600, **words, **_PART)
        .encode(text="text:N", description="part:N"),
    }
    wide, narrow = (layout.size for layout in layouts)
    width, height = map(by_width, wide, narrow, strict=True)
    chart = alt.LayerChart(layer=[layer for kind, layer in layers.items() if rows[kind]]).encode(
        x_axis("x", None, (0, width), hidden=True), y_axis("y", None, (height, 0), hidden=True)
    )
    parts = (row["part"] for kind in ("node", "group", "grad", "edge") for row in rows[kind])
    chart = chart.add_params(*{param.name: param for param in params}.values())
    return sized(chart, wide, narrow, parts=list(dict.fromkeys(parts)))


def _among(names: str, param: str, most: int) -> str:
    return " || ".join(f"indexof({param}, datum.{names}[{at}]) >= 0" for at in range(most))


# A mark answers to its `own` names. An edge also follows the nodes at its two ends.
_HIDDEN = " || ".join(_among(names, "hidden", 2) for names in ("own", "source", "target"))
_LIT = "{} || ({}) && ({})".format(
    *(_among(n, "highlight", 2) for n in ("own", "source", "target"))
)
_OPACITY = f"{_HIDDEN} ? 0 : !length(highlight) || {_LIT} ? 1 : {DIM}"


def _text(template: str) -> str:
    return sentence(template) if BRACES.search(template) else json.dumps(template)


def _layouts(nodes: list[Item], edges: list[Item], values: Values) -> tuple[Layout, Layout]:
    """Across for a wide page and down for a phone, unless the other way overflows less."""
    words = {
        at: (values.size(edge.label), values.size(edge.gradient))
        for at, edge in enumerate(edges)
        if edge.label or edge.gradient
    }
    boxes = [_node_size(node, values) for node in nodes]
    for at, node in enumerate(nodes):
        if node.group:
            alike = [
                box for box, other in zip(boxes, nodes, strict=True) if other.group == node.group
            ]
            boxes[at] = max(w for w, _ in alike), max(h for _, h in alike)
    pairs = [edge.ends for edge in edges]
    graph, sizes = layered(len(nodes), pairs, words), Sizes(boxes, words)

    def best(room: int, down: bool) -> Layout:
        ways = (lay_out(graph, pairs, sizes, room, way) for way in (down, not down))
        return min(ways, key=lambda layout: max(layout.size[0], room))

    return best(WIDE, down=False), best(NARROW, down=True)


def _node_size(node: Item, values: Values) -> Size:
    (w1, h1), (w2, h2) = values.size(node.label), values.size(node.gradient)
    if not h1 + h2:
        return _BARE, _BARE
    height = max(2 * CORNER, h1 + h2 + 10)
    return max(2 * CORNER, round(max(w1, w2)) + 2 * _PADDING), height


def _rows(
    nodes: list[Item], edges: list[Item], layout: Layout, values: Values
) -> list[tuple[str, Row]]:
    rows: list[tuple[str, Row]] = []

    def add(kind: str, at: int, part: str, follows: Row, **fields: Any) -> None:
        rounded = {k: round(v, 1) if isinstance(v, float) else v for k, v in fields.items()}
        rows.append((kind, {"item": at, "part": part} | follows | rounded))

    def add_words(at: int, item: Item, follows: Row, label: Box, gradient: Box) -> None:
        # Vega centres a text's first line.
        if item.label:
            add("label", at, item.part, follows, x=label.x, y=label.y - (label.height - LINE) / 2)
        if item.gradient:
            part, y = f"{item.part}.grad", gradient.y - (gradient.height - LINE) / 2
            add("grad", at, part, follows | {"own": [part, item.part]}, x=gradient.x, y=y)

    def ties(part: str, source: Item, target: Item) -> Row:
        names = [[node.part, node.group or node.part] for node in (source, target)]
        return {"own": [part, part], "source": names[0], "target": names[1]}

    groups: dict[str, list[Row]] = {}
    for at, (node, box) in enumerate(zip(nodes, layout.nodes, strict=True)):
        follows = ties(node.part, node, node)
        corners = {"x": box.x - box.width / 2, "y": box.y - box.height / 2}
        corners |= {"x2": box.x + box.width / 2, "y2": box.y + box.height / 2}
        add("node", at, node.part, follows, **corners)
        groups.setdefault(node.group, []).append(corners)
        (w1, h1), (w2, h2) = values.size(node.label), values.size(node.gradient)
        above, below = Box(box.x, box.y - h2 / 2, w1, h1), Box(box.x, box.y + h1 / 2, w2, h2)
        add_words(at, node, follows, above, below)
    for name in filter(None, groups):
        ends = {"x": min, "y": min, "x2": max, "y2": max}
        around = {side: end(each[side] for each in groups[name]) for side, end in ends.items()}
        add("group", 0, name, ties(name, Item(name), Item(name)), **around)
    for index, (edge, route) in enumerate(zip(edges, layout.routes, strict=True)):
        at, follows = len(nodes) + index, ties(edge.part, *(nodes[end] for end in edge.ends))
        x, y = route.tip
        add("edge", at, edge.part, follows, path=route.path, x=x, y=y, angle=route.angle)
        if index in layout.words:
            add_words(at, edge, follows, *layout.words[index])
    return rows
