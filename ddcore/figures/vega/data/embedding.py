"""Making specs self-contained: all their data named, inside them, and plain JSON."""

import json
import re
from collections.abc import Mapping
from urllib.parse import unquote

from ddcore.charts.datasets import name_for, plain
from ddcore.figures import vega
from ddcore.figures.vega.data.dates import pin_dates
from ddcore.figures.vega.data.tables import read_table
from ddcore.figures.vega.spec import dicts_in, text_of
from ddcore.model import Json, Source
from ddcore.problems import BuildError

MOST_BYTES = 20_000_000
_REMOTE = re.compile(r"\s*([a-z][a-z0-9+.-]+:|//)", re.IGNORECASE)


def source_of(specs: list[Json], description: str = "") -> Source:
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
    _limit(len(text := text_of(plain(specs))))
    return Source(vega.NAME, text, tuple(dict.fromkeys(map(unquote, urls))), description)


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
    return source_of([spec], str(spec.get("description", "")))


def embed(spec: Json, files: Mapping[str, str]) -> None:
    """Move all of a spec's data into its `datasets`. `files` has the text of those it names."""
    datasets = spec.setdefault("datasets", {})
    for source in _sources(spec):
        if "url" in source:
            source["values"] = plain(_load(source.pop("url"), source, files))
        if "values" in source:
            rows = source.pop("values")
            datasets[source.setdefault("name", name_for(rows))] = rows
    pin_dates(spec)
    _keep_long_ids(spec)


def _sources(spec: Json) -> list[Json]:
    return [part["data"] for part in dicts_in(spec) if isinstance(part.get("data"), dict)]


def _keep_long_ids(spec: Json) -> None:
    """JavaScript rounds a whole number past 2**53, so two such names would become one."""
    named = (part for part in dicts_in(spec) if part.get("type") in ("nominal", "ordinal"))
    tables = [rows for rows in spec["datasets"].values() if isinstance(rows, list)]
    for name in {part["field"] for part in named if isinstance(part.get("field"), str)}:
        for row in (row for rows in tables for row in rows if isinstance(row, dict)):
            if isinstance(row.get(name), int) and abs(row[name]) > 2**53:
                row[name] = str(row[name])


def _load(url: str, source: Json, files: Mapping[str, str]) -> Json:
    text = files[unquote(url)]
    _limit(len(text))
    form = source.get("format", {})
    if form.get("type", url.rpartition(".")[2].lower()) in ("csv", "tsv", "dsv"):
        source["format"] = {"parse": form["parse"]} if form.get("parse") else {}
        return read_table(text, url)
    try:
        return json.loads(text)
    except json.JSONDecodeError as cause:
        raise BuildError(f"{url}:{cause.lineno}: this is not valid JSON: {cause.msg}") from None


def _limit(size: int) -> None:
    if size > MOST_BYTES:
        raise BuildError(
            f"its data takes {size / 1e6:.0f} MB, over the limit of {MOST_BYTES / 1e6:.0f} MB",
            "sample or aggregate it first",
        )
