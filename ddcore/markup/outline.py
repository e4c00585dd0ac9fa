"""What the rest of the site needs to know of a page: its title, headings and plain text."""

import re
from html import escape
from xml.etree.ElementTree import Element

from msgspec import Struct, field

from ddcore.markup.context import PLACEHOLDER, Context, inner_html, raw_text
from ddcore.markup.dialects.obsidian import FIELD
from ddcore.markup.parser.headings import Headings
from ddcore.model import Heading, Section

SUMMARY_CHARACTERS = 200
NO_PROSE = re.compile(rf"{FIELD.pattern}|(?:[Tt]ags?: )?(?:#[\w/-]++,? ?)++$")
# What would be wrong to show twice, and what would also be wrong inside a link.
UNREPEATABLE = re.compile(
    r'<button type="button" popovertarget.*?</span></span>(?=</span>)|<span id="[^"]*"></span>'
    r'| (?:id|data-claim)="[^"]*"(?=[^<>]*>)',
    re.S,
)
INTERACTIVE = re.compile(
    r'<sup class="note-ref">.*?</sup>(?:<small class="margin-note".*?</small>)?'
    rf"|</?a\b[^>]*>|<!--dd:\d+-->|{UNREPEATABLE.pattern}",
    re.S,
)


class Outline(Struct):
    title: str = ""
    title_html: str = ""
    title_id: str = ""
    headings: list[Heading] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    summary: str = ""
    words: int = 0


def _title(context: Context, outline: Outline) -> None:
    page, headings = context.page, context.state(Headings)
    head = headings.title or headings.borrowed
    outline.title = (
        page.title or headings.from_html or (context.text(head.element) if head else page.name)
    )
    outline.title_html = escape(outline.title, quote=False)
    if head:
        outline.title_id = head.id if headings.title else ""
        if not page.title:
            outline.title_html = label(context, head.element)


def label(context: Context, element: Element) -> str:
    """A heading's HTML, to show again elsewhere."""
    return INTERACTIVE.sub("", context.stash.html(inner_html(element)))


def _sections(context: Context, outline: Outline) -> None:
    headings = {
        head.element: head for head in context.state(Headings).all if head.id and head.depth
    }
    parts: list[tuple[str, str, list[str]]] = [("", "", [])]
    for element in context.flow:
        if head := headings.get(element):
            outline.headings.append(Heading(head.depth, head.id, label(context, element)))
            parts.append((head.id, context.text(element), []))
        else:
            parts[-1][2].append(raw_text(element))
    for name, title, texts in parts:
        words = context.stash.text(" ".join(texts)).split()
        outline.words += len(words) + len(title.split())
        outline.sections.append(Section(name, title, " ".join(words)))


def _is_formula(context: Context, text: str) -> bool:
    return bool(PLACEHOLDER.fullmatch(text)) and "<math" in context.stash.html(text)


def _summary(context: Context, root: Element) -> str:
    """The first paragraph of prose: not one that holds only fields, tags or a formula."""
    paragraphs = (child for child in root if child.tag == "p")
    texts = (
        context.text(p) for p in paragraphs if len(p) or not _is_formula(context, p.text or "")
    )
    text = next((text for text in texts if text and not NO_PROSE.match(text)), "")
    if len(text) <= SUMMARY_CHARACTERS:
        return text
    return text[:SUMMARY_CHARACTERS].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def gather(context: Context, root: Element) -> None:
    outline = context.state(Outline)
    _title(context, outline)
    _sections(context, outline)
    outline.summary = _summary(context, root)
