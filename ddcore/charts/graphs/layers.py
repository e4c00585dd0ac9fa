"""Sugiyama's method, up to the pixels: each node's layer, and its place in that layer."""

from bisect import bisect, insort
from collections.abc import Collection, Sequence
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

from msgspec import Struct

_SWEEPS = 8

type Pair = tuple[int, int]


class Layered(Struct, frozen=True):
    """A slot is a node, by its number, or a place that is kept free for an edge to pass."""

    layers: list[list[int]]
    routes: list[list[int]]  # each edge's slots, from the earlier layer to the later
    labelled: dict[int, int]  # by edge, the slot that holds its words
    before: dict[int, list[int]]  # each slot's neighbours in the layer before
    after: dict[int, list[int]]


def layered(count: int, edges: Sequence[Pair], labelled: Collection[int] = ()) -> Layered:
    """Nodes are numbered from 0. The `labelled` edges get a slot between two layers of nodes."""
    forward = _acyclic(count, edges)
    level = [2 * rank for rank in _ranks(count, forward)]
    word_levels = {edge: level[forward[edge][0]] + 1 for edge in labelled}
    layers: dict[int, list[int]] = {at: [] for at in sorted({*level, *word_levels.values()})}
    for node in range(count):
        layers[level[node]].append(node)
    routes, slots = [], count
    for source, target in forward:
        passed = [at for at in layers if level[source] < at < level[target]]
        for slot, at in enumerate(passed, slots):
            layers[at].append(slot)
        routes.append([source, *range(slots, slots + len(passed)), target])
        slots += len(passed)
    before: dict[int, list[int]] = {slot: [] for slot in range(slots)}
    after: dict[int, list[int]] = {slot: [] for slot in range(slots)}
    for first, second in (pair for route in routes for pair in pairwise(route)):
        after[first].append(second)
        before[second].append(first)
    ordered = _untangled(list(layers.values()), before, after)
    return Layered(ordered, routes, {edge: routes[edge][1] for edge in labelled}, before, after)


def _acyclic(count: int, edges: Sequence[Pair]) -> list[Pair]:
    """With each edge that closes a cycle turned round."""
    targets = [[b for a, b in edges if a == node] for node in range(count)]
    seen: set[int] = set()
    finished: dict[int, int] = {}

    def visit(node: int) -> None:
        if node not in seen:
            seen.add(node)
            for target in targets[node]:
                visit(target)
            finished[node] = len(finished)

    entered = {target for _, target in edges}
    for node in sorted(range(count), key=entered.__contains__):
        visit(node)
    return [(a, b) if finished[a] > finished[b] else (b, a) for a, b in edges]


def _ranks(count: int, edges: Sequence[Pair]) -> list[int]:
    sources = {node: [a for a, b in edges if b == node] for node in range(count)}
    order, rank = list(TopologicalSorter(sources).static_order()), [0] * count
    for node in order:
        rank[node] = max((rank[source] + 1 for source in sources[node]), default=0)
    # An input that is needed late enters late, which shortens its edges.
    for node in reversed(order):
        targets = [b for a, b in edges if a == node]
        if len(targets) > len(sources[node]):
            rank[node] = min(rank[target] for target in targets) - 1
    return rank


def _untangled(
    layers: list[list[int]], before: dict[int, list[int]], after: dict[int, list[int]]
) -> list[list[int]]:
    """The author's order stays unless another has fewer crossings."""
    best, fewest = [*layers], crossings(layers, after)
    for sweep in range(_SWEEPS):
        step, neighbours = (-1, after) if sweep % 2 else (1, before)
        for fixed, moved in pairwise(range(len(layers))[::step]):
            layers[moved] = _by_barycentre(layers[moved], layers[fixed], neighbours)
        if (found := crossings(layers, after)) < fewest:
            best, fewest = [*layers], found
    return best


def _by_barycentre(
    layer: list[int], fixed: list[int], neighbours: dict[int, list[int]]
) -> list[int]:
    """A slot with no neighbour in the fixed layer keeps its place."""
    place = {slot: at for at, slot in enumerate(fixed)}
    centres = {s: fmean(place[n] for n in neighbours[s]) for s in layer if neighbours[s]}
    moving = iter(sorted(centres, key=centres.__getitem__))
    return [next(moving) if slot in centres else slot for slot in layer]


def crossings(layers: list[list[int]], after: dict[int, list[int]]) -> int:
    total = 0
    for layer, following in pairwise(layers):
        place = {slot: at for at, slot in enumerate(following)}
        ends: list[int] = []
        for end in (end for slot in layer for end in sorted(place[n] for n in after[slot])):
            total += len(ends) - bisect(ends, end)
            insort(ends, end)
    return total
