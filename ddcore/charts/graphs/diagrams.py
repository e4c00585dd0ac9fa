"""`graph` and `network`: an author's nodes and edges, checked and given their looks."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from numbers import Integral
from typing import Any

import altair as alt
from numpy.typing import ArrayLike

from ddcore.charts.colors import BLUE, ORANGE
from ddcore.charts.graphs.marks import Item, chart_of
from ddcore.charts.graphs.values import Values, number
from ddcore.charts.params import Params
from ddcore.charts.recomputed import Live
from ddcore.problems import suggest

MOST_NODES, MOST_EDGES, MOST_UNITS = 100, 600, 16
_MOST_LABELLED = 6  # units of a layer, which a phone has room to label
_COLOR = re.compile(r"#\w+|[a-z]+|(var|rgba?|hsla?)\([^()]*\)")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

type ByPart[T] = Mapping[Any, T]  # by a node's name, or by an edge's pair of them


def graph(
    edges: Iterable[Sequence[str | int]],
    labels: ByPart[str] = frozendict(),
    gradients: ByPart[str] = frozendict(),
    colors: ByPart[str] = frozendict(),
    weights: ByPart[float | str] = frozendict(),
    max_weight: float | None = None,
    params: Params | Live = (),
) -> alt.LayerChart:
    """A directed graph in layers, from (source, target) pairs.

    `labels` and `gradients` are text, with braces as in `label`. A colour or a weight may be an
    expression. `params` are the parameters, or the `@live` function, that those read.
    """
    pairs = [_pair(edge) for edge in edges]
    if not pairs:
        raise ValueError('graph(): there are no edges; give pairs, as in [("x", "y")]')
    names = list(dict.fromkeys(name for pair in pairs for name in pair))
    # A brace in a name opens no expression.
    nodes = [Item(name, label=name.replace("{", r"{'\u007b'}")) for name in names]
    diagram = _Diagram("graph()", nodes, pairs, Values(params))
    diagram.weigh(list(diagram.found("weights", weights)), max_weight)
    return diagram.chart(labels, gradients, colors)


def network(
    layers: Sequence[int] | Mapping[str, int],
    weights: Sequence[ArrayLike | str] | None = None,
    activations: Sequence[ArrayLike | str | None] | None = None,
    labels: ByPart[str] = frozendict(),
    gradients: ByPart[str] = frozendict(),
    colors: ByPart[str] = frozendict(),
    max_weight: float | None = None,
    params: Params | Live = (),
) -> alt.LayerChart:
    """A fully connected network, from each layer's number of units.

    `weights` has a matrix (inputs, outputs) for each pair of layers, and `activations` a vector
    for each layer. Either may name a result of the `@live` function in `params`. The rest is as
    in `graph`.
    """
    units = [_units(name, count) for name, count in _named_layers(layers).items()]
    names = [name for layer in units for name in (layer[0].group, *(unit.part for unit in layer))]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f'network(): "{twice[0]}" names both a layer and a unit; rename the layer')
    pairs = [(a.part, b.part) for two in pairwise(units) for a, b in product(*two)]
    values = Values(params)
    diagram = _Diagram("network()", [unit for layer in units for unit in layer], pairs, values)

    def entries(what: str, arrays: Sequence[Any], shapes: list[tuple[int, ...]]) -> list[Any]:
        if isinstance(arrays, str) or len(arrays) != len(shapes):
            raise ValueError(f"network(): {what} needs a list of arrays, of shapes {shapes}")
        return [
            None if array is None else values.entries(array, shape, f"network(): {what}[{at}]")
            for at, (array, shape) in enumerate(zip(arrays, shapes, strict=True))
        ]

    if weights is not None:
        shapes: list[tuple[int, ...]] = [(len(a), len(b)) for a, b in pairwise(units)]
        flat = [
            weight
            for matrix, (rows, columns) in zip(
                entries("weights", weights, shapes), shapes, strict=True
            )
            for weight in matrix or [None] * (rows * columns)
        ]
        weighed = zip(diagram.edges, flat, strict=True)
        diagram.weigh([(edge, w) for edge, w in weighed if w is not None], max_weight)
    if activations is not None:
        vectors = entries("activations", activations, [(len(layer),) for layer in units])
        for layer, vector in zip(units, vectors, strict=True):
            active = list(zip(layer, vector, strict=True)) if vector else []
            diagram.weigh(active, None)
            for unit, value in (pair for pair in active if pair[0].label):
                unit.label += f"\n{{{value}:.2f}}" if isinstance(value, str) else _fixed(value)
    return diagram.chart(labels, gradients, colors)


class _Diagram:
    def __init__(
        self, caller: str, nodes: list[Item], pairs: list[tuple[str, str]], values: Values
    ) -> None:
        for what, count, most in (
            ("nodes", len(nodes), MOST_NODES),
            ("edges", len(pairs), MOST_EDGES),
        ):
            if count > most:
                raise ValueError(f"{caller}: {count:,} {what} are past the limit of {most}")
        index = {node.part: at for at, node in enumerate(nodes)}
        for name in (name for name in index if not name or "," in name or name != name.strip()):
            why = "as a name must have no comma and no space at its ends; put such words in labels"
            raise ValueError(f'{caller}: no step could name "{name}", {why}')
        self.caller, self.nodes, self.values = caller, nodes, values
        self.edges = [Item(_part(pair), ends=(index[pair[0]], index[pair[1]])) for pair in pairs]

    def found[T](self, what: str, given: ByPart[T]) -> Iterator[tuple[Item, T]]:
        if not isinstance(given, Mapping):
            raise ValueError(f"{self.caller}: {what} must be a dict, by node or (source, target)")
        items = [*self.nodes, *self.edges]
        for key, value in given.items():
            part = _part(key)
            if not (named := [item for item in items if part in (item.part, item.group)]):
                hint = suggest(part, (item.part for item in items), "check its spelling")
                raise ValueError(f'{self.caller}: {what} has "{part}", no node or edge; {hint}')
            yield from ((item, value) for item in named)

    def weigh(self, weighed: list[tuple[Item, Any]], most: float | None) -> None:
        """The sign gives the hue of the `diverging` palette, and the size gives the strength."""
        if most is not None and not most > 0:
            raise ValueError(f"{self.caller}: max_weight is {most}, and must be above 0")
        most = most or self.values.largest([weight for _, weight in weighed])
        for item, weight in weighed:
            item.color = f"{number(weight)} < 0 ? '{ORANGE}' : '{BLUE}'"
            item.strength = f"min(1, abs({number(weight)}) / {most:.4g}) || 0"

    def chart(
        self, labels: ByPart[str], gradients: ByPart[str], colors: ByPart[str]
    ) -> alt.LayerChart:
        for item, text in self.found("labels", labels):
            item.label = str(text)
        for item, text in self.found("gradients", gradients):
            item.gradient = str(text)
        for item, color in self.found("colors", colors):
            item.color = json.dumps(color) if _COLOR.fullmatch(color) else f"({color})"
        return chart_of(self.nodes, self.edges, self.values)


def _part(key: Any) -> str:
    return "->".join(map(str, key)) if isinstance(key, tuple) else str(key)


def _pair(edge: Any) -> tuple[str, str]:
    ends = list(edge) if isinstance(edge, Iterable) and not isinstance(edge, str | set) else []
    if len(ends) != 2 or not all(isinstance(end, str | Integral) for end in ends):
        raise ValueError(f'graph(): the edge {edge!r} is not a pair of names, such as ("x", "y")')
    source, target = map(str, ends)
    if source == target:
        why = "which cannot be drawn; unroll it, or pass it through a second node"
        raise ValueError(f'graph(): "{source}" has an edge to itself, {why}')
    return source, target


def _named_layers(layers: Sequence[int] | Mapping[str, int]) -> Mapping[str, int]:
    if not hasattr(layers, "__len__") or len(layers) < 2:
        raise ValueError("network(): it needs the sizes of two layers or more, as in [2, 3, 1]")
    if isinstance(layers, Mapping):
        return layers
    hidden = ["h"] if len(layers) == 3 else [f"h{at}" for at in range(1, len(layers) - 1)]
    return dict(zip(["x", *hidden, "y"], layers, strict=True))


def _units(layer: str, count: int) -> list[Item]:
    if not isinstance(count, Integral) or not 1 <= count <= MOST_UNITS:
        raise ValueError(f'network(): layer "{layer}" has {count!r} units, not 1 to {MOST_UNITS}')
    units = []
    for at in range(1, count + 1):
        numbered = layer[-1:].isdigit()
        label = layer.rstrip("0123456789") + str(at).translate(_SUBSCRIPTS) * (count > 1)
        part = f"{layer}{'_' * numbered}{at}"
        units.append(Item(part, label if count <= _MOST_LABELLED else "", group=layer))
    return units


def _fixed(value: float) -> str:
    return f"\n{value:z.2f}".replace("-", "−")
