"""Giving a rounded column its digits back, where its chart turns out to need them."""

import json
import re

from ddcore.charts.datasets import DATASETS, UNROUNDED
from ddcore.figures.vega.spec import dicts_in
from ddcore.model import Json

# Half a pixel of a wide plot.
_UNSEEN_SHARE = 1 / 1300


def rows_for(name: str, spec: Json) -> Json:
    rows, exact = DATASETS[name], UNROUNDED.get(name, {})
    parts = list(dicts_in(spec))
    texts = " ".join(value for part in parts for value in part.values() if isinstance(value, str))
    for field, cells in exact.items():
        uses = [part for part in parts if part.get("field") == field]
        rounded = [row[field] for row in rows]
        if (
            _is_key(field, uses, parts, texts)
            or (uses and any(part.get("bind") == "scales" for part in parts))
            or any(_shows(use, rounded, cells) for use in uses)
        ):
            rows = [row | {field: cell} for row, cell in zip(rows, cells, strict=True)]
    return rows


def _is_key(field: str, uses: list[Json], parts: list[Json], texts: str) -> bool:
    """Whether the chart matches its values against others, or tells rows apart by them."""
    datum = rf"""datum(?:\.{re.escape(field)}\b|\[['"]{re.escape(field)}['"]\])"""
    listed = json.dumps([part.get(key) for part in parts for key in ("fields", "lookup", "key")])
    return bool(
        re.search(rf"{datum}[\s)]*[!=]=|[!=]=[\s(]*{datum}", texts)
        or json.dumps(field) in listed
        or any({"equal", "oneOf"} & {*use} for use in uses)
        or any(use.get("type") in ("nominal", "ordinal") for use in uses)
    )


def _shows(use: Json, rounded: list[float], exact: list[float]) -> bool:
    """Whether an axis looks so closely that a mark in view would have moved."""
    domain = (use.get("scale") or {}).get("domain")
    if not (isinstance(domain, list) and domain and all(type(e) in (int, float) for e in domain)):
        return False
    low, high = min(domain), max(domain)
    pairs = zip(rounded, exact, strict=True)
    return any(abs(a - b) > (high - low) * _UNSEEN_SHARE for a, b in pairs if low <= b <= high)
