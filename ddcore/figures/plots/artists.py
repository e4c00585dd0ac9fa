"""Marking a figure's artists, so that its SVG says which are parts, data colours or dense."""

from typing import Any

import numpy as np
from matplotlib import patheffects
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, QuadMesh
from matplotlib.colors import to_rgb
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.mathtext import MathTextParser
from matplotlib.text import Text
from matplotlib.ticker import AutoLocator, LogLocator

from ddcore.charts.colors import LIGHT
from ddcore.figures.plots.grid import plots_of
from ddcore.figures.plots.house import FONT, STYLE

PART, LITERAL, DENSE = "part:", "ddcore:literal", "ddcore:dense"  # the ids of groups
MOST_MARKS, MOST_VERTICES = 1000, 20_000  # in a layer that is not to become an image
_formulas = MathTextParser("path")


def mark(figure: Figure) -> tuple[str, ...]:
    """Returns the names of its parts."""
    layers = {
        layer: axes
        for axes in figure.axes
        for layer in (*axes.collections, *axes.lines, *axes.patches, *axes.texts)
    }
    covered = {axes for axes in figure.axes if _is_covered(axes)}
    parts = []
    for artist in dict.fromkeys(figure.findobj()):
        groups = []
        if gid := artist.get_gid():
            parts.append(str(gid))
            groups.append(f"{PART}{gid}")
            artist.set_gid(None)
        if layers.get(artist) in covered or _is_mapped(artist):
            groups.append(LITERAL)
        if may_be_dense := artist in layers and isinstance(artist, Collection | Line2D):
            artist.set_rasterized(False)
        if groups or may_be_dense:
            _draw_within(artist, groups, may_be_dense)
    return tuple(dict.fromkeys(parts))


def _draw_within(artist: Any, outer: list[str], may_be_dense: bool) -> None:
    """matplotlib's own rasterizing would merge layers, and lose their ids."""
    draw = artist.draw

    def within(renderer: Any) -> None:
        dense = may_be_dense and _is_dense(artist)  # A surface has no shapes until it is drawn.
        groups = outer + [DENSE] * dense
        for name in groups:
            renderer.open_group("g", gid=name)
        if dense:
            renderer.start_rasterizing()
        draw(renderer)
        if dense:
            renderer.stop_rasterizing()
        for _ in groups:
            renderer.close_group("g")

    artist.draw = within


def rule_lines(figure: Figure) -> None:
    """As in our own charts, level lines stand in for the axis of a plain plot."""
    for axes in plots_of(figure):
        layers = axes.collections
        plain = axes.name == "rectilinear" and axes.get_aspect() == "auto" and not axes.images
        measured = isinstance(axes.yaxis.get_major_locator(), AutoLocator | LogLocator)
        alone = sum(a.get_subplotspec() == axes.get_subplotspec() for a in figure.axes) == 1
        if plain and measured and alone and axes.axison and not any(map(_is_mapped, layers)):
            axes.yaxis.grid(True)
            axes.yaxis.set_tick_params(which="both", length=0, pad=6)
            if axes.spines["left"].get_position() == ("outward", 0):
                axes.spines["left"].set_visible(axes.spines["right"].get_visible())


def _is_mapped(artist: Artist) -> bool:
    return isinstance(artist, Collection) and artist.get_array() is not None


def _is_covered(axes: Axes) -> bool:
    """What is drawn over an image or a heat map was coloured to show on that."""
    return any(
        isinstance(layer, AxesImage | QuadMesh) or (isinstance(layer, ContourSet) and layer.filled)
        for layer in (*axes.images, *axes.collections)
        if (alpha := layer.get_alpha()) is None or np.min(alpha) > 0.6
    )


def _is_dense(artist: Artist) -> bool:
    if isinstance(artist, QuadMesh):  # As shapes, its cells would show seams.
        return np.size(artist.get_coordinates()) > 400
    if isinstance(artist, Collection):
        paths = artist.get_paths()
        marks = max(len(paths), len(np.asarray(artist.get_offsets())))
        return marks > MOST_MARKS or sum(len(path) for path in paths) > MOST_VERTICES
    if isinstance(artist, Line2D):
        marked = str(artist.get_marker()).strip().lower() not in ("", "none")
        return len(artist.get_path()) > (MOST_MARKS if marked else MOST_VERTICES)
    return False


def nearest_house_colour(rgb: np.ndarray) -> np.ndarray:
    """If it is within rounding of one, or of black or white."""
    known = np.rint(255 * np.array([to_rgb(c) for c in (*LIGHT.values(), "black", "white")]))
    nearest = known[(distances := np.abs(known - rgb).max(axis=1)).argmin()]
    return np.asarray(nearest if distances.min() <= 8 else rgb, dtype=int)


def set_type(figure: Figure, smallest: float) -> None:
    """The house face, at a size that can be read. New ticks copy the first."""
    for text in figure.findobj(Text):
        if not any("mono" in family.lower() for family in text.get_fontfamily()):
            text.set_fontfamily(STYLE["font.family"])
        text.set_fontsize(max(smallest, float(text.get_fontsize())))
        text.set_usetex(False)


def outline_formulas(figure: Figure) -> None:
    """A formula with a sign from another font is drawn as shapes, since no reader has that font."""
    for text in figure.findobj(Text):
        words = text.get_text()
        if words.count("$") - words.count(r"\$") < 2 or text.get_path_effects():
            continue
        lines = [line for line in words.split("\n") if line.count("$") > 1]
        fonts = {
            glyph[0].family_name
            for line in lines
            for glyph in _formulas.parse(line, 72, text.get_fontproperties()).glyphs
        }
        if text.get_parse_math() and fonts - {FONT}:
            text.set_path_effects([patheffects.Normal()])
