"""Addresses that link by themselves: `<https://…>`, and bare ones as on GitHub."""

import re
from html import escape

from ddcore.markup.context import Atom
from ddcore.markup.parser import media, targets
from ddcore.markup.parser.blocks import Grammar
from ddcore.markup.parser.inline import Scan

_MAIL = r"@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++"
ANGLED = re.compile(rf"<(?:([A-Za-z][A-Za-z0-9+.-]{{1,31}}:[^\s<>]*+)|([\w.+-]++{_MAIL}))>")
BARE = re.compile(
    r"(?<![A-Za-z0-9/.@])(?:https?://|www\.)\w[^\s\x02<>`\"“”«»\u3000-\u303f\uff01-\uff1f]*+"
)
DOMAIN = re.compile(_MAIL)
MAILBOX = re.compile(r"(?<![\w.+/:-])[A-Za-z0-9][A-Za-z0-9._+-]*$")
BRACKET = re.compile(r"[()\[\]]|%%|\\?\|")


def _link(scan: Scan, address: str, text: str) -> Atom:
    words = escape(text)
    return scan.stash.add(words if scan.in_anchor else media.link(address, words), text)


def _angled(scan: Scan, found: re.Match[str]) -> Atom:
    if targets.LOCAL_OR_SCRIPT.match(found[1] or ""):
        return scan.stash.literal(found[0])
    return _link(scan, found[1] or f"mailto:{found[2]}", found[0][1:-1])


def _bare(scan: Scan, found: re.Match[str]) -> Atom:
    """The sentence's own brackets and closing punctuation are not part of the address."""
    text, depth = found[0], 0
    for mark in BRACKET.finditer(text):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        in_prose = text.startswith(("[^", "[@", "%%"), mark.start())
        if depth < 0 or in_prose or (scan.in_table and mark[0] == "|"):
            text = text[: mark.start()]
            break
    text = text.rstrip("?!.,:;*_~'’\\" + "=" * ("?" not in text))
    scan.end = found.start() + len(text)
    address = text.replace("&amp;", "&").replace("\\_", "_")
    return _link(scan, f"http://{address}" if address.startswith("www.") else address, address)


def _mail(scan: Scan, found: re.Match[str]) -> Atom | None:
    at = found.start()
    mailbox = MAILBOX.search(scan.text, max(scan.done, at - 64), at)
    if not mailbox or not found[0].rpartition(".")[2].isalpha():  # "numpy@2.4" is a version
        return None
    scan.start = mailbox.start()
    return _link(scan, f"mailto:{mailbox[0]}{found[0]}", mailbox[0] + found[0])


def extend(grammar: Grammar) -> None:
    add = grammar.tokens.add
    add("<", ANGLED, _angled)
    add("http", BARE, _bare)
    add("www.", BARE, _bare)
    add("@", DOMAIN, _mail)
