"""Mermaid diagrams, drawn by the build."""

from collections.abc import Mapping

from ddcore.figures import Kind
from ddcore.model import Prepared, Source
lazy from ddcore.figures.diagrams import rendering


class Diagrams(Kind):
    name = "diagrams"
    languages = ("mermaid",)

    def prepare(self, source: Source, files: Mapping[str, str]) -> Prepared:
        return rendering.prepared(source.text)
