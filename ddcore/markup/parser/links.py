"""Links and images, inline or by reference, through Python-Markdown's own processors.

The scanner sets each destination aside with its line, so that nothing in an address is taken for
emphasis or math, and so that a broken one is reported where it was written.
"""

import re
from typing import cast
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown import inlinepatterns as stock
from markdown.util import INLINE_PLACEHOLDER_RE
from msgspec import Struct

from ddcore.markup import limits
from ddcore.markup.context import PLACEHOLDER, Context, SourceFile, raw_text, unwrap
from ddcore.markup.parser import media, targets
from ddcore.markup.parser.blocks import Grammar, Reader, Text
from ddcore.markup.parser.inline import Scan
from ddcore.markup.parser.literals import decode

_PLAIN = rf"(?:[^\s()\\{{]++|{targets.LIQUID_TAG}|\{{|\\.?)"
ADDRESS = rf"<([^<>\n]*+)>|(?!<)((?:{_PLAIN}|\((?:{_PLAIN}|\({_PLAIN}*+\))*+\))++)"
TITLE = r""""(?:[^"\\]|\\.){0,999}+"|'(?:[^'\\]|\\.){0,999}+'|\((?:[^()\\]|\\.){0,999}+\)"""
TAIL = re.compile(rf"\]\(\s*+(?:{ADDRESS})?(?:\s++({TITLE}))?\s*+\)", re.S)
SPACED_FILE = re.compile(r"\]\(()([^()<>\[\]\n\"]{1,250}\.[A-Za-z]\w{1,3}(?:#[\w-]+)?)()\)")
DEFINITION = re.compile(
    rf"\[(?![\^\s]*\]|\^)((?:[^\[\]\\]|\\.){{1,999}}+)\]:\s*+(?:{ADDRESS})"
    rf"(?:\s++({TITLE}))?[ \t]*(?:\n|$)",
    re.S,
)
ATTRIBUTES = re.compile(r"\{:? *((?:[#.]|[\w-]+=)[^{}\n]*)\}")
STASHED = re.compile("\\((\x02s[0-9]+\x03)\\)")
NOT_TEXT = re.compile(rf"{INLINE_PLACEHOLDER_RE.pattern}|\*{{1,2}}([^*\s][^*]*)\*{{1,2}}")
ANCHOR_TAG = re.compile(r"</?a\b[^>]*>")


class Destination(Struct, frozen=True):
    address: str
    title: str
    file: SourceFile
    line: int
    attributes: str = ""  # `{width=300}` after an image


class Destinations(dict[str, Destination]):
    """By placeholder."""


class References(dict[str, tuple[str, str | None]]):
    """A note's definitions, as Python-Markdown looks them up: by a label that was scanned."""

    def __init__(self, file: SourceFile) -> None:
        self.file = file

    def __contains__(self, label: object) -> bool:
        return bool(self.file.references) and self._key(str(label)) in self.file.references

    def __getitem__(self, label: str) -> tuple[str, str]:
        return self.file.references[self._key(label)], ""

    def is_destination(self, key: str) -> bool:
        return key in self.file.context.state(Destinations)

    def _key(self, label: str) -> str:
        return _fold(self.file.context.stash.source(label))


def _fold(label: str) -> str:
    return " ".join(label.casefold().split())


def _destination(
    file: SourceFile, parts: tuple[str, ...], line: int, typed: str, more: str = ""
) -> str:
    angled, bare, title = parts
    key = file.context.stash.literal(typed).key
    destination = Destination(decode(angled or bare), decode(title[1:-1]), file, line, more)
    file.context.state(Destinations)[key] = destination
    return key


def _open(scan: Scan, found: re.Match[str]) -> str:
    if len(scan.brackets) == limits.NESTING:  # each open bracket would be searched for its closer
        scan.out[scan.brackets.pop(0)] = scan.stash.literal("[").key
    scan.brackets.append(len(scan.out) + 1)
    return "["


