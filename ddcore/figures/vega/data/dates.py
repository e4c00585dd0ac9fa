"""Dates that read the same in every time zone.

A browser takes "2024-03-01" for midnight at Greenwich, and shows it a day early further west. It
takes "2024-03-01T00:00" for local time, and shows it as written. So dates are embedded that way.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from ddcore.figures.vega.spec import dicts_in
from ddcore.model import Json

_COMPARISONS = ("equal", "lt", "lte", "gt", "gte", "range", "oneOf", "datum")
_PARTIAL_DATE = re.compile(r"\d{4}(-\d\d)?")


def pin_dates(spec: Json) -> None:
    parts = list(dicts_in(spec))
    fields = _temporal_fields(spec)
    # A field that the author parses must stay as their pattern expects it.
    patterns = [part["parse"] for part in parts if isinstance(part.get("parse"), dict)]
    parsed = {name for each in patterns for name, kind in each.items() if ":" in str(kind)}
    for part in parts:
        name = str(part.get("field")).replace("\\", "")
        if name in fields or part.get("type") == "temporal":
            _spell_out(part, fields.get(name, False))
    for name, in_utc in fields.items():
        if name in parsed:
            continue
        for rows in spec["datasets"].values():
            if isinstance(rows, list):
                _pin([row for row in rows if isinstance(row, dict)], name, in_utc)


def _temporal_fields(spec: Json) -> dict[str, bool]:
    """Each field that is read as a date, and whether the chart shows it in UTC."""
    fields: dict[str, bool] = {}
    for part in dicts_in(spec):
        name = part.get("field")
        if isinstance(name, str) and (part.get("type") == "temporal" or "timeUnit" in part):
            asked = f"{part.get('timeUnit')} {(part.get('scale') or {}).get('type')}"
            name = name.replace("\\", "")
            fields[name] = fields.get(name, False) or "utc" in asked
    return fields


def _spell_out(part: Json, in_utc: bool) -> None:
    """Dates in a filter or on an axis. As text, a filter would match no row at all."""

    def spelt(value: Json) -> Json:
        if isinstance(value, list):
            return [spelt(item) for item in value]
        if not (moment := _parse(value)):
            return value
        moment = moment.astimezone(UTC) if moment.tzinfo and in_utc else moment
        units = ("year", "month", "date", "hours", "minutes", "seconds")
        whole = dict(zip(units, moment.timetuple(), strict=False))
        return whole | {"milliseconds": moment.microsecond // 1000, "utc": in_utc}

    places = [(part, key) for key in _COMPARISONS]
    places += [(part.get("scale"), "domain"), (part.get("axis"), "values")]
    for holder, key in places:
        if isinstance(holder, dict) and key in holder:
            holder[key] = spelt(holder[key])


def _pin(rows: list[Json], name: str, in_utc: bool) -> None:
    dated = [(row, moment) for row in rows if (moment := _parse(row.get(name)))]
    offsets = [offset for _, moment in dated if (offset := moment.utcoffset()) is not None]
    # Summer time moves one zone's offset by an hour. Clocks further apart need a common one.
    mixed = bool(offsets) and max(offsets) - min(offsets) > timedelta(hours=1)
    for row, moment in dated:
        shown = moment.astimezone(UTC) if moment.tzinfo and (in_utc or mixed) else moment
        row[name] = shown.replace(tzinfo=None).isoformat() + ("Z" if in_utc else "")


def _parse(cell: Json) -> datetime | None:
    if isinstance(cell, str):
        with suppress(ValueError):
            whole = (cell + "-01-01")[:10] if _PARTIAL_DATE.fullmatch(cell) else cell
            return datetime.fromisoformat(whole)
    return None
