"""A formula with a name. It arrives as MathML, since the page's macros and labels apply to it."""

from collections.abc import Mapping

from ddcore.figures import Kind
from ddcore.model import Prepared, Source
lazy from ddcore.figures.drawings import frames


class Formulas(Kind):
    name = "formulas"
    languages = ("math",)

    def prepare(self, source: Source, files: Mapping[str, str]) -> Prepared:
        return frames.flowing(source.text)
