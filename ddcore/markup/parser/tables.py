"""Pipe tables. A bar inside math, code or a wiki link does not split a cell."""

import re
from xml.etree.ElementTree import Element

from markdown.extensions.tables import TableProcessor

from ddcore.markup import limits
from ddcore.markup.parser.blocks import Grammar, Reader, Text
from ddcore.markup.parser.inline import Scan
from ddcore.markup.parser.paragraphs import open_paragraph

RULER = re.compile(r" *\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*$")
BAR = re.compile(r"(?<!\\)\|")
WHOLE = re.compile(r"\\.|`[^`]*`|\$[^$\s][^$]*\$|\\\(.{0,200}?\\\)|\[\[[^\[\]]*\]\]")


class Table(Text):
    """Its lines are the header, the ruler and the rows."""

    def close(self, reader: Reader) -> None:
        columns = len(_cells(self.lines[1]))
        rows = [
            _scanned(reader, row, line, columns)
            for row, line in zip(self.lines, self.numbers, strict=True)
        ]
        block = "\n".join(rows)
        processor = TableProcessor(reader.context.markdown.parser, {"use_align_attribute": False})
        processor.test(self.element, block)
        processor.run(self.element, [block])
        table = self.element[0]
        if len(rows) == 2:
            table.remove(table[1])
        for cell in (cell for part in table for row in part for cell in row):
            if not cell.text:
                cell.tag = "td"  # an empty header would be announced as one
            reader.file.inlines.append(cell)
            reader.context.flow.append(cell)


def _trim(row: str) -> str:
    row = row.strip(" \t").removeprefix("|")
    return row if row.endswith("\\|") else row.removesuffix("|")


def _cells(row: str) -> list[str]:
    return BAR.split(_trim(row))


def _scanned(reader: Reader, row: str, line: int, columns: int) -> str:
    """Bars are looked at inside math and code only if the row would have too many cells."""
    cells = _cells(row)
    parts = cells if len(cells) <= columns else [_trim(row)]
    tokens = reader.grammar.tokens
    scanned = "|".join(Scan(reader.file, part, [line], in_table=True).run(tokens) for part in parts)
    reader.check_length(scanned, line)
    if any(extra.strip() for extra in scanned.split("|")[columns:]):
        hint = r"write \| for a bar inside a cell"
        reader.file.warn(line, f"this row has more than the table's {columns} cells", hint)
    return f"| {scanned} |".replace("`", "\x0296\x03")  # a backtick that is left opens no code


def _start(reader: Reader, text: str) -> str | None:
    if "|" not in text or not (above := open_paragraph(reader)) or not RULER.match(text):
        return None
    header, columns = above.lines[-1], len(_cells(text))
    if columns not in (len(_cells(header)), len(_cells(WHOLE.sub("x", header)))):
        return None
    if columns > limits.TABLE_COLUMNS:
        message = f"this table has more than {limits.TABLE_COLUMNS} columns"
        raise limits.LimitExceeded(reader.file.path, reader.line, message, "link to a CSV file")
    box = Element("div", {"class": "table-box", "tabindex": "0"})
    table = Table(box, [above.lines.pop(), text], [above.numbers.pop(), reader.line])
    if not above.lines:
        reader.leaf = None
        del reader.open[-1].element[-1]
    reader.add(box, table)
    if len(reader.open) == 1:
        reader.latest_start = table.numbers[0]
    return ""


def extend(grammar: Grammar) -> None:
    grammar.start("|-:", _start)
