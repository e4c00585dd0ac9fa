"""Altair charts and Vega-Lite specs, compiled to Vega."""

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
    "</a>, © University of Washington Interactive Data Lab, under the "
    '<a href="https://github.com/vega/vega/blob/main/LICENSE">BSD 3-Clause licence</a>. Vega '
    'includes parts of <a href="https://d3js.org/">D3</a>, © Mike Bostock, under the '
    '<a href="https://github.com/d3/d3/blob/main/LICENSE">ISC licence</a>.'
)


def about() -> About:
    return About(NAME, "an Altair chart or a list of them", ("vega-lite", "vegalite"), _CREDIT)
