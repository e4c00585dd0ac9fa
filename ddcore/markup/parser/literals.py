"""Escapes, entities, code spans and hard line breaks."""

import re
from html import escape, unescape
from html.entities import html5

from ddcore.markup.context import Atom
from ddcore.markup.parser.blocks import Grammar
from ddcore.markup.parser.delimiters import backticks
from ddcore.markup.parser.inline import Scan

ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z0-9]{1,32};)")


def decode(text: str) -> str:
    """Resolve escapes and entities where there is no other Markdown, as in an address."""
    both = re.compile(f"{ESCAPE.pattern}|{ENTITY.pattern}")
    return both.sub(lambda found: found[1] or _character(found[2]), text)


def _character(entity: str) -> str:
    return unescape(f"&{entity}") if entity[0] == "#" else html5.get(entity, f"&{entity}")


class _Unmatched(set[tuple[Scan, int]]):
    """Lengths of backtick runs that have no partner."""


def _code(scan: Scan, found: re.Match[str]) -> Atom | str:
    unmatched, key = scan.context.state(_Unmatched), (scan, len(found[0]))
    if key in unmatched or not (closer := backticks(key[1]).search(scan.text, found.end())):
        unmatched.add(key)
        return found[0]
    scan.end = closer.end()
    code = scan.text[found.end() : closer.start()].replace("\n", " ")
    if code[0] == code[-1] == " " and code.strip(" "):
        code = code[1:-1]
    if scan.in_table:
        code = code.replace("\\|", "|")
    return scan.stash.add(f"<code>{escape(code, quote=False)}</code>", code)


def _break(scan: Scan, found: re.Match[str]) -> str:
    while scan.start > scan.done and scan.text[scan.start - 1] == " ":
        scan.start -= 1
    return scan.stash.add("<br>").key + "\n"


def extend(grammar: Grammar) -> None:
    add = grammar.tokens.add
    add("`", re.compile("`+"), _code)
    add("\\", ESCAPE, lambda scan, found: scan.stash.literal(found[1]))
    add("\\", re.compile(r"\\\n"), _break)
    add("\n", re.compile(r"(?<=  )\n"), _break)
    add("&", ENTITY, lambda scan, found: scan.stash.literal(_character(found[1])))
    # Python-Markdown would write out whatever else looks like an entity as one.
    add("&", re.compile(r"&(?=#?\w++;)"), lambda scan, found: scan.stash.literal("&"))
