"""Charts as a build prepares and draws them, without a build."""

import io
import json
import re

import numpy as np
from PIL import Image

from ddcore.figures import kinds
from ddcore.figures.vega.data.packing import unpack
from ddcore.model import Prepared, View
from ddcore.problems import BuildError

SVG = "http://www.w3.org/2000/svg"
SPACES = f'xmlns="{SVG}" xmlns:xlink="http://www.w3.org/1999/xlink"'


def source(figure):
    """Of what a @figure function returns, or of a fence given as a dict."""
    if isinstance(figure, dict):
        return kinds.LANGUAGES["vega-lite"].parse(json.dumps(figure))
    return kinds.export(lambda: figure)


def compiled(figure, files=None):
    """A `Prepared`, or each error's message and hint."""
    try:
        made = kinds.prepare(source(figure), files or {})
    except BuildError as cause:
        made = [cause.problem]
    return made if isinstance(made, Prepared) else [(p.message, p.hint) for p in made]


def drawn(figure, variant="wide", files=None, **params):
    prepared = compiled(figure, files)
    assert isinstance(prepared, Prepared), prepared
    [drawing] = kinds.draw(prepared, [View(prepared.defaults | params)])
    assert not drawing.problems
    return drawing.pictures[variant]


def published(figure, files=None):
    """The rows of each of its datasets, as a reader gets them."""
    prepared = compiled(figure, files)
    assert isinstance(prepared, Prepared), prepared
    return [unpack(rows) for rows in json.loads(prepared.payload)["datasets"].values()]


def pixels(picture):
    """Of the first panel."""
    svg = picture[: picture.index("</svg>") + 6].replace("<svg ", f"<svg {SPACES} ", 1)
    return np.asarray(Image.open(io.BytesIO(kinds.to_png(svg))))


def texts(svg):
    return re.findall(r">([^<]+)</text>", svg)
