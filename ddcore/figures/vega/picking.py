"""Parameters that pick rows, as in `datum.k == K`, and the values for which there are any."""

import re
from collections.abc import Iterator

from ddcore.figures.vega.controls import selection_signal
from ddcore.figures.vega.expressions import parse
from ddcore.figures.vega.spec import selections_in, subviews
from ddcore.model import Json, Pick

_DATE = re.compile(r"\d{4}-\d\d-\d\dT")


def picks(specs: list[Json], datasets: Json) -> dict[str, Pick]:
    """By signal name. A parameter that filters several tables may pick from any of them."""
    selections = selections_in(specs)
    layers = [layer for spec in specs for layer in _layers(spec, None, [], datasets)]
    found: dict[str, list[tuple[str, list[Json] | None]]] = {}
    for rows, transforms in layers:
        for name, field, made in dict.fromkeys(_comparisons(transforms, selections)):
            found.setdefault(name, []).append((field, None if made else _keys(rows, field)))
    return {
        name: Pick(uses[0][0], _distinct(uses), len(uses) >= len(layers))
        for name, uses in found.items()
        if all(values for _, values in uses)
    }


def _layers(
    view: Json, rows: Json, above: list[Json], datasets: Json
) -> Iterator[tuple[Json, list[Json]]]:
    """The rows and transforms of each mark, apart from annotations."""
    if view.get("data"):
        rows = None if view["data"].get("format") else datasets.get(view["data"].get("name"))
        above = []
    transforms = [*above, *view.get("transform", ())]
    if "mark" in view and rows != [{}]:
        yield rows, transforms
    for child in subviews(view):
        yield from _layers(child, rows, transforms, datasets)


def _comparisons(transforms: list[Json], selections: Json) -> Iterator[tuple[str, str, bool]]:
    """A signal, the field that must equal it, and whether a transform may have changed that."""
    made = False
    for transform in transforms:
        for name, field in _required(transform.get("filter"), selections):
            yield name, field, made
        made |= "filter" not in transform


def _required(test: Json, selections: Json) -> Iterator[tuple[str, str]]:
    if isinstance(test, str):
        pairs = filter(None, (term.equated() for term in parse(test).terms()))
        yield from ((signal, field) for field, signal in pairs)
    elif isinstance(test, dict):
        for part in test.get("and", ()):
            yield from _required(part, selections)
        if isinstance(test.get("equal"), dict) and "timeUnit" not in test:
            yield test["equal"].get("expr", ""), test["field"]
        for field in selections.get(test.get("param"), {}).get("select", {}).get("fields", ()):
            yield selection_signal(test["param"], field), field


def _keys(rows: Json, field: str) -> list[Json] | None:
    """None for what cannot be compared here: dates, nested values, rows that Vega parses."""
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        return None
    cells = [row[field] for row in rows if row.get(field) is not None]
    plain = all(
        isinstance(cell, int | float) or (isinstance(cell, str) and not _DATE.match(cell))
        for cell in cells
    )
    return cells if plain else None


def _distinct(uses: list[tuple[str, list[Json] | None]]) -> list[Json]:
    return list(dict.fromkeys(key for _, values in uses for key in values or ()))
