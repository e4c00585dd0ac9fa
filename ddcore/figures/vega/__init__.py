"""Altair charts and Vega-Lite specs, compiled to Vega."""

from pathlib import Path

from ddcore.figures import About
lazy from ddcore.figures.vega.compiling import prepare
lazy from ddcore.figures.vega.data.embedding import parse
lazy from ddcore.figures.vega.drawing import draw
lazy from ddcore.figures.vega.engine import script, warm_up
lazy from ddcore.figures.vega.exporting import export, surroundings

__all__ = [
    "NAME",
    "about",
    "draw",
    "export",
    "parse",
    "prepare",
    "script",
    "surroundings",
    "warm_up",
]

NAME = "vega"
_CREDIT = (
    'Figures are written in Vega-Lite and made live by <a href="https://vega.github.io/vega/">Vega'
    "</a>, © University of Washington Interactive Data Lab. Vega includes parts of "
    '<a href="https://d3js.org/">D3</a>, © Mike Bostock, and of other libraries.'
)


def about() -> About:
    languages, licenses = ("vega-lite", "vegalite"), Path(__file__).with_name("licenses.txt")
    return About(NAME, "an Altair chart or a list of them", languages, _CREDIT, licenses)
