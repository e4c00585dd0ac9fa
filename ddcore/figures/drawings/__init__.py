"""Figures that are pictures made in advance: SVG, images, and what other kinds draw as SVG."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from ddcore.figures import Kind, Remake
from ddcore.model import Drawing, Prepared, Source, View, Widths
lazy from ddcore.figures.drawings import frames, images, svg


class Drawings(Kind):
    """The others here hand their figures on to this one."""

    name = "drawings"

    def prepare(self, source: Source, files: Mapping[str, str]) -> Prepared:
        return frames.prepared([frames.decoded(source)])

    def draw(self, figure: Prepared, views: Sequence[View]) -> list[Drawing]:
        return frames.draw(figure, views)


class Svg(Kind):
    name = "svg"
    returns = "SVG text, or an object with _repr_svg_"
    suffixes = (".svg",)

    def accepts(self, result: Any) -> bool:
        is_markup = isinstance(result, str) and result.lstrip("\ufeff \t\r\n").startswith("<")
        return is_markup or hasattr(result, "_repr_svg_") or hasattr(result, "_repr_mimebundle_")

    def export(self, result: Any, widths: Widths | None, remake: Remake) -> Source:
        return frames.source(svg.frame(svg.text_of(result), widths))

    def prepare(self, source: Source, files: Mapping[str, str]) -> Prepared:
        return frames.prepared([svg.frame(source.text, None)])


class Images(Kind):
    name = "images"
    returns = "a Pillow image, or an array of shape (h, w) or (h, w, 3)"
    least_width = 48

    def accepts(self, result: Any) -> bool:
        types = (("PIL.Image", "Image"), ("numpy", "ndarray"))
        return any(isinstance(result, getattr(sys.modules.get(m), n, ())) for m, n in types)

    def export(self, result: Any, widths: Widths | None, remake: Remake) -> Source:
        return frames.source(images.frame(result, widths))
