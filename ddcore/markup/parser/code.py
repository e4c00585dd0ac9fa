"""Fenced and indented code. It is shown and never run."""

import re
from xml.etree.ElementTree import Element

from msgspec import field

from ddcore.markup.parser.blocks import FencedText, Grammar, Leaf, Reader, dedent, indent_of
from ddcore.markup.parser.highlight import code_html
from ddcore.markup.parser.literals import decode
from ddcore.markup.parser.paragraphs import Paragraph

FENCE = re.compile(r"( *)(`{3,}+(?=[^`]*$)|~{3,}+)(.*)")
# Also as Quarto and pandoc name a language: "{python}", "{.python}", "{r, echo=FALSE}".
LANGUAGE = re.compile(r"\s*\{?\.?([^\s{},:]*)\}?")


class Fenced(Leaf):
    element: Element
    marker: str
    indent: int
    info: str
    line: int
    lines: list[str] = field(default_factory=list)

    def take(self, reader: Reader, text: str) -> bool:
        if not reader.inside:
            reader.close_to(reader.matched)
            return False
        bare = text.strip(" \t")
        if bare.startswith(self.marker) and not bare.strip(bare[0]) and indent_of(text) < 4:
            reader.close_to(reader.matched)
        else:
            self.lines.append(reader.verbatim(dedent(text, self.indent)) + "\n")
        return True

    def close(self, reader: Reader) -> None:
        code, named = "".join(self.lines), LANGUAGE.match(self.info)
        assert named
        language = decode(named[1])
        fence = FencedText(self.element, language, self.info[named.end() :], code, self.line)
        if not any(claim(reader, fence) for claim in reader.grammar.fences):
            reader.finished(self.element, reader.context.memo.call(code_html, code, language), code)


class Indented(Leaf):
    element: Element
    lines: list[str]

    def take(self, reader: Reader, text: str) -> bool:
        blank = not text.strip(" \t")
        if not reader.inside or not (blank or text.startswith("    ")):
            reader.close_to(reader.matched)
            return False
        if blank:
            reader.mark_blank()
        self.lines.append(reader.verbatim(text[4:]))
        return True

    def close(self, reader: Reader) -> None:
        while not self.lines[-1].strip(" \t") and len(self.lines) > 1:
            self.lines.pop()
        code = "\n".join(self.lines) + "\n"
        reader.finished(self.element, code_html(code), code)


def _fence(reader: Reader, text: str) -> str | None:
    if not (found := FENCE.match(text)):
        return None
    leaf = Fenced(Element("div"), found[2], len(found[1]), found[3], reader.line)
    reader.add(leaf.element, leaf)
    return ""


def _indented(reader: Reader, text: str) -> str | None:
    if isinstance(reader.leaf, Paragraph):
        return None
    leaf = Indented(Element("div"), [reader.verbatim(text[4:])])
    reader.add(leaf.element, leaf)
    return ""


def extend(grammar: Grammar) -> None:
    grammar.start("`~", _fence)
    grammar.indented.append(_indented)
