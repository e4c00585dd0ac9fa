"""Ways through a Vega-Lite spec."""

import re
from collections.abc import Iterator

from msgspec import json

from ddcore.model import Json

# A field in an expression.
DATUM = r"""datum(?:\.(?P<dotted>[A-Za-z_$][\w$]*)|\[['"](?P<quoted>[^'"\\]+)['"]\])"""
_ROWS = {"datasets", "values", "usermeta"}


def dicts_in(node: Json) -> Iterator[dict[str, Json]]:
    """Every object in a spec, apart from the rows of its data."""
    if isinstance(node, dict):
        yield node
        for key, child in node.items():
            if key not in _ROWS:
                yield from dicts_in(child)
    elif isinstance(node, list):
        for child in node:
            yield from dicts_in(child)


def subviews(view: Json) -> list[Json]:
    nested = [v for key in ("layer", "concat", "hconcat", "vconcat") for v in view.get(key, ())]
    return [*nested, view["spec"]] if "spec" in view else nested


def is_single(spec: Json) -> bool:
    """Whether a spec has one plot area, which can be fitted to any size."""
    if "mark" not in spec and "layer" not in spec:
        return False
    return not {"row", "column", "facet"} & set(spec.get("encoding", {}))


def text_of(node: Json) -> str:
    return json.encode(node).decode()


def word(name: str) -> str:
    """A pattern for a parameter's name in an expression."""
    return rf"(?<![\w.]){re.escape(name)}(?!\w)"


def mentions(node: Json, name: str) -> bool:
    return bool(re.search(word(name), text_of(node)))
