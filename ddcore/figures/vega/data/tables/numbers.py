"""Numbers with a decimal point or a decimal comma, grouped or not."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from ddcore.figures.vega.data.tables.grid import Column

Number = int | float

UNIT = re.compile(r"^([+-]?)[$€£¥₹] ?|(?<=\d) ?[$€£¥₹%]$")
_ACCOUNTING_ZERO = re.compile(r"[$€£¥₹] *-|- *[$€£¥₹]")
TYPOGRAPHY = str.maketrans("−–\u00a0\u202f\u2009’０１２３４５６７８９．，－", "--   '0123456789.,-")


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    # Indian grouping has pairs before its last three digits.
    grouped = rf"[1-9]\d{{0,2}}(?:[{other} ']\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    digits = rf"(?:{grouped}|\d+)(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[+-]?(?:{digits})(?:[eE][+-]?\d{{1,3}})?", re.ASCII)


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def read_number(cell: str, mark: str) -> Number | None:
    """None if `cell` is no number under this decimal mark. A unit's sign is dropped: 12% is 12."""
    if not PATTERNS[mark].fullmatch(cell):
        if _ACCOUNTING_ZERO.fullmatch(cell := cell.translate(TYPOGRAPHY)):
            return 0
        cell = UNIT.sub(r"\1", f"-{cell[1:-1]}" if cell[:1] + cell[-1:] == "()" else cell)
        if not PATTERNS[mark].fullmatch(cell):
            return None
    plain = cell.translate(TO_PYTHON[mark])
    try:
        number = float(plain)
    except ValueError:
        return None
    if not math.isfinite(number):
        return None
    return int(plain) if plain.lstrip("+-").isdigit() else number


def marks_of(cell: str) -> list[str]:
    """The decimal marks under which `cell` is a number."""
    return [mark for mark in PATTERNS if read_number(cell, mark) is not None]


class Custom(NamedTuple):
    """How a file writes numbers, for a column that does not show it: 1,234 reads both ways."""

    mark: str  # the decimal mark, if the other columns agree on one
    points_are_decimal: bool  # nothing hints that 1.234 might be a thousand and more


def custom_of(columns: Iterable[Column], delimiter: str) -> Custom:
    proven = set()
    for column in columns:
        found = [marks_of(cell) for cell in column.cells[:500] if any(map(str.isdigit, cell))]
        if all(found):
            proven |= {marks[0] for marks in found if len(marks) == 1}
    return Custom(min(proven) if len(proven) == 1 else "", delimiter != ";" and "," not in proven)
