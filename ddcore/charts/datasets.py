"""The rows that helpers make. They wait here for export, since Altair would validate each."""

import math
from decimal import Decimal
from typing import Any

lazy import altair as alt

from ddcore.cache.digests import key_of
from ddcore.model import Json

DATASETS: dict[str, Json] = {}
# By dataset, the columns that `data` rounded, as they were.
UNROUNDED: dict[str, dict[str, list[float]]] = {}


def named(rows: Json, unrounded: dict[str, list[float]] | None = None) -> alt.NamedData:
    name = name_for(plain([rows, unrounded] if unrounded else rows))
    DATASETS[name], UNROUNDED[name] = rows, unrounded or {}
    return alt.NamedData(name=name)


def name_for(rows: Json) -> str:
    return "data-" + key_of(rows)[:12]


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
