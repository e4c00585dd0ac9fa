"""Pixels for a layered graph, running across or down.

Each layer is a band. An edge runs straight through a band, in a slot of its own, and bends only
between two bands, so it never meets a node or a label.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean

from msgspec import Struct

from ddcore.charts.graphs.layers import Layered, Pair

ARROW, CORNER = 8, 17  # pixels: an arrowhead's length, and the radius of a node's corners
_MARGIN, _BESIDE, _PORTS, _ROUNDS = 2, 5, 10, 48
_LEAST_SPACE, _LEAST_GAP, _TALL = 5, 26, 400
_FIRM = 1000  # how much harder a node is to push aside than an edge, once it has its place

type Point = tuple[float, float]
type Size = tuple[float, float]


class Box(Struct, frozen=True):
    x: float  # of its centre
    y: float
    width: float
    height: float


class Route(Struct, frozen=True):
    path: str  # as in SVG
    tip: Point
    angle: int  # of the arrowhead, clockwise from the right


class Layout(Struct, frozen=True):
    size: Size
    nodes: list[Box]
    routes: list[Route]
    words: dict[int, tuple[Box, Box]]  # by edge: its label, and its gradient


class Sizes(Struct, frozen=True):
    nodes: Sequence[Size]
    words: Mapping[int, tuple[Size, Size]]


def lay_out(graph: Layered, edges: Sequence[Pair], sizes: Sizes, room: int, down: bool) -> Layout:
    """It spreads or tightens to suit a width of `room`, but may need more."""

    def turned(pair: Point) -> Point:
        """Between (x, y) and (along the flow, athwart it)."""
        return (pair[1], pair[0]) if down else pair

    def written(*points: Point) -> str:
        return " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in map(turned, points))

    length: dict[int, float] = defaultdict(float)
    reach: dict[int, Point] = defaultdict(lambda: (0, 0))  # to either side of a slot's line
    for node, size in enumerate(sizes.nodes):
        length[node], breadth = turned(size)
        reach[node] = breadth / 2, breadth / 2
    for edge, slot in graph.labelled.items():
        (w1, h1), (w2, h2) = sizes.words[edge]
        length[slot] = h1 + h2 if down else max(w1, w2)
        reach[slot] = (0, max(w1, w2) + _BESIDE) if down else (h1 + _BESIDE, h2 + _BESIDE)

    place, breadth = _places(graph, reach, room if down else _TALL)
    depths = [max(length[slot] for slot in layer) for layer in graph.layers]
    gaps = _gaps(graph, place, (_TALL if down else room) - sum(depths) - 2 * _MARGIN, down)
    band: dict[int, Point] = {}
    start = float(_MARGIN)
    for layer, depth, gap in zip(graph.layers, depths, [*gaps, _MARGIN], strict=True):
        band |= dict.fromkeys(layer, (start, start + depth))
        start += depth + gap
    ports = _ports(graph, place, reach)

    def rim(node: int, offset: float, side: int) -> float:
        radius = min(CORNER, length[node] / 2, reach[node][0])
        into_corner = max(0, abs(offset) - reach[node][0] + radius)
        inset = radius - math.sqrt(radius**2 - into_corner**2)
        return fmean(band[node]) + side * (length[node] / 2 - inset)

    def route(edge: int) -> Route:
        slots = graph.routes[edge]
        first, *passed, last = slots
        leaves, enters = ports[edge, 1], ports[edge, -1]
        points = [(at, place[first] + leaves) for at in (rim(first, leaves, 1), band[first][1])]
        points += [(at, place[slot]) for slot in passed for at in band[slot]]
        points += [(at, place[last] + enters) for at in (band[last][0], rim(last, enters, -1))]
        way = 1 if first == edges[edge][0] else -1
        *points, (entry, athwart), (end, _) = points[::way]
        tip = end - way
        points += [(entry - way * ARROW, athwart), (tip - way * (ARROW - 1), athwart)]

        path = f"M{written(points[0])}"
        for index, (a, b) in enumerate(pairwise(points)):
            middle = (a[0] + b[0]) / 2
            bend = f"C{written((middle, a[1]), (middle, b[1]), b)}"
            path += bend if index % 2 else f"L{written(b)}" * (a != b)
        return Route(path, turned((tip, athwart)), 90 * down + 180 * (way < 0))

    def words(edge: int, slot: int) -> tuple[Box, Box]:
        (w1, h1), (w2, h2) = sizes.words[edge]
        x, y = turned((fmean(band[slot]), place[slot]))
        if down:
            left = x + _BESIDE
            return Box(left + w1 / 2, y - h2 / 2, w1, h1), Box(left + w2 / 2, y + h1 / 2, w2, h2)
        return Box(x, y - (h1 + _BESIDE) / 2, w1, h1), Box(x, y + (h2 + _BESIDE) / 2, w2, h2)

    return Layout(
        turned((math.ceil(start), math.ceil(breadth))),
        [Box(*turned((fmean(band[n]), place[n])), *size) for n, size in enumerate(sizes.nodes)],
        [route(edge) for edge in range(len(edges))],
        {edge: words(edge, slot) for edge, slot in graph.labelled.items()},
    )


def _places(
    graph: Layered, reach: Mapping[int, Point], room: float
) -> tuple[dict[int, float], float]:
    """Each slot's place athwart the flow, near its neighbours', and the breadth of them all."""
    room -= 2 * _MARGIN + 1
    packed = []
    for layer in graph.layers:
        spare = room - sum(sum(reach[slot]) for slot in layer)
        space = max(_LEAST_SPACE, min(20, spare / max(1, len(layer) - 1)))
        steps = (reach[a][1] + space + reach[b][0] for a, b in pairwise(layer))
        packed.append((layer, list(accumulate(steps, initial=reach[layer[0]][0]))))
    spans = [offsets[-1] + reach[layer[-1]][1] for layer, offsets in packed]
    room = max(room, *spans)
    place = {
        slot: offset + (room - span) / 2
        for (layer, offsets), span in zip(packed, spans, strict=True)
        for slot, offset in zip(layer, offsets, strict=True)
    }
    # An edge with a choice runs level with its less crowded end, and so bends only once.
    level_with: dict[int, int] = {}
    for first, *passed, last in graph.routes:
        anchor = first if len(graph.after[first]) < len(graph.before[last]) else last
        level_with |= dict.fromkeys(passed, anchor)

    def target(slot: int, settling: bool) -> float:
        if settling:
            return place[level_with.get(slot, slot)]
        return fmean([place[n] for n in (*graph.before[slot], *graph.after[slot])])

    for sweep in range(_ROUNDS + 1):
        for (layer, offsets), span in list(zip(packed, spans, strict=True))[:: (-1) ** sweep]:
            wanted = [
                target(slot, sweep == _ROUNDS) - offset
                for slot, offset in zip(layer, offsets, strict=True)
            ]
            firm = [_FIRM if sweep == _ROUNDS and s not in level_with else 1 for s in layer]
            for slot, offset, shift in zip(layer, offsets, _rising(wanted, firm), strict=True):
                place[slot] = offset + min(max(shift, 0), room - span)
    low = min(place[slot] - reach[slot][0] for slot in place) - _MARGIN
    high = max(place[slot] + reach[slot][1] for slot in place) + _MARGIN
    return {slot: at - low for slot, at in place.items()}, high - low


def _rising(wanted: list[float], weights: list[int]) -> list[float]:
    """The nearest sequence that never falls, so that no slot closes in on the one before."""
    pools: list[tuple[float, int, int]] = []
    for value, weight in zip(wanted, weights, strict=True):
        total, count = value * weight, 1
        while pools and pools[-1][0] / pools[-1][1] > total / weight:
            last = pools.pop()
            total, weight, count = total + last[0], weight + last[1], count + last[2]
        pools.append((total, weight, count))
    return [total / weight for total, weight, count in pools for _ in range(count)]


def _gaps(graph: Layered, place: Mapping[int, float], spare: float, down: bool) -> list[float]:
    """Between the layers: longer where edges swerve further, as far as there is room."""
    swerves = [
        max((abs(place[slot] - place[n]) for slot in layer for n in graph.after[slot]), default=0)
        for layer in graph.layers[:-1]
    ]
    wishes = [swerve * 0.4 if down else 16 + swerve * 0.7 for swerve in swerves]
    spare -= _LEAST_GAP * len(wishes) + 1
    # A page can grow downwards, so there a swerve always gets some room.
    share = min(1, max(0.4 * down, spare / (sum(wishes) or 1)))
    words = set(graph.labelled.values())
    # No arrowhead needs room before a layer of labels.
    saved = [2 * ARROW * (not words.isdisjoint(layer)) for layer in graph.layers[1:]]
    return [_LEAST_GAP - less + wish * share for wish, less in zip(wishes, saved, strict=True)]


def _ports(
    graph: Layered, place: Mapping[int, float], reach: Mapping[int, Point]
) -> dict[Pair, float]:
    """By edge and side, how far from its node's middle it ends. A crowd shares one port."""
    sides: dict[Pair, list[tuple[float, int]]] = defaultdict(list)
    for edge, slots in enumerate(graph.routes):
        sides[slots[0], 1].append((place[slots[1]], edge))
        sides[slots[-1], -1].append((place[slots[-2]], edge))
    ports = {}
    for (node, side), ends in sides.items():
        pitch = _PORTS if len(ends) * _PORTS <= sum(reach[node]) else 0
        for at, (_, edge) in enumerate(sorted(ends)):
            ports[edge, side] = (at - (len(ends) - 1) / 2) * pitch
    return ports
