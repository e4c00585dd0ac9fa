"""Finding the fields that would leave a chart empty. Vega draws those without complaint."""

import re
from collections.abc import Iterator

from ddcore.figures.vega import engine
from ddcore.figures.vega.data.usage.records import Use, cells_of
from ddcore.figures.vega.data.usage.walk import Usage
from ddcore.figures.vega.expressions import parse
from ddcore.figures.vega.spec import dicts_in, listed
from ddcore.model import Json
from ddcore.problems import Problem, flaw, suggest


def check_fields(specs: list[Json], datasets: Json, usage: Usage) -> list[Problem]:
    flaws = [
        *_missing_data(specs, datasets),
        *_unknown_fields(specs, usage),
        *_remote_images(specs),
    ]
    for use in usage.uses:
        values = cells_of(use, datasets) if use.channel or use.key else []
        if use.channel == "url":
            flaws += _remote_images([{"url": url} for cell in values for url in listed(cell)])
        elif not (values and use.scope.table.whole):
            continue
        elif use.key and not any(isinstance(v, dict | list | str) for v in values):
            flaws.append(_unknown(use.name, list(use.scope.table.fields)))
        elif use.reading == "number":
            flaws += _check_numbers(use, values)
    return list(dict.fromkeys(flaws))


def _missing_data(specs: list[Json], datasets: Json) -> Iterator[Problem]:
    for source in (part["data"] for part in dicts_in(specs) if isinstance(part.get("data"), dict)):
        generated = source.keys() & {"sequence", "sphere", "graticule"}
        if "name" in source and not generated and source["name"] not in datasets:
            yield flaw(f'there is no data named "{source["name"]}"')


def _unknown_fields(specs: list[Json], usage: Usage) -> Iterator[Problem]:
    # Vega-Lite makes fields of its own, such as a sort index, and a chart may use those.
    own = set()
    for step in dicts_in([engine.to_vega(spec) for spec in specs if usage.unknown]):
        if step.get("type") == "formula":
            # One that reads what it writes only converts a field, which may not be there.
            own |= {step["as"]} - {node.field for node in parse(step["expr"]).walk()}
        elif isinstance(step.get("as"), list):
            own.update(step["as"])
    own -= usage.made
    yield from (_unknown(*unknown) for unknown in usage.unknown if unknown.name not in own)


def _unknown(name: str, known: list[str]) -> Problem:
    return flaw(f'its data has no field "{name}"', suggest(name, known))


def _remote_images(parts: list[Json]) -> list[Problem]:
    urls = [part["url"] for part in dicts_in(parts) if "url" in part]
    urls = [url.get("value") if isinstance(url, dict) else url for url in urls]
    outside = [url for url in urls if isinstance(url, str) and not url.startswith("data:")]
    hint = 'embed it as a "data:" URL, so that the page is whole offline'
    return [flaw(f'it shows an image from "{url}"', hint) for url in outside[:1]]


def _check_numbers(use: Use, values: list[Json]) -> Iterator[Problem]:
    numbers, words = [], []
    for value in values:
        try:
            numbers.append(float(value))
        except TypeError, ValueError:
            words += [value] * (value is not None)
    # Among numbers, "n/a" is a gap. "1,5" is a number that would be dropped without a word.
    lost = [word for word in words if not numbers or re.search(r"\d", str(word))]
    scale = use.definition.get("scale") or {}
    bounds = {"domain", "domainMin", "aggregate", "bin"} & {*scale, *use.definition}
    unbounded_log = scale.get("type") == "log" and not bounds
    if lost:
        hint = "write it as a plain number, such as 1234.5" if numbers else "is it nominal, :N?"
        yield flaw(f'field "{use.name}" is encoded as a number, but holds "{lost[0]}"', hint)
    elif unbounded_log and numbers and min(numbers) <= 0 <= max(numbers):
        message = f'field "{use.name}" is on a log scale, but holds {min(numbers):g}'
        yield flaw(message, 'give the scale a domain above zero, or use type="symlog"')
