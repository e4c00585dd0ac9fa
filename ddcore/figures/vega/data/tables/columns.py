"""Gives each column the type that its chart reads it as: categories, numbers or dates."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress

from ddcore.figures.vega.data.tables.days import is_date, read_dates
from ddcore.figures.vega.data.tables.grid import NO_VALUE, Column
from ddcore.figures.vega.data.tables.numbers import (
    PATTERNS,
    Custom,
    Number,
    custom_of,
    marks_of,
    read_number,
)
from ddcore.figures.vega.data.usage.records import Use
from ddcore.model import Json
from ddcore.problems import BuildError

_TRUTH = {"true": True, "false": False}
_CODE = re.compile(r"0\d+|\d{16,}")  # a postcode, or more digits than a browser keeps
_AS_PRINTED = re.compile(
    r"0|-?(?:[1-9]\d{0,14}|(?:[1-9]\d{0,6}\.\d{0,7}|0\.(?!0{6})\d{0,13})[1-9])"
)
_TOTAL = re.compile(
    r"(grand |sub-? ?)?(totals?|sum|mean|average|overall|all)\b.{0,20}|.{1,60} (total|average)",
    re.IGNORECASE,
)
_AXES = ("x", "y", "row", "column", "facet")
_SORTABLE = (*_AXES, "xOffset", "yOffset", "color", "fill", "stroke", "shape", "size", "opacity")
_MOST_SORTED = 300  # Vega-Lite nests an expression this deep.


def typed_rows(columns: list[Column], delimiter: str, uses: Mapping[str, list[Use]]) -> list[Json]:
    """With only the columns that are used. Raises `BuildError` rather than guess."""
    custom = custom_of(columns, delimiter)
    _refuse_totals(columns, uses)
    values = {c.name: _values(c, uses[c.name], custom) for c in columns if c.name in uses}
    rows: list[Json] = [{} for _ in columns[0].cells]
    for column in (column for column in columns if column.name in values):
        for row, cell in zip(rows, column.cells, strict=True):
            row[column.name] = values[column.name].get(cell)
    return rows


def _values(column: Column, uses: list[Use], custom: Custom) -> Mapping[str, Json]:
    """By cell. One that is left out is missing."""
    cells = [cell for cell in dict.fromkeys(column.cells) if cell.lower() not in NO_VALUE]
    readings = {use.reading for use in uses} - {"moved"}
    if "date" in readings:
        # Years and timestamps are sorted out with those of any other dataset.
        are_numbers = all(map(str.isdigit, cells))
        return _numbers(column, cells, custom) if are_numbers else read_dates(column)
    if "number" in readings:
        numbers = _numbers(column, cells, custom)
        if any(use.channel and use.reading == "category" for use in uses):
            _refuse_twins(column, numbers)
        return numbers
    spellings = cells if readings == {"category"} else map(str.lower, cells)
    if cells and all(cell in _TRUTH for cell in spellings):
        return {cell: _TRUTH[cell.lower()] for cell in cells}
    if "category" in readings:
        return _categories(column, uses)
    # Only an expression or a tooltip reads it, and neither says as what.
    if all(map(marks_of, cells)) and not any(map(_CODE.fullmatch, cells)):
        return _numbers(column, cells, custom)
    return read_dates(column) if all(map(is_date, cells)) else {c: c for c in column.cells if c}


def _refuse_twins(column: Column, numbers: Mapping[str, Number | None]) -> None:
    first: dict[Number | None, str] = {}
    for cell, number in numbers.items():
        if (twin := first.setdefault(number, cell)) != cell:
            message = f'is read as a category, and as the same number as "{twin}"'
            raise column.flaw(cell, f"{message}; give each use a column of its own")


def _categories(column: Column, uses: list[Use]) -> Mapping[str, Json]:
    """As typed. Those that look like numbers or dates still come in the order of their values."""
    labels = [cell for cell in dict.fromkeys(column.cells) if cell]
    if all(map(_AS_PRINTED.fullmatch, labels)):
        return {label: read_number(label, ".") for label in labels}
    order = _order(column, labels) if len(labels) <= _MOST_SORTED else []
    for use in uses if order and order != sorted(labels) else ():
        if use.channel in _SORTABLE and "domain" not in (use.definition.get("scale") or {}):
            asked = use.definition.get("sort", "ascending")
            if asked in ("ascending", "descending"):
                use.definition["sort"] = order if asked == "ascending" else order[::-1]
    return {label: label for label in labels}


def _order(column: Column, labels: list[str]) -> list[str]:
    present = [label for label in labels if label.lower() not in NO_VALUE]
    keys: Mapping[str, Json] = {}
    if mark := next((m for m in PATTERNS if all(m in marks_of(label) for label in present)), None):
        keys = {label: read_number(label, mark) for label in present}
    elif all(map(is_date, present)):
        with suppress(BuildError):
            keys = read_dates(column)
    return [*sorted(keys, key=keys.__getitem__), *sorted({*labels} - {*keys})] if keys else []


def _numbers(column: Column, cells: list[str], custom: Custom) -> Mapping[str, Number | None]:
    point = {cell: read_number(cell, ".") for cell in cells}
    if None not in point.values() and custom.points_are_decimal and "," not in "".join(cells):
        return point
    read = {".": point, ",": {cell: read_number(cell, ",") for cell in cells}}
    fitting = [mark for mark in PATTERNS if None not in read[mark].values()]
    if not fitting:
        if stray := next((cell for cell in cells if not marks_of(cell)), None):
            fix = "correct it, leave it empty, or make the field nominal"
            raise column.flaw(stray, f"is not a number; {fix}")
        usual = min(read.values(), key=lambda values: list(values.values()).count(None))
        odd = next(cell for cell in cells if usual[cell] is None)
        raise column.flaw(odd, "has another decimal mark than the rest; use the same in all")
    if len(fitting) == 1 or read["."] == read[","]:
        return read[fitting[0]]
    if custom.mark:
        return read[custom.mark]
    cell = next(cell for cell in cells if read["."][cell] != read[","][cell])
    small, large = sorted((read["."][cell] or 0, read[","][cell] or 0), key=abs)
    longer = re.sub(r"(?<=\d)(?=\D*$)", "0", cell)
    fix = f"drop the thousands separators, or write one value with a fourth decimal: {longer}"
    raise column.flaw(cell, f"could be {small} or {large}; {fix}")


def _refuse_totals(columns: list[Column], uses: Mapping[str, list[Use]]) -> None:
    """A row of totals counts the others twice, unless the chart shows or filters it by name."""
    for labels in columns:
        named = uses.get(labels.name, [])
        measured = any(use.reading in ("number", "date") for use in named)
        if not measured and any(use.channel in ("", *_AXES) for use in named):
            continue
        totals = [at for at, cell in enumerate(labels.cells) if _TOTAL.fullmatch(cell)]
        for at in totals[:50]:
            if measured or any(_sums_up(other.cells, at, totals) for other in columns):
                message = "starts a row of totals, which is not data; delete that row"
                raise labels.flaw(labels.cells[at], message)
        *above, last = labels.cells or [""]
        is_unnamed = not last and all(cell and not marks_of(cell) for cell in above)
        for other in (column for column in columns if is_unnamed and column.name in uses):
            if len(above) > 1 and _sums_up(other.cells, len(above), [len(above)], or_mean=False):
                message = "is the sum of the rows above it; delete its row, or give that a name"
                raise other.flaw(other.cells[-1], message)


def _sums_up(cells: list[str], at: int, totals: list[int], or_mean: bool = True) -> bool:
    """Whether a cell is the sum or mean of all the other rows, or of those since the last total."""
    start = max((total + 1 for total in totals if total < at), default=0)
    for mark in marks_of(cells[at]):
        total = read_number(cells[at], mark) or 0
        for rows in ({*range(len(cells))} - {*totals}, range(start, at)):
            parts = [n for row in rows if (n := read_number(cells[row], mark)) is not None]
            wholes = (sum(parts), sum(parts) / len(parts)) if len(parts) > 1 else ()
            if any(math.isclose(total, whole, rel_tol=0.01) for whole in wholes[: 1 + or_mean]):
                return True
    return False
