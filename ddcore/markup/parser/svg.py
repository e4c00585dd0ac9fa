"""SVG typed as raw HTML. It is read whole, and its ids and styles reach nothing outside it."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from html import escape, unescape
from xml.etree.ElementTree import Element

from msgspec import Struct

from ddcore.markup.context import Atom, Context, SourceFile
from ddcore.markup.parser import html, media
from ddcore.markup.parser.blocks import Grammar
from ddcore.markup.parser.inline import Scan, Tokens
lazy from ddcore.pictures.scoping import Renaming

OPENER = re.compile(r"<svg(?=[\s>])", re.I)
SCRIPT = re.compile(r"<script\b(?:[^<]++|<(?!/?script))*+</script>", re.I)
EDGE = re.compile(rf"{SCRIPT.pattern}|{html.SVG_EDGE.pattern}", re.I)
# An editor's own elements, such as <sodipodi:namedview>, and its attributes.
PRIVATE = re.compile(r"<(metadata|[A-Za-z][\w-]*+:[\w.-]++)(?:\s[^<>]*?)?(/?)>")
PRIVATE_ATTRIBUTE = re.compile(r"content|(?:xmlns:)?(?:inkscape|sodipodi|sketch|serif|i)(?::.*)?")
FOREIGN = re.compile(r"<foreignObject(?=[\s>])", re.I)
STYLE = re.compile(r"(.*)(</style>)", re.S | re.I)
CDATA = re.compile(r"<!\[CDATA\[(.*?)\]\]>", re.S)
PIXELS = re.compile(r"([\d.]+)(?:px)?")
REFERENCES = ("aria-labelledby", "aria-describedby")


class Drawing(Struct):
    file: SourceFile
    line: int
    tags: list[Atom]  # the first is its <svg>
    ids: dict[str, str]  # as typed, and in the page once that is settled


class _Drawings(list[Drawing]):
    pass


@lru_cache(maxsize=4)
def _ends(text: str) -> dict[int, int]:
    """Where each <svg> ends, by where it starts."""
    ends: dict[int, int] = {}
    opened: list[int] = []
    for edge in EDGE.finditer(text):
        if edge["closer"] and opened:
            ends[opened.pop()] = edge.end()
        elif edge["opener"]:
            opened.append(edge.start())
    return ends


@lru_cache(maxsize=4)
def _named_by_scripts(body: str) -> set[str]:
    return {n for script in SCRIPT.findall(body) for n in re.findall(r"[\"'`#]([\w-]+)", script)}


def _scanned(scan: Scan, start: int, end: int, tokens: Tokens) -> str:
    text, first = scan.text[start:end], scan.line
    return Scan(scan.file, text, range(first, first + text.count("\n") + 1)).run(tokens)


def _drawing(tokens: Tokens, scan: Scan, found: re.Match[str]) -> Atom | None:
    context, file, within = scan.context, scan.file, scan.context.state(html.Within)
    end, root = _ends(scan.text).get(found.start()), html.TAG.match(scan.text, found.start())
    if within.ids is not None or not end or not root:
        return None
    within.ids, first = [], len(scan.stash.atoms)
    whole = _scanned(scan, found.start(), end, tokens)
    ids, within.ids, scan.end = dict.fromkeys(within.ids, ""), None, end
    # A script would look in vain for an id that had given way, and may be anywhere for the root's.
    for name in ids.keys() & {_attributes(root).get("id"), *_named_by_scripts(file.page.body)}:
        if not file.host and name not in context.ids:
            ids[name] = context.unique_id(name)
    tags = [atom for atom in scan.stash.atoms[first:] if atom.source.startswith("<")]
    context.state(_Drawings).append(Drawing(file, scan.line, tags, ids))
    return scan.stash.add(whole, unescape(whole))


def _private(scan: Scan, found: re.Match[str]) -> str:
    closer = f"</{found[1]}>"
    if not found[2] and (end := scan.find(closer, found.end())) >= 0:
        scan.end = end + len(closer)
    return ""


def _foreign(grammar: Grammar, scan: Scan, found: re.Match[str]) -> str | None:
    """It holds HTML, where formulas work."""
    if (end := scan.find(f"</{found[0][1:]}>", found.end())) < 0:
        return None
    scan.end = end
    return _scanned(scan, found.start(), end, grammar.html_tokens)


def _attributes(tag: re.Match[str]) -> dict[str, str]:
    return {a[2].lower(): html.value_of(a) for a in html.ATTRIBUTE.finditer(tag[3])}


def scope(context: Context, root: Element) -> None:
    """After the page has named all else, so that a drawing's ids are the ones to give way."""
    # A drawing may use what another in its file defines, as from a sheet of icons.
    shared: dict[SourceFile, dict[str, str]] = {}
    drawings = list(enumerate(context.state(_Drawings), 1))
    for _, drawing in sorted(drawings, key=lambda each: bool(each[1].file.host)):
        for name in drawing.ids:
            drawing.ids[name] = drawing.ids[name] or context.unique_id(name)
            shared.setdefault(drawing.file, {}).setdefault(name, drawing.ids[name])
    for number, drawing in drawings:
        names = shared.get(drawing.file, {}) | drawing.ids
        _rewrite(drawing, number, {old: new for old, new in names.items() if old != new})
        for name in sorted(drawing.ids.keys() & _named_by_scripts(drawing.file.page.body)):
            if drawing.ids[name] != name:
                message = f'a script names the id "{name}", which this drawing is not first to use'
                drawing.file.warn(drawing.line, message, "give it an id of its own")


