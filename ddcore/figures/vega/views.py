"""A compiled panel, given its data and put in a state."""

from collections.abc import Mapping

from ddcore.charts.datasets import ARRAYS
from ddcore.figures.vega.expressions import parse
from ddcore.figures.vega.spec import dicts_in, text_of
from ddcore.model import Json


def with_data(vega: Json, datasets: Mapping[str, Json]) -> str:
    """The spec's JSON text, with the rows that it can show in its present state."""

    def filled(source: Json) -> Json:
        if (rows := datasets.get(source["name"])) is None:
            return source
        as_given = source["name"].startswith(ARRAYS) and not (
            source.get("format") or source.get("transform")
        )
        return source | {"values": _frame_rows(vega, source["name"], rows) if as_given else rows}

    return text_of(vega | {"data": [filled(source) for source in vega.get("data", ())]})


def _frame_rows(vega: Json, name: str, rows: Json) -> Json:
    """The rows of dataset `name` that can show. Of a family of curves, a state draws only one."""
    readers = [source for source in vega.get("data", ()) if source.get("source") == name]
    firsts = [(reader.get("transform") or [{}])[0] for reader in readers]
    tests = {first["expr"] if first.get("type") == "filter" else "" for first in firsts}
    if len(tests) != 1 or not (test := tests.pop()):
        return rows
    terms = parse(test).terms()
    pairs = [pair for term in terms if term.kind == "===" and (pair := term.equated())]
    values = {
        s["name"]: s["value"] for s in vega.get("signals", ()) if "value" in s and "update" not in s
    }
    if (
        len(pairs) < len(terms)
        or not all(signal in values for _, signal in pairs)
        or _read_directly(vega, name)
    ):
        return rows
    return [row for row in rows if all(row.get(field) == values[signal] for field, signal in pairs)]


def _read_directly(vega: Json, name: str) -> bool:
    """By a mark, a scale or a lookup, and not through a filter."""
    return any(name in (part.get("data"), part.get("from")) for part in dicts_in(vega))


def in_state(vega: Json, state: Mapping[str, Json]) -> Json:
    def patched(signal: Json) -> Json:
        if signal["name"] not in state:
            return signal
        kept = {key: value for key, value in signal.items() if key != "init"}
        return kept | {"value": state[signal["name"]]}

    return vega | {"signals": [patched(signal) for signal in vega.get("signals", ())]}
