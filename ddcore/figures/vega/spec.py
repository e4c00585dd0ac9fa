"""Ways through a Vega-Lite spec."""

import re
from collections.abc import Iterator

from msgspec import json

from ddcore.figures.vega.expressions import Node, parse
from ddcore.model import Json

BOUNDS = ("equal", "lt", "lte", "gt", "gte", "range", "oneOf")  # of a field predicate
_JUNCTIONS = ("and", "or", "not")
_EXPRESSION_KEYS = ("expr", "signal", "calculate", "labelExpr", "filter", "test", *_JUNCTIONS)
_STEP = re.compile(
    r"""\[(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^\]]*))\]|((?:[^.\[\\]|\\.)+)"""
)


def dicts_in(node: Json) -> Iterator[dict[str, Json]]:
    """Every object in a spec, apart from the rows of its data."""
    if isinstance(node, dict):
        yield node
        for key, child in node.items():
            if key == "data" and isinstance(child, dict):
                yield child
                yield from dicts_in(child.get("sequence"))
            elif isinstance(child, dict | list) and key not in ("datasets", "usermeta"):
                yield from dicts_in(child)
    elif isinstance(node, list):
        for child in node:
            yield from dicts_in(child)


def expressions_in(node: Json) -> Iterator[Node]:
    for part in dicts_in(node):
        # An event stream's filter is Vega's business, and may be a list.
        texts = (text for key in _EXPRESSION_KEYS if key in part for text in listed(part[key]))
        yield from (parse(text) for text in texts if isinstance(text, str))


def params_in(node: Json) -> set[str]:
    """The names that a part of a spec refers to."""
    named = {part["param"] for part in dicts_in(node) if isinstance(part.get("param"), str)}
    return named.union(*(tree.names() for tree in expressions_in(node)))


def selections_in(node: Json) -> dict[str, Json]:
    """By name, each with its `select` as an object."""
    return {
        part["name"]: part
        | {"select": {"type": how} if isinstance(how := part["select"], str) else how}
        for part in dicts_in(node)
        if "select" in part and "name" in part
    }


def subviews(view: Json) -> list[Json]:
    nested = [v for key in ("layer", "concat", "hconcat", "vconcat") for v in view.get(key, ())]
    return [*nested, view["spec"]] if "spec" in view else nested


def is_single(spec: Json) -> bool:
    """Whether a spec has one plot area, which can be fitted to any size."""
    if "mark" not in spec and "layer" not in spec:
        return False
    return not {"row", "column", "facet"} & set(spec.get("encoding", {}))


def path_of(field: str) -> list[str]:
    """The steps of a field's name, which may lead into a value, as "a.b" and "a[0]" do."""
    return [re.sub(r"\\(.)", r"\1", "".join(step)) for step in _STEP.findall(field)]


def escaped(column: str) -> str:
    return re.sub(r"""([.\[\]'"\\])""", r"\\\1", column)


def listed(value: Json) -> list[Json]:
    return value if isinstance(value, list) else [] if value is None else [value]


def text_of(node: Json) -> str:
    return json.encode(node).decode()