def _rewrite(drawing: Drawing, number: int, renamed: dict[str, str]) -> None:
    tags = [(atom, tag) for atom in drawing.tags if (tag := html.TAG.match(atom.html))]
    styles = [atom for atom, tag in tags if tag[2].lower() == "style" and not tag[1]]
    mark, names = f'data-drawing="{number}"', None
    if styles or renamed:
        names = Renaming(
            lambda name: renamed.get(name, name),
            str,
            f":where([{mark}],[{mark}] *)",
            animations=lambda name: f"{name}-drawing-{number}",
            encloses=False,
        )
    for atom, tag in tags:
        if names and atom in styles and (sheet := STYLE.fullmatch(atom.html, tag.end())):
            atom.html = tag[0] + escape(names.stylesheet(_text(sheet[1])), quote=False) + sheet[2]
    change = partial(_changed, names, renamed)
    for index, (atom, tag) in enumerate(tags):
        attributes = html.ATTRIBUTE.sub(partial(_attribute, change, tag[2]), tag[3])
        # What <use> copies has no ancestors to be known by.
        if not index or (styles and "id" in _attributes(tag)):
            attributes += f" {mark}" + ("" if index else _shrinking(_attributes(tag)))
        atom.html = atom.html[: tag.start(3)] + attributes + atom.html[tag.end(3) :]


def _text(css: str) -> str:
    """Inside SVG, a browser reads a <style> as it does any other element."""
    return "".join(part if at % 2 else unescape(part) for at, part in enumerate(CDATA.split(css)))


def _attribute(change: Callable[[str, str], str], tag: str, found: re.Match[str]) -> str:
    key, value = found[2].lower(), html.value_of(found)
    if PRIVATE_ATTRIBUTE.fullmatch(key):
        return ""
    is_link = tag == "a" and key.endswith("href")
    if is_link or (changed := change(key, value)) == value:
        return found[0]
    return f'{found[1]}{found[2]}="{media.attribute(changed)}"'


def _changed(names: Renaming | None, renamed: dict[str, str], key: str, value: str) -> str:
    if not names or key.startswith("on"):
        return value
    if key in REFERENCES:
        return " ".join(renamed.get(name, name) for name in value.split())
    if key == "style":
        return names.declarations(value) if "url(" in value or "animation" in value else value
    return names.attribute(key, value)


def _shrinking(root: dict[str, str]) -> str:
    """Attributes that let a drawing with a fixed size shrink whole, where it would be cut off."""
    if not all(root.get(side, "%")[-1:] != "%" for side in ("width", "height")):
        return ""
    if "viewbox" in root:
        return " data-shrinks"
    width, height = (PIXELS.fullmatch(root[side]) for side in ("width", "height"))
    return f' viewBox="0 0 {width[1]} {height[1]}" data-shrinks' if width and height else ""


def extend(grammar: Grammar) -> None:
    """Its tokens start as those of raw HTML, without math: a browser draws none in SVG text."""
    tokens = Tokens()
    tokens.add("<", PRIVATE, _private)
    tokens.add("<", FOREIGN, partial(_foreign, grammar))
    for opener, rules in grammar.html_tokens.rules.items():
        for rule in rules if opener not in "$\\" else ():
            tokens.add(opener, *rule)
    for outer in (grammar.tokens, grammar.html_tokens):
        outer.rules["<"].insert(0, (OPENER, partial(_drawing, tokens)))
