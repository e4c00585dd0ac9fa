"""The HTML of a table: heads that span their neighbours, and numbers that align on the point."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from ddcore.markup.context import without_controls
from ddcore.model import Column, Table

_NUMBER = r"[-+−]?[$€£]?(?:\d[\d,]*+\.?\d*+|\.\d++)(?:e[-+]?\d++)?%?"
# Also with its uncertainty: "0.91 ± 0.02", "0.91 (0.02)".
NUMBER = re.compile(rf"{_NUMBER}(?: ?± ?{_NUMBER}| \({_NUMBER}\))?")
BLANKS = ("", "-", "–", "—")
WHOLE_PART = re.compile(r"[^\d.]*+(?:\d[\d,]*+|(?=\.\d))")
SAME_WIDTH = str.maketrans("123456789¹²³⁴⁵⁶⁷⁸⁹ ", "0" * 9 + "⁰" * 9 + "\xa0")
WRAPS = 28  # characters, beyond which a column's text may take several lines


def look_like_numbers(texts: Sequence[str]) -> bool:
    filled = [text for text in texts if text not in BLANKS]
    return bool(filled) and all(map(NUMBER.fullmatch, filled))


def pads(texts: Sequence[str]) -> list[str]:
    """For each number, unseen characters that make all equally wide from the point on."""
    wholes = [WHOLE_PART.match(text) for text in texts]
    tails = [whole and whole.string[whole.end() :].translate(SAME_WIDTH) for whole in wholes]
    shapes = {tail: Counter(tail) for tail in tails if tail is not None}
    widest: Counter[str] = Counter()
    for shape in shapes.values():
        widest |= shape
    lacking = {tail: "".join((widest - shape).elements()) for tail, shape in shapes.items()}
    return ["" if tail is None else lacking[tail] for tail in tails]


def width(table: Table) -> int:
    """In characters, roughly, with its long texts and its heads wrapped."""
    texts = ((*column.cells, *column.heads[-1].split(), "") for column in table)
    return sum(min(max(map(len, column)), WRAPS) + 3 for column in texts)


def html(table: Table) -> str:
    styles = [_style(column) for column in table]
    head = "".join(_row(_heads(table, styles, level)) for level in range(len(table[0].heads)))
    columns = [_cells(table, at, style) for at, style in enumerate(styles)]
    body = "".join(map(_row, zip(*columns, strict=True)))
    return without_controls(f"<table><thead>{head}</thead>\n<tbody>{body}</tbody></table>")


def _style(column: Column) -> str:
    if column.kind == "number" or look_like_numbers(column.cells):
        return "number"
    return "words" if any(len(cell) > WRAPS for cell in column.cells) else ""


def _row(cells: Iterator[str] | Sequence[str]) -> str:
    return f"<tr>{''.join(cells)}</tr>\n"


def _cell(tag: str, text: str, style: str, pad: str = "", more: str = "") -> str:
    more += f' class="{style}"' if style else ""
    more += f' data-pad="{escape(pad)}"' if pad else ""
    return f"<{tag}{more}>{escape(text, quote=False)}</{tag}>"


def _heads(table: Table, styles: list[str], level: int) -> Iterator[str]:
    is_last = level == len(table[0].heads) - 1
    for _, run in groupby(
        range(len(table)), lambda at: at if is_last else table[at].heads[: level + 1]
    ):
        first, *others = run
        span = f' colspan="{len(others) + 1}"' if others else ""
        if (text := table[first].heads[level]).strip():
            yield _cell("th", text, styles[first] if is_last else "over", "", f' scope="col"{span}')
        else:
            yield _cell("td", "", "", "", span)  # an empty header would be announced as one


def _cells(table: Table, at: int, style: str) -> Iterator[str]:
    """One for each row. An outer label of the index spans the rows that share it."""
    texts = table[at].cells
    padding = pads(texts) if style == "number" else [""] * len(texts)
    is_index = table[at].kind == "index"
    is_outer = at + 1 < len(table) and table[at + 1].kind == "index"
    shared = (
        list(zip(*(column.cells for column in table[: at + 1]), strict=True)) if is_outer else []
    )
    for _, run in groupby(range(len(texts)), shared.__getitem__ if is_outer else None):
        row, *others = run
        span = f' rowspan="{len(others) + 1}"' if others else ""
        tag, scope = ("th", ' scope="row"') if is_index and texts[row].strip() else ("td", "")
        yield _cell(tag, texts[row], style, padding[row], scope + span)
        yield from [""] * len(others)
