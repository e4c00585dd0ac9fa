"""Making specs self-contained: all their data named, inside them, and plain JSON."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import unquote

from ddcore.charts.datasets import name_for, plain
from ddcore.figures import vega
from ddcore.figures.vega.spec import dicts_in, path_of, text_of
from ddcore.model import Json, Source
from ddcore.problems import BuildError
lazy from ddcore.figures.vega.data.dates import pinned, spell_out_constants
lazy from ddcore.figures.vega.data.tables.columns import typed_rows
lazy from ddcore.figures.vega.data.tables.grid import Column, read_grid
lazy from ddcore.figures.vega.data.usage.records import Use
lazy from ddcore.figures.vega.data.usage.walk import Usage

MOST_BYTES = 20_000_000
_DELIMITED = ("csv", "tsv", "dsv")
_REMOTE = re.compile(r"\s*([a-z][a-z0-9+.-]+:|//)", re.IGNORECASE)


class _Grid(NamedTuple):
    url: str
    columns: list[Column]
    delimiter: str


def source_of(specs: list[Json]) -> Source:
    """Raises `BuildError`."""
    urls = [source["url"] for spec in specs for source in _sources(spec) if "url" in source]
    for url in urls:
        if not isinstance(url, str):
            raise BuildError("its data or encoding is not valid Vega-Lite")
        if _REMOTE.match(url):
            raise BuildError(
                f'chart data is at a remote URL, "{url}", which readers cannot reach offline',
                "save the file beside the page and name it instead",
            )
    # Leaving out idle digits and columns may yet bring it under the limit.
    check_size(len(text := text_of(specs)), allowance=4)
    return Source(vega.NAME, text, tuple(dict.fromkeys(map(unquote, urls))))


def parse(text: str) -> Source:
    hint = "a vega-lite fence holds one JSON object, with double quotes and no trailing comma"
    try:
        spec = json.loads(text)
    except json.JSONDecodeError as failure:
        line = min(failure.lineno, text.count("\n"))
        raise BuildError(f"this is not valid JSON: {failure.msg}", hint, line) from None
    except (ValueError, RecursionError) as failure:
        raise BuildError(f"this is not valid JSON: {failure}", hint) from None
    if not isinstance(spec, dict):
        raise BuildError("this is not a JSON object", hint)
    return source_of([plain(spec)])


def embed(specs: list[Json], files: Mapping[str, str]) -> tuple[Json, Usage]:
    """Take all the data out of the specs, and read each column as its chart does.

    `files` has the text of those that they name.
    """
    datasets, grids = _taken_out(specs, files)
    columns = {name: _columns(rows) for name, rows in datasets.items() if _is_table(rows)}
    columns |= {name: [column.name for column in grid.columns] for name, grid in grids.items()}
    usage = Usage(specs, columns)
    # Where the author has said how to parse a column, Vega does that.
    formats = [(source.get("name"), source.get("format", {})) for source in _sources(specs)]
    parsed = {(name, column) for name, form in formats for column in form.get("parse") or ()}
    uses = {origin: found for origin, found in usage.by_column.items() if origin not in parsed}
    for name, grid in grids.items():
        read = {column: found for (dataset, column), found in uses.items() if dataset == name}
        with _in_file(grid.url):
            datasets[name] = typed_rows(grid.columns, grid.delimiter, read)
        for raw in (column for column in grid.columns if (name, column.name) in parsed):
            _set(datasets[name], raw.name, raw.cells)
    for (name, column), found in uses.items():
        _read_as_used(datasets[name], column, found)
    spell_out_constants(specs)
    return datasets, usage


def _taken_out(specs: list[Json], files: Mapping[str, str]) -> tuple[Json, dict[str, _Grid]]:
    """Each source is left with a name. Delimited text has yet to be typed."""
    given = {name: rows for spec in specs for name, rows in spec.pop("datasets", {}).items()}
    datasets = {name: rows for name, rows in given.items() if _is_table(rows)}
    grids = {}
    for source in _sources(specs):
        url, form = source.pop("url", ""), source.get("format", {})
        values = files[unquote(url)] if url else source.pop("values", given.get(source.get("name")))
        if values is None:
            continue
        name = source.setdefault("name", name_for([values, form]))
        kind = form.get("type", url.rpartition(".")[2].lower())
        with _in_file(url):
            if isinstance(values, str) and kind in _DELIMITED:
                grids[name] = _Grid(url, *read_grid(values))
            else:
                datasets[name] = _json_rows(values, form)
        source.pop("format", None)
        if kept := {key: form[key] for key in form if key == "parse" or kind == "topojson"}:
            source["format"] = kept
    return datasets, grids


def _columns(rows: list[Json]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _read_as_used(rows: list[Json], name: str, uses: list[Use]) -> None:
    readings = {use.reading for use in uses}
    if "date" in readings:
        _set(rows, name, pinned(name, [row.get(name) for row in rows], uses))
    elif "category" in readings:
        # JavaScript rounds a whole number past 2**53, so two such names would become one.
        for row in rows:
            if isinstance(row.get(name), int) and abs(row[name]) > 2**53:
                row[name] = str(row[name])


def _set(rows: list[Json], name: str, cells: list[Json]) -> None:
    for row, cell in zip(rows, cells, strict=True):
        row[name] = cell


def _is_table(rows: Json) -> bool:
    return isinstance(rows, list) and bool(rows) and all(isinstance(row, dict) for row in rows)


def _json_rows(values: Json, form: Json) -> Json:
    if isinstance(values, str):
        try:
            values = plain(json.loads(values))
        except json.JSONDecodeError as cause:
            raise BuildError(f"line {cause.lineno}: this is not valid JSON: {cause.msg}") from None
    for step in path_of(form.get("property", "")):
        try:
            values = values[int(step) if isinstance(values, list) else step]
        except LookupError, ValueError:
            raise BuildError(f'its data has no property "{form["property"]}"') from None
    return values


@contextmanager
def _in_file(url: str) -> Iterator[None]:
    try:
        yield
    except BuildError as cause:
        raise BuildError(f"{url}, {cause}" if url else str(cause)) from None


def _sources(spec: Json) -> list[Json]:
    return [part["data"] for part in dicts_in(spec) if isinstance(part.get("data"), dict)]


def check_size(size: int, allowance: int = 1) -> None:
    if size > MOST_BYTES * allowance:
        raise BuildError(
            f"its data takes {size / 1e6:.0f} MB, over the limit of {MOST_BYTES / 1e6:.0f} MB",
            "sample or aggregate it first",
        )
