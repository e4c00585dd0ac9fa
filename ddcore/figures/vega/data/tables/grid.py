"""Finds a table's delimiter, its header and its cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ddcore.problems import BuildError

DELIMITERS = "\t;,|"  # of those that fit equally, the first wins: "1,5;2,5" has one semicolon
SAMPLE = 60  # rows
UNITS = re.compile(r"|-+|[(\[](?!\d)[^,]*[)\]]")
# Among numbers or dates these are gaps. Among categories they are words like any other.
NO_VALUE = frozenset(
    {
        *("", "na", "n/a", "#n/a", "n.a.", "nan", "null", "<na>", "nat", "\\n"),
        *("none", "nil", "missing"),
        *("-", "--", "–", "—", ".", "..", "?", "inf", "-inf", "infinity", "-infinity"),
        *("#div/0!", "#value!", "#num!", "#ref!"),
    }
)


def _flaw(line: int, message: str) -> BuildError:
    return BuildError(f"line {line}: {message}")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Column(NamedTuple):
    name: str
    cells: list[str]
    lines: list[int]  # empty if it is not from a file

    def flaw(self, cell: str, message: str) -> BuildError:
        message = f'"{cell}" in column "{self.name}" {message}'
        if not self.lines:
            return BuildError(message)
        return _flaw(self.lines[self.cells.index(cell)], message)


def read_grid(text: str) -> tuple[list[Column], str]:
    """The columns, and the delimiter between them: empty if there is only one."""
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(DELIMITERS, key=lambda candidate: _fit(text, candidate))
        delimiter = delimiter if _fit(text, delimiter) else ""
    rows = _from_header(list(_rows(text, delimiter or "\x1f")))
    if not rows:
        raise _flaw(1, "the file is empty; its first line should name the columns")
    return _columns(rows[0], _data_rows(rows[1:])), delimiter


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # Strict reading finds a quote left open, but would also refuse a space after a closed one.
    edge = re.escape(delimiter) + r"\r\n"
    text = re.sub(rf'((?<![^{edge}]) *"(?:[^"]|"")*+") *', r"\1", text) if '" ' in text else text
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as failure:
        fix = 'close each quote, and write a quote inside a quoted cell as ""'
        raise _flaw(line, f"this row cannot be read ({failure}); {fix}") from None


def _fit(text: str, delimiter: str) -> float:
    """How well the first rows split into as many cells as their header; 0 if it does not split."""
    rows: list[Row] = []
    with suppress(BuildError):
        rows.extend(islice(_rows(text[:100_000], delimiter), SAMPLE))
    table = _from_header(rows)
    if not table or len(table[0].cells) < 2:
        return 0
    widths = Counter(len(row.cells) for row in table)
    return widths[len(table[0].cells)] + (table[0] is rows[0]) / 2


def _from_header(rows: list[Row]) -> list[Row]:
    """Drops the titles and comments above the header."""
    for start, row in enumerate(rows[:SAMPLE]):
        following = rows[start + 1] if start + 1 < len(rows) else row
        narrower = sum(map(bool, row.cells)) < sum(map(bool, following.cells))
        set_apart = following.line > row.line + 1 or row.cells[0].startswith("#")
        if any(row.cells[1:]) and not (narrower and set_apart and row.cells[0]):
            # Under one name, "1,5" is a number and "Paris, France" a place.
            numeric = not any(c.isalpha() for cell in row.cells for c in cell)
            mostly_single = 2 * sum(len(r.cells) == 1 for r in rows[start:]) >= len(rows) - start
            return rows if numeric or mostly_single else rows[start:]
    return rows


def _data_rows(rows: list[Row]) -> list[Row]:
    """Without a row of units under the header."""
    if rows and all(UNITS.fullmatch(cell) for cell in rows[0].cells) and len(rows[0].cells) > 1:
        rows = rows[1:]
    return rows


def _columns(header: Row, rows: list[Row]) -> list[Column]:
    names = [" ".join(name.split()) for name in header.cells]
    named = max(number for number, name in enumerate(names, 1) if name)
    rows = [row for row in rows if not (len(row.cells) == 1 < named and row.cells[0][0] == "#")]
    for line, cells in rows:
        if len(cells) < named or any(cells[len(names) :]):
            fix = (
                "quote a cell that holds the delimiter"
                if len(cells) > named
                else "add the rest, empty if need be, or delete the row"
            )
            shown = " | ".join(cells)[:60]
            raise _flaw(
                line, f'the header has {named} cells, but "{shown}" has {len(cells)}; {fix}'
            )
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise _flaw(header.line, f'two columns are called "{twice[0]}"; rename one')
    lines = [row.line for row in rows]
    columns = []
    for index, name in enumerate(names):
        cells = [row.cells[index] if index < len(row.cells) else "" for row in rows]
        if name or any(cells):
            columns.append(Column(name or f"column {index + 1}", cells, lines))
    return columns
