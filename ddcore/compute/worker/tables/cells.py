"""Writes a column's values as text, with digits that suit the whole column."""

import math
from collections.abc import Callable
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any

import numpy as np

from ddcore import numerals

MISSING = "–"
MOST_DECIMALS = 6


def plain(value: Any) -> Any:
    """As one of Python's own types, and None for each way to say that it is missing."""
    if isinstance(value, np.floating):
        value = float(str(value))  # float32's 0.1 stays 0.1
    elif isinstance(value, np.datetime64 | np.timedelta64):
        value = value.astype(f"{value.dtype.kind}8[us]").item()
    elif isinstance(value, np.ndarray | np.generic):
        value = None if value is np.ma.masked else value.tolist()
    is_nan = isinstance(value, float | Decimal) and math.isnan(value)
    return None if is_nan or type(value).__name__ in ("NAType", "NaTType") else value


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def are_numbers(values: list[Any]) -> bool:
    """A few words among them, such as "diverged", leave it a column of numbers."""
    return 2 * sum(map(_is_number, values)) >= sum(value is not None for value in values)


def label(value: Any) -> str:
    return written([plain(value)], None, exact=True)[0]


def written(values: list[Any], form: Any, exact: bool) -> list[str]:
    """`form` is the author's format, if any. Labels are `exact`, since no two may look alike."""
    number = _exactly if exact else _digits([value for value in values if _is_number(value)])
    moment = _precision([value for value in values if isinstance(value, datetime)])
    has_numbers = any(map(_is_number, values))

    def one(value: Any) -> str:
        if value is None:
            return MISSING
        if callable(form):
            return str(form(value))
        if isinstance(value, float) and math.isinf(value):
            return "∞" if value > 0 else "−∞"
        if form and not (has_numbers and isinstance(value, str)):
            text = form.format(value) if "{" in form else format(value, form)
            return numerals.typeset(text) if _is_number(value) else text
        if _is_number(value):
            return numerals.typeset(number(value))
        if isinstance(value, datetime):
            return moment(value)
        if isinstance(value, timedelta):
            whole, point, part = str(timedelta(seconds=abs(value.total_seconds()))).partition(".")
            return "−" * (value < timedelta()) + whole + point + part.rstrip("0")
        if isinstance(value, list | tuple):
            return ", ".join(written(list(map(plain, value)), None, exact))
        return str(value)

    return list(map(one, values))


def _exactly(number: Any) -> str:
    return numerals.written(number, 12) if isinstance(number, float) else str(number)


def _digits(numbers: list[Any]) -> Callable[[Any], str]:
    """The same decimals for all if a few will do, and otherwise four significant digits each."""
    sizes = [abs(number) for number in numbers if 0 < abs(number) < math.inf]
    group = "," if max(sizes, default=0) >= 10_000 else ""  # so that a year has no comma
    floats = [number for number in numbers if isinstance(number, float) and math.isfinite(number)]
    decimals = _decimals(floats)

    def write(number: Any) -> str:
        if isinstance(number, Decimal):
            return f"{number:{group}f}"
        if isinstance(number, int):
            return f"{number:{group}}"
        if decimals is not None:
            return f"{number:z{group}.{decimals}f}"
        if 1000 <= abs(number) < 1e6:
            return f"{number:{group}.0f}"
        return numerals.written(number + 0.0, 4)

    return write


def _decimals(floats: list[float]) -> int | None:
    """Enough for four digits of the largest, two of the smallest, and two of their spread."""
    sizes = [abs(number) for number in floats if number]
    if not sizes:
        return 0
    largest, spread = _power(max(sizes)), max(floats) - min(floats)
    wanted = max(0, 3 - largest, 1 - _power(min(sizes)))
    if 0 < spread < math.inf:
        wanted = max(wanted, min(1 - _power(spread), MOST_DECIMALS))
    if largest >= 12:
        return None
    for decimals in range(min(wanted, MOST_DECIMALS) + 1):
        if all(math.isclose(round(number, decimals), number) for number in floats):
            return decimals
    return wanted if wanted <= MOST_DECIMALS else None


def _power(size: float) -> int:
    return math.floor(math.log10(size))


def _precision(moments: list[datetime]) -> Callable[[datetime], str]:
    if all(moment.time() == time() for moment in moments):
        return lambda moment: moment.date().isoformat()
    unit = "seconds" if any(moment.second for moment in moments) else "minutes"
    if any(moment.microsecond for moment in moments):
        unit = "microseconds" if any(m.microsecond % 1000 for m in moments) else "milliseconds"
    return lambda moment: (
        f"{moment.date()} {moment.time().isoformat(unit)} {moment.tzname() or ''}".rstrip()
    )
