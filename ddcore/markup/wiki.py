"""`[[note#heading|label]]`, `![[image.png|300]]`, and the `^block` ids that links can name."""

import re
from html import escape

from msgspec import Struct

from ddcore.markup import media, spans, targets
from ddcore.markup.engine import Engine
from ddcore.markup.job import Note
from ddcore.markup.paragraphs import Paragraph
from ddcore.markup.scanner import Scan
from ddcore.markup.stash import Atom
from ddcore.markup.structure import Reader, Text, unwrap
from ddcore.model import Target

WIKI = re.compile(r"(!?)\[\[([^\[\]\n]++)\]\](?!\([^\s()]*\)|\{[\w.#])")
# "[[1, 2]]" is a matrix, "[[1]]" a numbered source, and 'df[["a", "b"]]' code.
NO_NAME = re.compile(r"""[\d\s.+-]*+,[\d\s.,+-]*|[\d.+-]*+ [\d\s.+-]*|\d{1,3}|["'].*["']""")
INDEXED = re.compile(r"[A-Za-z0-9)]\[")
BLOCK_ID = re.compile(r"(\^(?<!\S\^)[A-Za-z0-9-]++)\s*$")


class Wiki(Struct, frozen=True):
    name: str
    fragment: str
    label: str

    @classmethod
    def parse(cls, inside: str) -> Wiki:
        place, _, label = inside.replace("\\|", "|").partition("|")
        name, _, fragment = place.partition("#")
        return cls(name.strip(), fragment.strip(), label.strip())

    @property
    def words(self) -> str:
        return " > ".join(filter(None, [self.name, *self.fragment.split("#")]))

    def target(self, note: Note) -> Target | None:
        return note.job.library.look_up(self.name, note.path) if self.name else targets.itself(note)


def _wiki(scan: Scan, found: re.Match[str], md: Engine) -> Atom | None:
    note, wiki, line = scan.note, Wiki.parse(found[2]), scan.line
    target = wiki.target(note)
    indexes = INDEXED.match(scan.text, max(0, found.start() - 1))
    if not wiki.words or (target is None and (indexes or NO_NAME.fullmatch(found[2]))):
        return None
    if target is None:
        targets.missing(note, wiki.name, line, "embed" if found[1] else "link")
    address = targets.link_to(note, target, wiki.fragment, line) if target else None
    if found[1] and media.suffix(wiki.name) in media.SHOWN:
        alt = f"|{wiki.label}" if media.SIZE.fullmatch(wiki.label) else wiki.label
        return scan.stash.add(media.html(address, alt, wiki.name))
    if wiki.label:
        label = spans.phrase(note, Scan(note, wiki.label, [line]).run(md.grammar.tokens)).key
    else:
        label = scan.stash.literal(wiki.words).key
    if address is None:
        return scan.stash.add(f'<span class="missing">{label}</span>', label)
    return scan.stash.add(f'<a href="{media.attribute(address)}">{label}</a>', label)


def _block_id(reader: Reader, paragraph: Text) -> bool:
    """An id ends its paragraph or list item, or stands alone after any other block."""
    if "^" not in paragraph.lines[-1] or not (found := BLOCK_ID.search(paragraph.lines[-1])):
        return False
    if found[1][1:].isdigit() and len(found[1]) < 4:
        return False  # "x ^2"
    note, name = reader.note, targets.anchor_of(found[1])
    paragraph.lines[-1] = paragraph.lines[-1][: found.start()].rstrip()
    alone, first = not "".join(paragraph.lines), paragraph.numbers[0]
    if len(reader.open) > 1:
        first = reader.open[-1].line
    elif alone:
        first = reader.previous_start
    note.block_lines[name] = range(first, paragraph.numbers[-1] + 1)
    mark = reader.job.stash.add(f'<span id="{escape(note.claim_id(name, first))}"></span>').key
    if not alone:
        paragraph.lines[-1] += mark
        return False
    unwrap(paragraph.element)
    paragraph.element.text = mark
    return True


def _after_table(reader: Reader, text: str) -> str | None:
    """An id right under a table is no row of it."""
    if not isinstance(reader.leaf, Paragraph) and BLOCK_ID.match(text.lstrip()):
        reader.close_to(reader.matched)
    return None


def extend(md: Engine) -> None:
    md.grammar.start("^", _after_table)
    for opener in "![":
        md.grammar.tokens.add(opener, WIKI, lambda scan, found: _wiki(scan, found, md))
    md.grammar.paragraphs.append(_block_id)
