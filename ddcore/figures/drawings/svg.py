"""An author's SVG as a drawing, whose ids are its parts."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from ddcore.figures.drawings.frames import Frame, fitted, rooms
from ddcore.figures.drawings.inlining import inlined, size_of
from ddcore.figures.drawings.palette import Palette
from ddcore.model import Number, Widths
from ddcore.pictures import svg
from ddcore.problems import BuildError

SMALLEST_TEXT = 11  # pixels
_SHRINKS_TO = 0.86  # of its size, before the page lets a picture scroll
_FONT_SIZE = re.compile(r"font(?:-size)?\s*:[^;}]*?([\d.]+)(px|pt)")
_NOT_DRAWN = ("defs", "symbol", "marker", "mask", "clipPath", "pattern", "filter", "style")


def text_of(result: Any) -> str:
    if isinstance(result, str):
        return result
    if hasattr(result, "_repr_svg_"):
        shown = result._repr_svg_()
    else:
        bundle = result._repr_mimebundle_(include=["image/svg+xml"], exclude=None) or {}
        shown = (bundle[0] if isinstance(bundle, tuple) else bundle).get("image/svg+xml")
    text = shown[0] if isinstance(shown, tuple) else shown  # It may come with metadata.
    if not text:
        raise BuildError(f"cannot be drawn: a {type(result).__name__} gives no SVG")
    return text.decode() if isinstance(text, bytes) else str(text)


def frame(text: str, widths: Widths | None) -> Frame:
    root = read(text)
    parts = []
    for element in _drawn(root):
        if name := element.get("data-part") or element.get("id"):
            element.set("data-part", name)
            parts.append(name)
    sizes = {variant: readable_size(root, room) for variant, room in rooms(widths).items()}
    description, names = description_of(root), tuple(dict.fromkeys(parts))
    return Frame({"wide": inlined(root, Palette())}, sizes, names, description)


def description_of(root: Element) -> str:
    return " ".join(" ".join(root.findtext(tag, "") for tag in ("title", "desc")).split())


def read(text: str) -> Element:
    """Cleaned of all that its viewer would not see."""

    def refuse(address: str) -> str:
        raise BuildError(f'links the picture "{address}"', 'embed it as a "data:" URL')

    try:
        root = svg.parse(text)
    except BuildError as cause:
        where = f", on its line {cause.problem.line}" * bool(cause.problem.line)
        raise BuildError(f"cannot be drawn: {cause.problem.message}{where}") from None
    svg.clean(root, refuse)
    return root


def _drawn(parent: Element) -> Iterator[Element]:
    for element in parent:
        if not element.tag.endswith((*_NOT_DRAWN, "Gradient", "title", "desc")):
            yield element
            yield from _drawn(element)


def readable_size(root: Element, room: int) -> tuple[Number, Number]:
    """It shrinks to `room` only while its words can be read. Wider than that, it scrolls."""
    width, height, unit = size_of(root)
    if letters := _usual_font_size(root) * unit:
        room = max(room, round(width * SMALLEST_TEXT / letters / _SHRINKS_TO))
    return fitted(width, height, room)


def _usual_font_size(root: Element) -> float:
    """The median of those that it states. 0 if it has no words."""
    worded = (e for tag in ("text", "foreignObject") for e in root.iter(tag))
    if not any("".join(element.itertext()).strip() for element in worded):
        return 0
    sizes: list[float] = []
    for element in root.iter():
        size = element.get("font-size", "")
        own = f"font-size:{size}{'px' * size[-1:].isdigit()};{element.get('style', '')}"
        css = element.text or "" if element.tag == "style" else own
        sizes += (float(n) * (4 / 3 if unit == "pt" else 1) for n, unit in _FONT_SIZE.findall(css))
    return sorted(sizes)[len(sizes) // 2] if sizes else 16
