"""Dates that read the same in every browser and time zone.

A browser takes "2024-03-01" for midnight at Greenwich, and shows it a day early further west. It
takes "2024-03-01T00:00" for local time, and shows it as written. So dates are embedded that way.
"""

import re
from collections.abc import MutableMapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from ddcore.figures.vega.data.tables.days import read_dates
from ddcore.figures.vega.data.tables.grid import Column
from ddcore.figures.vega.data.usage.records import Use
from ddcore.figures.vega.expressions import COMPARISONS
from ddcore.figures.vega.spec import BOUNDS, dicts_in, listed
from ddcore.model import Json
from ddcore.problems import BuildError

_PARTIAL_DATE = re.compile(r"\d{4}(-\d\d)?")
_UNITS = ("year", "month", "date", "hours", "minutes", "seconds", "milliseconds")
_YEARS = range(1000, 3000)
_MILLISECONDS = (1e11, 1e14)  # from 1973; as seconds, the least of them would be the year 5138


def pinned(name: str, cells: list[Json], uses: list[Use]) -> list[Json]:
    """A column that the chart reads as dates. Raises `BuildError` rather than guess."""
    in_utc = any(map(_in_utc, uses))
    for use in uses:
        _spell_out(use.definition or {}, in_utc)
    present = [item for cell in cells for item in listed(cell) if item != ""]
    numbers = [item for item in present if isinstance(item, int | float)]
    words = [item for item in present if isinstance(item, str)]
    texts = _from_numbers(name, numbers, uses) | _from_words(name, words)
    moments = {cell: moment for cell, text in texts.items() if (moment := _parse(text))}
    _show_as_dates(uses, [*moments.values()], in_utc)
    offsets = [offset for moment in moments.values() if (offset := moment.utcoffset()) is not None]
    # Summer time moves one zone's offset by an hour. Clocks further apart need a common one.
    mixed = bool(offsets) and max(offsets) - min(offsets) > timedelta(hours=1)

    def written(cell: Json) -> Json:
        if isinstance(cell, list):
            return [written(item) for item in cell]
        if isinstance(cell, dict) or not (moment := moments.get(cell)):
            return None if isinstance(cell, str) else cell
        shown = moment.astimezone(UTC) if moment.tzinfo and (in_utc or mixed) else moment
        return shown.replace(tzinfo=None).isoformat() + ("Z" if in_utc else "")

    return [written(cell) for cell in cells]


def _show_as_dates(uses: list[Use], moments: list[datetime], in_utc: bool) -> None:
    """Once one channel reads a column as dates, Vega gives the others its milliseconds."""
    starts = (None, 1, 1, 0, 0, 0, 0)
    clocks = [(*moment.timetuple()[:6], moment.microsecond) for moment in moments]
    finest = max((i for clock in clocks for i in range(7) if clock[i] != starts[i]), default=0)
    unit = "utc" * in_utc + "".join(_UNITS[: finest + 1 + (finest == 3)])
    for use in uses:
        asked = use.definition if use.channel and use.reading == "category" else {}
        if "field" in asked and not asked.keys() & {"timeUnit", "aggregate", "formatType"}:
            asked |= {"timeUnit": unit, "title": asked.get("title", use.name)}
            asked.setdefault("type", "ordinal")


def spell_out_constants(spec: Json) -> None:
    """A `datum` on a time axis, which no column leads to."""
    for part in dicts_in(spec):
        if part.get("type") == "temporal" and "datum" in part:
            _spell_out(part, (part.get("scale") or {}).get("type") == "utc")


def _from_words(name: str, cells: list[str]) -> dict[Json, str]:
    iso = {cell: cell for cell in dict.fromkeys(cells) if _parse(cell)}
    return iso | read_dates(Column(name, [cell for cell in cells if cell not in iso], []))


def _from_numbers(name: str, numbers: list[float], uses: list[Use]) -> dict[Json, str]:
    """Vega takes any number for milliseconds after 1970, and a year for two seconds."""
    if not numbers or _MILLISECONDS[0] <= max(map(abs, numbers)) < _MILLISECONDS[1]:
        return {}
    texts: dict[Json, str] = {number: f"{number:.15g}" for number in numbers}
    are_days = all(len(text) == 8 and _parse(text) for text in texts.values())
    if not (are_days or all(number in _YEARS for number in texts)):
        raise BuildError(
            f'field "{name}" is read as dates, but {texts[numbers[0]]} could count days, '
            "seconds or milliseconds",
            "write dates as YYYY-MM-DD, or turn the numbers into milliseconds with a calculate, "
            'such as "datum.t * 1000"',
        )
    if any(use.operator in COMPARISONS for use in uses):
        raise BuildError(
            f'field "{name}" is read as dates, so an expression cannot compare it with a number',
            f"compare year(datum.{name}), or make the field ordinal, :O",
        )
    return texts


def _in_utc(use: Use) -> bool:
    match use.definition:
        case {"scale": {"type": "utc"}} | {"timeUnit": {"utc": True}}:
            return True
        case {"timeUnit": str(unit)} | {"timeUnit": {"unit": unit}}:
            return "utc" in unit
    return False


def _spell_out(part: Json, in_utc: bool) -> None:
    """Dates in a filter or on an axis. As text, a filter would match no row at all."""

    def spelt(value: Json) -> Json:
        if isinstance(value, list):
            return [spelt(item) for item in value]
        is_year = type(value) is int and value in _YEARS and "timeUnit" not in part
        if not (moment := _parse(str(value) if is_year else value)):
            return value
        moment = moment.astimezone(UTC) if moment.tzinfo and in_utc else moment
        whole = dict(zip(_UNITS, moment.timetuple(), strict=False))
        return whole | {"milliseconds": moment.microsecond // 1000, "utc": in_utc}

    places = [(part, key) for key in (*BOUNDS, "datum")]
    places += [(part.get("scale"), "domain"), (part.get("axis"), "values")]
    for holder, key in places:
        if isinstance(holder, MutableMapping) and key in holder:
            holder[key] = spelt(holder[key])


def _parse(cell: Json) -> datetime | None:
    if isinstance(cell, str):
        with suppress(ValueError):
            whole = (cell + "-01-01")[:10] if _PARTIAL_DATE.fullmatch(cell) else cell
            return datetime.fromisoformat(whole)
    return None