def _close(scan: Scan, found: re.Match[str]) -> str | None:
    if not scan.brackets:
        return None
    is_image = scan.out[scan.brackets.pop() - 1].endswith("!")
    text, at = scan.text, found.start()
    if not (tail := TAIL.match(text, at) or SPACED_FILE.match(text, at)):
        return None
    more = ATTRIBUTES.match(text, tail.end()) if is_image else None
    scan.end = (more or tail).end()
    key = _destination(
        scan.file, tail.groups(""), scan.line, tail[0][2:-1], more[1] if more else ""
    )
    return f"]({key})"


def definitions(reader: Reader, paragraph: Text) -> bool:
    """Take the definitions that open a paragraph. True if they were all of it."""
    if not paragraph.lines[0].startswith("["):
        return False
    file, text, at, row = reader.file, "\n".join(paragraph.lines), 0, 0
    while found := DEFINITION.match(text, at):
        key = _destination(file, found.groups("")[1:], paragraph.numbers[row], "")
        file.references.setdefault(_fold(found[1]), key)
        at, row = found.end(), row + found[0].rstrip("\n").count("\n") + 1
    file.definition_lines += paragraph.numbers[:row]
    del paragraph.lines[:row], paragraph.numbers[:row]
    if not paragraph.lines:
        unwrap(paragraph.element)
    return not paragraph.lines


class _Link(stock.LinkInlineProcessor):
    def getLink(self, data: str, index: int) -> tuple[str, str | None, int, bool]:
        found = STASHED.match(data, index)
        if found and self.md and cast(References, self.md.references).is_destination(found[1]):
            return found[1], None, found.end(), True
        return "", None, index, False


class _Image(_Link, stock.ImageInlineProcessor):
    pass


class _Reference(stock.ReferenceInlineProcessor):
    RE_LINK = re.compile(r"\[([^\[\]]*)\]")  # GitHub allows no space before the label


class _ImageReference(_Reference, stock.ImageReferenceInlineProcessor):
    pass


PATTERNS = {
    "inline link": _Link,
    "reference link": _Reference,
    "inline image": _Image,
    "reference image": _ImageReference,
    "short image": stock.ShortImageReferenceInlineProcessor,
    "short link": stock.ShortReferenceInlineProcessor,
}


def resolve(context: Context, root: Element) -> None:
    if not (destinations := context.state(Destinations)):
        return
    for holder in [element for file in context.files for element in file.inlines if len(element)]:
        for element in list(holder.iter("a")):
            _finish_link(context, element, destinations[element.attrib.pop("href")])
        for element in list(holder.iter("img")):
            to = destinations[element.attrib["src"]]
            alt = context.stash.text(NOT_TEXT.sub(r"\2", element.attrib["alt"]))
            source = targets.resolve(to.file, to.address, to.line, "image")
            element.attrib.clear()
            element.text = context.stash.add(
                media.html(source, alt, to.address, to.title, to.attributes)
            ).key
            unwrap(element)


def _finish_link(context: Context, element: Element, to: Destination) -> None:
    if (address := targets.resolve(to.file, to.address, to.line)) is None:
        element.tag, element.attrib = "span", {"class": "missing"}
        return
    # Stashed, as the serializer would leave "&copy;" in an address or a title unescaped.
    element.set("href", context.stash.add(media.attribute(address)).key)
    if to.title:
        element.set("title", context.stash.add(media.attribute(to.title)).key)
    for found in PLACEHOLDER.finditer(raw_text(element)):
        if found[1]:  # a link cannot hold a link
            atom = context.stash.atoms[int(found[2])]
            atom.html = ANCHOR_TAG.sub("", atom.html)


def add_patterns(markdown: Markdown) -> None:
    for name, kind in PATTERNS.items():
        opener = r"!\[" if "image" in name else r"\[(?<!!\[)"
        markdown.inlinePatterns.register(kind(opener, markdown), name, 0)


def extend(grammar: Grammar) -> None:
    grammar.tokens.add("[", re.compile(r"\["), _open)
    grammar.tokens.add("]", re.compile(r"\]"), _close)
    grammar.paragraphs.append(definitions)
