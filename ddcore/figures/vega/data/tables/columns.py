"""Gives each column one type: numbers, truth values, dates or text."""

import re
from collections.abc import Mapping

from ddcore.figures.vega.data.tables.days import read_dates
from ddcore.figures.vega.data.tables.grid import Column
from ddcore.figures.vega.data.tables.numbers import PATTERNS, Custom, Number, read_number
from ddcore.model import Json

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat", "\\n"})
# These may be words in a column of text, but never values among numbers or dates.
NO_VALUE = MISSING | {
    *("none", "nil", "missing", "n.a.", "-", "--", "–", "—", ".", "..", "?"),
    *("inf", "-inf", "infinity", "-infinity", "#div/0!", "#value!", "#num!", "#ref!"),
}
TRUTH = {"true": True, "false": False}
CODE = re.compile(r"0\d+|\d{16,}")  # a postcode, or more digits than a browser keeps


def typed_column(column: Column, custom: Custom) -> list[Json]:
    cells = [cell for cell in dict.fromkeys(column.cells) if cell.lower() not in NO_VALUE]
    values = (
        _numbers(column, cells, custom)
        or _truths(cells)
        or read_dates(column, cells)
        or _texts(column)
    )
    return [values.get(cell) for cell in column.cells]


def _numbers(column: Column, cells: list[str], custom: Custom) -> Mapping[str, Number | None]:
    if any(map(CODE.fullmatch, cells)) and not any("." in cell or "," in cell for cell in cells):
        return {}
    point = {cell: read_number(cell, ".") for cell in cells}
    if None not in point.values() and custom.points_are_decimal and "," not in "".join(cells):
        return point
    read = {".": point, ",": {cell: read_number(cell, ",") for cell in cells}}
    fitting = [mark for mark in PATTERNS if None not in read[mark].values()]
    if not fitting:
        _refuse_strays(column, cells, read)
        return {}
    if len(fitting) == 1 or read["."] == read[","]:
        return read[fitting[0]]
    if custom.mark:
        return read[custom.mark]
    cell = next(cell for cell in cells if read["."][cell] != read[","][cell])
    small, large = sorted((read["."][cell] or 0, read[","][cell] or 0), key=abs)
    fix = f"drop the thousands separators, or write one value with a fourth decimal: {cell}0"
    raise column.flaw(cell, f"could be {small} or {large}; {fix}")


def _refuse_strays(
    column: Column, cells: list[str], read: Mapping[str, Mapping[str, Number | None]]
) -> None:
    """Whole numbers among words are labels. Measurements among them would silently go missing."""
    usual = min(read.values(), key=lambda values: list(values.values()).count(None))
    strays = [cell for cell in cells if usual[cell] is None]
    if all(any(values[cell] is not None for values in read.values()) for cell in strays):
        raise column.flaw(strays[0], "has another decimal mark than the rest; use the same in all")
    measured = any(isinstance(value, float) for value in usual.values())
    botched = all(re.match(r"[<>~≈≤≥]|-?\d+[ .,]", cell) for cell in strays)
    if (measured or botched) and 3 * len(strays) <= len(cells):
        fix = "correct it or leave it empty; if the column is text, give the data as JSON"
        raise column.flaw(strays[0], f"is not a number like the rest; {fix}")


def _truths(cells: list[str]) -> dict[str, bool]:
    if all(cell.lower() in TRUTH for cell in cells):
        return {cell: TRUTH[cell.lower()] for cell in cells}
    return {}


def _texts(column: Column) -> dict[str, str]:
    texts = {cell: cell for cell in column.cells if cell.lower() not in MISSING}
    if texts and all(len(cell) == 2 and cell.isupper() for cell in texts):
        texts["NA"] = "NA"  # Namibia, or North America
    return texts
