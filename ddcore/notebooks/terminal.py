"""Printed text as a terminal would have left it: a progress bar once, and colours by name."""

import re
from array import array
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

_CONTROL = re.compile(
    r"\x1b\[([0-?]*+)[ -/]*+([@-~])|\x1b\][^\a\x1b\n]*+(?:\a|\x1b\\)?|\x1b[ -/]*+[0-~]?"
    r"|\x08++|[\0-\x07\n-\x1f\x7f]"
)
_UNPLAIN = re.compile(r"[\0-\x08\x0b-\x1f\x7f]")
# By their red, green and blue bits. Black and white were meant as the terminal's own ink.
_HUES = ("", "red", "green", "gold", "blue", "purple", "cyan", "")


class Line(NamedTuple):
    text: str
    html: str


class _Pen(NamedTuple):
    hue: str = ""
    bold: str = ""
    marked: str = ""


def lines(printed: str) -> list[Line]:
    """Without the empty ones at either end."""
    if _UNPLAIN.search(printed := printed.replace("\r\n", "\n")):
        found = _Screen().show(printed)
    else:
        texts = printed.split("\n"), escape(printed, quote=False).split("\n")
        found = list(map(Line, *texts, strict=True))
    filled = [at for at, line in enumerate(found) if line.text.strip()]
    return found[filled[0] : filled[-1] + 1] if filled else []


class _Screen:
    def __init__(self) -> None:
        self._rows = [(array("w"), bytearray())]  # the characters, and the pen of each
        self._row = self._column = 0
        self._pen, self._pens = _Pen(), {_Pen(): 0}

    def show(self, printed: str) -> list[Line]:
        at = 0
        for found in _CONTROL.finditer(printed):
            if found.start() > at:
                self._write(printed[at : found.start()])
            self._obey(found)
            at = found.end()
        self._write(printed[at:])
        classes = [" ".join(filter(None, pen)) for pen in self._pens]
        return [_line(characters.tounicode(), pens, classes) for characters, pens in self._rows]

    def _write(self, text: str) -> None:
        characters, pens = self._rows[self._row]
        start = min(self._column, len(pens))
        self._column = start + len(text)
        characters[start : self._column] = array("w", text)
        pens[start : self._column] = [self._pens.setdefault(self._pen, len(self._pens))] * len(text)

    def _obey(self, control: re.Match[str]) -> None:
        characters, pens = self._rows[self._row]
        numbers = [int(n) for n in re.findall("[0-9]{1,4}", control[1])] if control[1] else [0]
        first = numbers[0] if numbers else 0
        match control[2] or control[0][0]:
            case "\n":
                self._row, self._column = self._row + 1, 0
                if self._row == len(self._rows):
                    self._rows.append((array("w"), bytearray()))
            case "\r" | "G":
                self._column = 0
            case "\b":
                end, self._column = self._column, max(0, self._column - len(control[0]))
                if end >= len(pens):
                    del characters[self._column :], pens[self._column :]
            case "A" | "F":
                self._row = max(0, self._row - (first or 1))
            case "K" if first != 1:
                start = 0 if first else self._column
                del characters[start:], pens[start:]
            case "m":
                self._pen = _changed(self._pen, numbers)


def _changed(pen: _Pen, codes: list[int]) -> _Pen:
    rest = iter(codes)
    for code in rest:
        if code == 0:
            pen = _Pen()
        elif code in (1, 22):
            pen = pen._replace(bold="ansi-bold" * (code == 1))
        elif code // 10 in (3, 9):
            hue = _HUES[_colour(code, rest)]
            pen = pen._replace(hue=hue and f"ansi-{hue}")
        elif code // 10 in (4, 10):
            pen = pen._replace(marked="ansi-marked" * bool(_HUES[_colour(code, rest)]))
    return pen


def _colour(code: int, rest: Iterator[int]) -> int:
    """The nearest of the eight basic ones, since only the theme's can be read in both schemes."""
    if code % 10 != 8:
        return code % 10 if code % 10 < 8 else 0
    if next(rest, 0) == 2:
        levels = [next(rest, 0) for _ in range(3)]
    elif 16 <= (index := next(rest, 0)) < 232:
        levels = [(index - 16) // place % 6 for place in (36, 6, 1)]
    else:
        return index % 8 if index < 16 else 0
    return sum(1 << bit for bit, level in enumerate(levels) if 2 * level > max(levels))


def _line(text: str, pens: bytearray, classes: list[str]) -> Line:
    pieces, at = [], 0
    for pen, run in groupby(pens):
        words = escape(text[at : (at := at + len(list(run)))], quote=False)
        pieces.append(f'<span class="{classes[pen]}">{words}</span>' if pen else words)
    return Line(text, "".join(pieces))
