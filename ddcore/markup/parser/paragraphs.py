"""Paragraphs, and the thematic breaks between them."""

import re
from xml.etree.ElementTree import Element

from ddcore.markup.parser import comments, delimiters
from ddcore.markup.parser.blocks import Grammar, Reader, Text

RULE = re.compile(r" *([-*_])(?:[ \t]*+\1){2,}+[ \t]*+$")


class Paragraph(Text):
    def close(self, reader: Reader) -> None:
        for finish in reader.grammar.paragraphs:
            if finish(reader, self):
                return
        reader.inline(self.element, "\n".join(self.lines).rstrip(" \t"), self.numbers)


def open_paragraph(reader: Reader) -> Paragraph | None:
    """The paragraph that this line would go on with, markers and all."""
    return reader.leaf if reader.inside and isinstance(reader.leaf, Paragraph) else None


def add_text(reader: Reader, text: str) -> None:
    leaf = reader.leaf
    # Only a paragraph goes on in a line that lacks the markers of its containers.
    if not isinstance(leaf, Paragraph if not reader.inside else Text):
        leaf = Paragraph(Element("p"), [], [])
        reader.add(leaf.element, leaf)
    assert isinstance(leaf, Text)
    leaf.lines.append(text)
    leaf.numbers.append(reader.line)
    # The lines of a display formula stay together, even those that look like list items.
    while isinstance(leaf, Paragraph) and (end := delimiters.display_end(reader, text)):
        last, closer = end
        while reader.index < last:
            leaf.lines.append(reader.advance().lstrip(" "))
            leaf.numbers.append(reader.line)
        formula, closer, text = leaf.lines[-1].partition(closer)
        text = comments.without_comments(reader, text)
        leaf.lines[-1] = formula + closer + text


def _rule(reader: Reader, text: str) -> str | None:
    if not RULE.match(text):
        return None
    reader.add(Element("hr"))
    return ""


def extend(grammar: Grammar) -> None:
    grammar.text = add_text
    grammar.start("-*_", _rule)
