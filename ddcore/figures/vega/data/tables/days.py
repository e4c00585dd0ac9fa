"""A column of dates, as ISO text. One day past the twelfth settles the order for all."""

import re

from ddcore.dates import readings, split_time
from ddcore.figures.vega.data.tables.grid import NO_VALUE, Column

CLOCK = re.compile(
    r"(\d+):(\d\d)(:\d\d(?:\.\d+)?)?\s*(?:([ap])\.?m\.?)?\s*(z|utc|gmt|[+-]\d\d:?\d\d)?"
)
SHORT_YEAR = re.compile(r"\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d|\d\d?-[A-Za-z]{3}-\d\d")
FIX = "write dates as YYYY-MM-DD"


def is_date(cell: str) -> bool:
    return bool(readings(split_time(cell)[0]) and _readings(cell))


def read_dates(column: Column) -> dict[str, str]:
    cells = [cell for cell in dict.fromkeys(column.cells) if cell.lower() not in NO_VALUE]
    options = {cell: _readings(cell) for cell in cells}
    for stray in (cell for cell in cells if not options[cell]):
        if SHORT_YEAR.fullmatch(split_time(stray)[0]):
            raise column.flaw(stray, f"does not show which part is the year; {FIX}")
        raise column.flaw(stray, f"is not a date; leave it empty, or {FIX}")
    doubtful = [cell for cell in cells if len(set(options[cell].values())) > 1]
    numeric = [found for cell, found in options.items() if "ymd" not in found and not _named(cell)]
    orders = [order for order in ("dmy", "mdy") if all(order in found for found in numeric)]
    if not orders:
        cell = next(c for c in cells if options[c] in numeric and "dmy" not in options[c])
        raise column.flaw(cell, f"has the month first, but others have the day first; {FIX}")
    if doubtful and len(orders) > 1:
        either = " or ".join(options[doubtful[0]].values())
        raise column.flaw(doubtful[0], f"could be {either}; {FIX}")
    return {cell: found.get(orders[0]) or min(found.values()) for cell, found in options.items()}


def _named(cell: str) -> bool:
    return any(map(str.isalpha, split_time(cell)[0]))


def _readings(cell: str) -> dict[str, str]:
    day, time = split_time(cell)
    if not time:
        # A month or a year stands for its first day.
        firsts = (
            readings(f"1 {day}").get("dmy"),
            readings(f"{day} 1").get("ymd"),
            readings(f"{day} 1 1").get("ymd"),
        )
        return readings(day) or next(({"ymd": first} for first in firsts if first), {})
    clock = CLOCK.fullmatch(time.lower())
    if not clock:
        return {}
    hour, minute, second, half, zone = clock.groups("")
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    zone = "Z" if zone.isalpha() else zone and f"{zone[:3]}:{zone[-2:]}"
    iso_time = f"T{hours:02}:{minute}{second or ':00'}{zone}"
    return {order: iso + iso_time for order, iso in readings(day).items()}
