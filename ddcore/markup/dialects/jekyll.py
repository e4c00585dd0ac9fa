"""Marks that were meant for Jekyll and other generators, and that no reader should see."""

import re
from html import escape
from xml.etree.ElementTree import Element

from ddcore.markup.context import Atom
from ddcore.markup.parser.blocks import Grammar, Reader, indent_of
from ddcore.markup.parser.code import Fenced
from ddcore.markup.parser.inline import Scan

RAW = re.compile(r"\{%-? *(?:end)?raw *-?%\}")
HIGHLIGHT = re.compile(r" *\{%-? *highlight +([^\s%]+)[^%]*%\}(.*)")
END_HIGHLIGHT = re.compile(r"\{%-? *endhighlight *-?%\}")
# kramdown's "{: .class #id key="value"}". A format such as "{:.2f}" is none.
ATTRIBUTES = re.compile(
    r"""\{:(?: *+(?:\.[A-Za-z_][\w-]*+|#(?P<id>[\w-]++)|[\w-]++=(?:"[^"]*"|'[^']*')))++ *\}"""
)
CONTENTS = re.compile(r"\{: ?toc ?\}|\[(?:TOC|toc)\]|\[\[_TOC_\]\]")  # the theme makes its own


class Highlight(Fenced):
    def take(self, reader: Reader, text: str) -> bool:
        code, *after = END_HIGHLIGHT.split(text, maxsplit=1)
        if reader.inside and after:
            self.lines += [code + "\n"] if code.strip() else []
            reader.close_to(reader.matched)
            if after[0].strip():
                reader.feed(after[0].lstrip())
            return True
        return bool(RAW.fullmatch(text.strip())) or super().take(reader, text)

    def close(self, reader: Reader) -> None:
        self.lines = [RAW.sub("", line) for line in self.lines]
        super().close(reader)


def _highlight(reader: Reader, text: str) -> str | None:
    if not (found := HIGHLIGHT.match(text)):
        return None
    leaf = Highlight(Element("div"), "\0", indent_of(text), found[1], reader.line)
    reader.add(leaf.element, leaf)
    if found[2].strip():
        leaf.take(reader, found[2].strip())
    return ""


def _filter(reader: Reader, text: str) -> str | None:
    if text.lstrip()[:1] not in "*-1{[" or indent_of(text) >= 4:
        return text
    bare, following = text.strip(), "".join(reader.lines[reader.index + 1 : reader.index + 2])
    if bare.startswith(("* ", "- ", "1. ")) and following.strip() == "{:toc}":
        return None  # the item that kramdown replaces with the contents
    attributes = ATTRIBUTES.fullmatch(bare)
    unseen = RAW.fullmatch(bare) or CONTENTS.fullmatch(bare) or (attributes and "#" not in bare)
    return None if unseen else text


def _attributes(scan: Scan, found: re.Match[str]) -> Atom | str:
    if not found["id"]:
        return ""
    name = scan.file.claim_id(found["id"], scan.line)
    return scan.stash.add(f'<span id="{escape(name)}"></span>')


def extend(grammar: Grammar) -> None:
    grammar.filters.append(_filter)
    grammar.start("{", _highlight)
    grammar.tokens.add("{", ATTRIBUTES, _attributes)
    for tokens in (grammar.tokens, grammar.html_tokens):
        tokens.add("{", RAW, lambda scan, found: "")
