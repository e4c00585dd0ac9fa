"""A matplotlib figure as a drawing, once for a wide page and once for a phone."""

import io
import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet
from xml.etree.ElementTree import Element

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from PIL import Image

from ddcore.figures.drawings.frames import Frame, rooms
from ddcore.figures.drawings.images import encoded
from ddcore.figures.drawings.inlining import LITERAL, inlined, shorten
from ddcore.figures.drawings.palette import Palette, is_dark
from ddcore.figures.plots import artists
from ddcore.figures.plots.layout import POINTS, Layout
from ddcore.model import Widths
from ddcore.pictures import svg
from ddcore.pictures.raster import read_data_url
from ddcore.problems import BuildError

_DOTS = 2  # to a pixel, in a layer that becomes an image
_SAVING = {
    "savefig.format": "svg",
    "savefig.dpi": _DOTS * POINTS,
    "savefig.facecolor": "none",
    "savefig.edgecolor": "none",
    "svg.fonttype": "none",
    "svg.hashsalt": "ddcore",  # or its ids differ from one run to the next
    "svg.image_inline": True,
    "image.composite_image": False,
    "savefig.transparent": False,
}
_SMALLEST_TEXT = {"wide": 13, "narrow": 12}
_FAMILY = re.compile(r"""(?:'[^']*'|sans-serif|serif|monospace|cursive|fantasy)(?:, )?""")
_REFERENCE = re.compile(r"#([\w-]+)")
_drawn: WeakSet[Figure] = WeakSet()


def figure_of(result: Any) -> Figure | None:
    """Of a figure, any of its artists or a seaborn grid; or of several, as in `return fig, ax`."""
    if isinstance(result, list | tuple) or getattr(result, "dtype", None) == np.dtype(object):
        found = {
            figure_of(one) for one in (result.flat if isinstance(result, np.ndarray) else result)
        }
        return found.pop() if len(found) == 1 else None
    owner = result if isinstance(result, Artist) else getattr(result, "figure", None)
    figure = owner.get_figure(root=True) if isinstance(owner, Artist) else None
    return figure if isinstance(figure, Figure) else None


def frame(result: Any, widths: Widths | None) -> Frame:
    figure = figure_of(result)
    assert figure
    if figure in _drawn:
        hint = "make a new one in each call, with plt.subplots()"
        raise BuildError("cannot be drawn: it returns a figure that was drawn before", hint)
    if not (figure.axes or figure.artists or figure.texts or figure.images or figure.patches):
        raise BuildError(
            "cannot be drawn: it returns an empty figure", "return it before plt.close()"
        )
    _drawn.add(figure)
    r, g, b, opacity = to_rgba(figure.get_facecolor())
    on_dark = opacity > 0 and is_dark((round(255 * r), round(255 * g), round(255 * b)))
    pictures, sizes = {}, {}
    with mpl.rc_context(_SAVING), _hushed():  # type: ignore[arg-type]
        artists.rule_lines(figure)
        parts, layout = artists.mark(figure), Layout(figure)
        for variant, room in rooms(widths).items():
            artists.set_type(figure, _SMALLEST_TEXT[variant])
            box = layout.fit(room)
            artists.outline_formulas(figure)
            figure.savefig(file := io.BytesIO(), bbox_inches=box)
            root = _tidied(svg.parse(file.getvalue()))
            pictures[variant] = inlined(root, Palette(marks=True, on_dark=on_dark))
            sizes[variant] = (
                round(float(box.width) * POINTS, 1),
                round(float(box.height) * POINTS, 1),
            )
    return Frame(pictures, sizes, parts)


@contextmanager
def _hushed() -> Iterator[None]:
    """It would warn of our own layouts, and of letters that the reader's fonts will supply."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    finally:
        logging.disable(logging.NOTSET)


def _tidied(root: Element) -> Element:
    root.set("stroke-linejoin", "round")  # in place of its stylesheet
    root.set("fill", "black")  # which it leaves unsaid, and a dark style means as its paper
    root.set("overflow", "visible")
    for parent in root.iter():
        parent[:] = [child for child in parent if child.tag not in ("style", "metadata")]
    pointers = (e.get(key, "") for e in root.iter() for key in ("clip-path", "xlink:href", "style"))
    referred = set(_REFERENCE.findall(" ".join(p for p in pointers if p[:5] != "data:")))
    for index, element in enumerate(list(root.iter())):
        name = element.get("id", "")
        if name not in referred:
            element.attrib.pop("id", None)
        if name.startswith(artists.PART):
            element.set("data-part", name.removeprefix(artists.PART))
        elif name == artists.LITERAL:
            element.set(LITERAL, "")
        shorten(element)
        _use_page_fonts(element)
        for image in element.findall("image"):
            _pack(image, element, f"layer{index}" if name == artists.DENSE else "")
    _unwrap(root)
    return root


def _use_page_fonts(element: Element) -> None:
    if "font" in (style := element.get("style", "")):
        family = "var(--mono)" if "Mono" in style or "monospace" in style else "var(--sans)"
        element.set("style", re.sub(f"(?:{_FAMILY.pattern})+", family, style))


def _pack(image: Element, parent: Element, mask: str) -> None:
    """A dense layer of one colour becomes a stencil, so that it can follow the theme."""
    picture = Image.open(io.BytesIO(read_data_url(image.attrib["xlink:href"]))).convert("RGBA")
    pixels = np.asarray(picture)
    # Blending drifts by a little, and by more where it is faint.
    solid = pixels[pixels[..., 3] >= pixels[..., 3].max() * 0.8, :3].astype(int)
    colour = artists.nearest_house_colour(np.median(solid, axis=0))
    inked = pixels[pixels[..., 3] > 30, :3].astype(int)
    if not mask or not len(inked) or np.abs(inked - colour).max() > 24:
        image.set("xlink:href", encoded(picture))
        return
    image.set("xlink:href", encoded(picture.getchannel("A")))
    stencil = Element("mask", id=mask)
    stencil.append(image)
    paint = "#{:02x}{:02x}{:02x}".format(*colour)
    ink = Element("rect", width="100%", height="100%", fill=paint, mask=f"url(#{mask})")
    parent[:] = [stencil, ink]


def _unwrap(parent: Element) -> None:
    """matplotlib puts each artist in a group, which says nothing once its id has gone."""
    for child in parent:
        _unwrap(child)
    parent[:] = [e for c in parent for e in (c if c.tag == "g" and not c.attrib else [c])]
