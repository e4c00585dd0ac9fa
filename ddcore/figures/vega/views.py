"""A compiled panel, given its data and put in a state."""

import re
from collections.abc import Mapping

from ddcore.figures.vega.spec import text_of
from ddcore.model import Json

_FRAME_FILTER = re.compile(r"(?:datum\.(\w+) === \1(?: && |$))+")


def with_data(vega: Json, datasets: Mapping[str, Json]) -> str:
    """The spec's JSON text, with the rows that it can show in its present state."""

    def filled(source: Json) -> Json:
        if (rows := datasets.get(source["name"])) is None:
            return source
        as_given = isinstance(rows, list) and not (source.get("format") or source.get("transform"))
        return source | {"values": _frame_rows(vega, source["name"], rows) if as_given else rows}

    return text_of(vega | {"data": [filled(source) for source in vega.get("data", ())]})


def _frame_rows(vega: Json, name: str, rows: Json) -> Json:
    """The rows of dataset `name` that can show. Of a family of curves, a state draws only one."""
    readers = [source for source in vega.get("data", ()) if source.get("source") == name]
    firsts = [(reader.get("transform") or [{}])[0] for reader in readers]
    tests = {first["expr"] if first.get("type") == "filter" else "" for first in firsts}
    if len(tests) != 1 or not _FRAME_FILTER.fullmatch(test := tests.pop()):
        return rows
    if text_of(vega).count(name) != len(readers) + 1:
        return rows  # Something else reads them too.
    values = {s["name"]: s for s in vega.get("signals", ()) if "update" not in s}
    keys = re.findall(r"datum\.(\w+)", test)
    if not all("value" in values.get(key, ()) for key in keys):
        return rows
    return [row for row in rows if all(row.get(key) == values[key]["value"] for key in keys)]


def in_state(vega: Json, state: Mapping[str, Json]) -> Json:
    def patched(signal: Json) -> Json:
        if signal["name"] not in state:
            return signal
        kept = {key: value for key, value in signal.items() if key != "init"}
        return kept | {"value": state[signal["name"]]}

    return vega | {"signals": [patched(signal) for signal in vega.get("signals", ())]}
