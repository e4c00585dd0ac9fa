"""The rows that helpers make. They wait here for export, since Altair would validate each."""

import math
from decimal import Decimal
from typing import Any

lazy import altair as alt

from ddcore.cache.digests import key_of
from ddcore.model import Json

DATASETS: dict[str, Json] = {}
# Starts the name of a dataset from `data` or `frames`, whose idle digits may be left out.
ARRAYS = "arrays-"
PROGRAM = "program-"  # and that of a program from `@live`
# Starts the name of a dataset whose marks can be dragged, and names its column that says how.
HANDLES = "handles-"
GRIP = f"{HANDLES}grip-"  # of `handle`, which has no fields
# Vega writes no attribute of ours. A mark with this ARIA role is a part, named by its description.
PART_ROLE = "graphics-object"


def named(rows: Json, prefix: str = "data-") -> alt.NamedData:
    rows = plain(rows)
    DATASETS[name := name_for(rows, prefix)] = rows
    return alt.NamedData(name=name)


def name_for(rows: Json, prefix: str = "data-") -> str:
    return prefix + key_of(rows)[:12]


def plain(node: Any) -> Json:
    """A copy that JSON can hold. What is not a number becomes a gap in the chart."""
    if isinstance(node, float):
        return float(node) if math.isfinite(node) else None
    if node is None or type(node) in (str, int, bool):
        return node
    if isinstance(node, str | int):
        return "".join(node) if isinstance(node, str) else int(node)
    if isinstance(node, dict):
        return {str(key): plain(value) for key, value in node.items()}
    if isinstance(node, list | tuple):
        if set(map(type, node)) == {float} and math.isfinite(sum(node)):  # A curve, at C speed.
            return list(node)
        return [plain(item) for item in node]
    if isinstance(node, Decimal):
        return plain(float(node))
    if hasattr(node, "isoformat"):
        return node.isoformat() if node == node else None  # NaT differs from itself.
    return plain(node.tolist()) if hasattr(node, "tolist") else str(node)
