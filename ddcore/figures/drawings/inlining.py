"""An SVG tree as markup for a page: with no script, the theme's colours, and names of its own."""

import re
from functools import cache, partial
from html import escape
from xml.etree.ElementTree import Element

from ddcore.charts.colors import INK
from ddcore.figures.drawings.palette import PAINTS, Palette
from ddcore.model import ID_PREFIX
from ddcore.pictures.scoping import Renaming
from ddcore.pictures.svg import HTML, MATHML, SVG
from ddcore.problems import BuildError

LITERAL = "data-literal"  # on an element whose colours are data

_TAGS = {
    SVG: re.compile(
        r"svg|g|defs|symbol|use|switch|path|rect|circle|ellipse|line|polyline|polygon|text|tspan"
        r"|textPath|image|marker|mask|clipPath|pattern|(linear|radial)Gradient|stop|filter|style"
        r"|fe[A-Z]\w+|foreignObject|animate(Motion|Transform)?|set|mpath"
    ),
    HTML: re.compile(r"div|span|p|br|hr|b|i|u|s|em|strong|small|sub|sup|font|code|pre|[uo]l|li"
                     r"|h[1-6]|img|table|t(head|body|[rdh])|style"),
    MATHML: re.compile(r"math|semantics|m(?!glyph|alignmark|eta|enu|arquee|ain)[a-z]+"),
}  # fmt: skip
_STAND_INS = {(SVG, "a"): "g", (HTML, "a"): "span", (HTML, "body"): "div"}  # It is one image.
_DROPPED = re.compile(r"on.*|xmlns.*|aria-.*|role|tabindex|srcset|data-(?!part$|joins$).*", re.I)
_UNPAINTED = ("mask", "clipPath", "filter")
_LENGTH = re.compile(r"\s*([\d.]+(?:e[+-]?\d+)?)\s*(px|pt|pc|in|cm|mm|em|ex|)\s*")
_PIXELS = {"pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16, "ex": 8}
_LONG_NUMBER = re.compile(r"(?<![\d.])-?\d+\.\d{3,}(?![\d.e])")
_SCALED = re.compile("scale|matrix")
_SCOPE = f"{ID_PREFIX}scope"


def size_of(root: Element) -> tuple[float, float, float]:
    """Its width and height in pixels, and the pixels to one of its own units.

    One that states none gets the size that a browser would give it.
    """
    found = (_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height"))
    try:
        width, height = (float(f[1]) * _PIXELS.get(f[2], 1) if f else 0 for f in found)
        box = root.get("viewBox", f"0 0 {width or 300} {height or 150}").replace(",", " ")
        _, _, across, down = map(float, box.split())
        unit = min(filter(None, (width / across, height / down)), default=1)
    except ValueError, ZeroDivisionError:
        across = down = unit = 0
    if min(across, down, unit) <= 0:
        hint = 'give its <svg> a viewBox, such as viewBox="0 0 400 300"'
        raise BuildError("cannot be drawn: its SVG has no area", hint)
    return across * unit, down * unit, unit


def shorten(element: Element) -> None:
    """Rounds the places of a generated drawing, whose unit is a pixel."""
    for name, value in element.items():
        if name in ("d", "x", "y") or (name == "transform" and not _SCALED.search(value)):
            element.set(name, _rounded(value, 1 if len(value) > 1000 else 2))


def _rounded(text: str, places: int) -> str:
    return " ".join(_LONG_NUMBER.sub(lambda n: f"{round(float(n[0]), places):g}", text).split())


def inlined(root: Element, palette: Palette) -> str:
    """It fills the <svg> that it is put in. Every id and class starts with `ID_PREFIX`."""
    width, height, _ = size_of(root)
    root.attrib.setdefault("viewBox", f"0 0 {width:g} {height:g}")
    for name in ("width", "height", "x", "y"):
        root.attrib.pop(name, None)
    css = [e.get("style", "") + (e.text or "") * (e.tag == "style") for e in root.iter()]
    themes_itself = any("light-dark(" in text or "prefers-color-scheme" in text for text in css)
    # Words over a photograph must keep their colours, so such a drawing stays on white.
    on_a_sheet = not (themes_itself or palette.marks) and root.find(".//image") is not None
    writer = _Writer(palette)
    body = writer.element(root, SVG, literal=themes_itself or on_a_sheet)
    rule = palette.rule(f".{_SCOPE}")
    sheet = '<rect class="sheet" width="100%" height="100%" fill="none"/>' * on_a_sheet
    ink = "black" if on_a_sheet else INK
    opening = f'<g class="inlined {_SCOPE}" fill="{ink}" color="{ink}">'
    return f"{opening}{f'<style>{rule}</style>' * bool(rule)}{sheet}{body}</g>"


class _Writer:
    def __init__(self, palette: Palette) -> None:
        self._themed = cache(palette.themed)
        self._names = Renaming(_own, _own, f".{_SCOPE}")
        self._style = cache(self._declarations)

    def element(self, element: Element, space: str, literal: bool, in_text: bool = False) -> str:
        space = element.get("xmlns", space)
        tag = _STAND_INS.get((space, element.tag), element.tag)
        tag = "tspan" if in_text and tag == "g" else tag
        if not _TAGS[space].fullmatch(tag) or "href" in element.get("attributeName", ""):
            return ""
        literal = literal or tag in _UNPAINTED or LITERAL in element.attrib
        if tag == "style":
            css = self._names.stylesheet(element.text or "", partial(self._value, literal=literal))
            # An SVG's <style> is read as any other element, and an HTML one as raw text.
            return f"<style>{css.replace('<', r'\3c ').replace('&', '&amp;')}</style>"
        given = self._attributes(element, literal, is_link=element.tag == "a")
        if tag == "mask" or LITERAL in element.attrib:
            given.setdefault("fill", "black")
        inside = _text(element.text) + "".join(
            self.element(child, space, literal, in_text or tag == "text") + _text(child.tail)
            for child in element
        )
        inside = inside if in_text or tag == "text" or space != SVG else inside.strip()
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in given.items())
        if space == HTML and tag in ("br", "hr", "img"):
            return f"<{tag}{attributes}/>"
        return f"<{tag}{attributes}" + (f">{inside}</{tag}>" if inside or space == HTML else "/>")

    def _attributes(self, element: Element, literal: bool, is_link: bool) -> dict[str, str]:
        kept = {}
        for name, value in element.items():
            name, value = name.removeprefix("xlink:"), value.replace(ID_PREFIX, "")
            if name in ("href", "src", "background", "poster"):
                if is_link or not value.startswith(("#", "data:image/")):
                    continue
            elif name == "style":
                value = self._style(value, literal)
            elif name in PAINTS:
                value = self._themed(value, literal)
            if not _DROPPED.fullmatch(name) and ":" not in name.removeprefix("xml:"):
                kept[name] = value if name == "style" else self._names.attribute(name, value)
        if "data-part" in kept and "opacity" in element.attrib:
            kept["style"] = f"{kept.get('style', '')};--opacity:{element.get('opacity')}"
        return kept

    def _declarations(self, style: str, literal: bool) -> str:
        return self._names.declarations(style, partial(self._value, literal=literal))

    def _value(self, name: str, value: str, literal: bool) -> str | None:
        if name in ("color-scheme", "max-width"):  # The page sets these.
            return None
        return self._themed(value, literal) if name in PAINTS else value


def _own(name: str) -> str:
    return f"{ID_PREFIX}{re.sub(r'[^\w-]', lambda sign: f'_{ord(sign[0]):x}', name)}"


def _text(text: str | None) -> str:
    return escape(text.replace(ID_PREFIX, "")) if text else ""
