"""Making specs self-contained: all their data named, inside them, and plain JSON."""

import json
import math
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any
from urllib.parse import unquote

from ddcore.charts.dates import pin_dates
from ddcore.charts.tables import read_table
from ddcore.charts.walking import dicts_in, text_of
from ddcore.digests import key_of
from ddcore.model import Json

MOST_BYTES = 20_000_000
_REMOTE = re.compile(r"\s*([a-z][a-z0-9+.-]+:|//)", re.IGNORECASE)

Reader = Callable[[str], str]


def embed(specs: list[Json], read: Reader) -> str:
    """The JSON text of `specs`, with their data in `datasets`. `read` gives a data file's text.

    Raises ValueError with a message for the author.
    """
    try:
        text = text_of([_embedded(spec, read) for spec in specs])
    except AttributeError, TypeError:  # Only a fence gets here: Altair validates.
        raise ValueError("its data or encoding is not valid Vega-Lite") from None
    _limit(len(text))
    return text


def name_for(rows: Json) -> str:
    return "data-" + key_of(rows)[:12]


def _embedded(original: Json, read: Reader) -> Json:
    spec = plain(original)
    datasets = spec.setdefault("datasets", {})
    for holder in list(dicts_in(spec)):
        source = holder.get("data")
        if not isinstance(source, dict):
            continue
        if "url" in source:
            source["values"] = plain(_load(source.pop("url"), source, read))
        if "values" in source:
            rows = source.pop("values")
            datasets[source.setdefault("name", name_for(rows))] = rows
    pin_dates(spec)
    _keep_long_ids(spec)
    return spec


def _keep_long_ids(spec: Json) -> None:
    """JavaScript rounds a whole number past 2**53, so two such names would become one."""
    named = (part for part in dicts_in(spec) if part.get("type") in ("nominal", "ordinal"))
    tables = [rows for rows in spec["datasets"].values() if isinstance(rows, list)]
    for name in {part["field"] for part in named if isinstance(part.get("field"), str)}:
        for row in (row for rows in tables for row in rows if isinstance(row, dict)):
            if isinstance(row.get(name), int) and abs(row[name]) > 2**53:
                row[name] = str(row[name])


def _load(url: str, source: Json, read: Reader) -> Json:
    if _REMOTE.match(url):
        raise ValueError(
            f'chart data is at a remote URL, "{url}", which readers cannot reach offline; '
            "save the file beside the page and name it instead"
        )
    text = read(unquote(url))
    _limit(len(text))
    form = source.get("format", {})
    if form.get("type", url.rpartition(".")[2].lower()) in ("csv", "tsv", "dsv"):
        source["format"] = {"parse": form["parse"]} if form.get("parse") else {}
        return read_table(text, url)
    try:
        return json.loads(text)
    except json.JSONDecodeError as cause:
        raise ValueError(f"{url}:{cause.lineno}: this is not valid JSON: {cause.msg}") from None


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


def _limit(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"its data takes {size / 1e6:.0f} MB, over the limit of {MOST_BYTES / 1e6:.0f} MB; "
            "sample or aggregate it first"
        )
