import re
from pathlib import Path

from ddcore.charts import colors
from ddcore.markup import colours

TOKENS = Path(__file__).parents[2] / "theme/css/tokens.css"


def test_the_theme_defines_every_colour_of_charts_and_of_prose():
    defined = {f"var({name})" for name in re.findall(r"(--[\w-]+):", TOKENS.read_text())}
    in_charts = {*colors.LIGHT}
    in_prose = set(map(colours.css, colours.TOKENS))
    assert colors.MODEL in in_charts & in_prose
    assert in_charts | in_prose <= defined


def test_the_colours_that_matplotlib_gets_are_the_light_themes():
    css = dict(re.findall(r"(--[\w-]+): (?:light-dark\()?(#\w+|var\(--\w+\))", TOKENS.read_text()))
    for variable, value in colors.LIGHT.items():
        defined = css[variable[4:-1]]
        assert colors.LIGHT.get(defined, defined) == value
