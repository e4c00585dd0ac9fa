"""Headings: their anchors, their levels, and the one that becomes the title."""

import re
from html import escape
from xml.etree.ElementTree import Element

from msgspec import Struct, field

from ddcore.addresses import slug
from ddcore.markup.context import Context, SourceFile, unwrap
from ddcore.markup.parser.blocks import Grammar, Reader
from ddcore.markup.parser.links import definitions
from ddcore.markup.parser.paragraphs import open_paragraph

HASHES = re.compile(r" *(#{1,6})(?:[ \t]+|$)")
UNDERLINE = re.compile(r" *(?:=+|-+)[ \t]*$")
OWN_ID = re.compile(r"\{:? ?#([^\s{}]+)[^{}]*\}$")
GITHUB_DROPS = re.compile(r"[^\w\s-]")


class HeadingNode(Struct):
    element: Element
    level: int  # as typed
    file: SourceFile
    line: int
    top: bool  # outside every list, quote and block
    id: str = ""
    depth: int = 0  # in the outline, where no level is skipped


class Headings(Struct):
    all: list[HeadingNode] = field(default_factory=list)
    title: HeadingNode | None = None
    borrowed: HeadingNode | None = None  # gives the title, but stays where it is
    from_html: str = ""  # the words of an `<h1>`, if that comes first and so is the title


def _add(reader: Reader, element: Element, level: int, text: str, lines: list[int]) -> None:
    head = HeadingNode(element, level, reader.file, lines[0], top=len(reader.open) == 1)
    if own := OWN_ID.search(text):
        head.id, text = reader.file.claim_id(own[1], lines[0]), text[: own.start()].rstrip()
    element.tag = f"h{level}"
    reader.inline(element, text, lines)
    reader.context.state(Headings).all.append(head)


def _hashes(reader: Reader, text: str) -> str | None:
    if not (found := HASHES.match(text)):
        return None
    title = text[found.end() :].rstrip(" \t")
    if (bare := title.rstrip("#"))[-1:] in " \t":
        title = bare.rstrip(" \t")
    _add(reader, reader.add(Element("h2")), len(found[1]), title, [reader.line])
    return ""


def _underline(reader: Reader, text: str) -> str | None:
    if not (paragraph := open_paragraph(reader)) or not UNDERLINE.match(text):
        return None
    if definitions(reader, paragraph):
        reader.leaf = None
        return None
    title = "\n".join(paragraph.lines).rstrip()
    if title.endswith(("$$", "\\]")) or paragraph.lines[0].startswith(("![[", "\\begin")):
        return None  # a rule under a formula or an embed, as Obsidian reads it
    reader.leaf = None
    _add(reader, paragraph.element, 1 if "=" in text else 2, title, paragraph.numbers)
    return ""


def find_title(context: Context, root: Element) -> None:
    headings = context.state(Headings)
    given = context.page.title or headings.from_html
    own = (head for head in headings.all if head.level == 1 and head.top and not head.file.host)
    named = (head for head in own if context.text(head.element))
    if not (first := next(named, None)):
        return
    leading = first.element is next(child for child in root if child.tag or context.text(child))
    if not given and not leading and (first is not headings.all[0] or next(named, None)):
        headings.borrowed = first  # without it, its section would join the one before
    elif not given or (leading and slug(given) == slug(context.text(first.element))):
        headings.title = first
        root.remove(first.element)
        context.flow.remove(first.element)


def give_ids(context: Context, root: Element) -> None:
    """Give ids, and beside each the one that GitHub would give, so that either link works."""
    headings = context.state(Headings)
    texts = [(head, context.text(head.element)) for head in headings.all if not head.file.host]
    for head, text in texts:
        head.id = head.id or context.unique_id(slug(text) or "section")
    for head, text in texts:
        repeat = head.id.removeprefix(slug(text)) if head.id.startswith(slug(text)) else ""
        for alias in (slug(GITHUB_DROPS.sub("", text)) + repeat, slug(text)):
            if alias and alias not in context.ids:
                mark = context.stash.add(f'<span id="{context.unique_id(alias)}"></span>').key
                holder = root if head is headings.title else head.element
                holder.text = mark + (holder.text or "")


def set_levels(context: Context, root: Element) -> None:
    """The title is the only h1. Assistive technology is told levels that skip none."""
    headings = context.state(Headings)
    body = [head for head in headings.all if head is not headings.title]
    shift = any(head.level == 1 and not head.file.host for head in body)
    above: list[int] = []
    for head in body:
        if not (head.element.text or len(head.element)):
            unwrap(head.element)
            continue
        rank = head.level + (6 if head.file.host else 0)
        above = [other for other in above if other < rank] + [rank]
        head.depth = min(len(above) + 1, 6)
        level = head.depth if head.file.host else min(head.level + shift, 6)
        head.element.tag = f"h{level}"
        if level != head.depth:
            head.element.set("aria-level", str(head.depth))


def add_anchors(context: Context, root: Element) -> None:
    for head in context.state(Headings).all:
        if head.id and head.depth:
            head.element.set("id", head.id)
            link = f'<a class="anchor" href="#{escape(head.id)}" aria-label="Link to this section">'
            anchor = Element("a")
            unwrap(anchor)
            anchor.text = context.stash.add(link + "</a>").key
            head.element.append(anchor)


def extend(grammar: Grammar) -> None:
    grammar.start("#", _hashes)
    grammar.start("=-", _underline)
