"""The theme's colours by name, in prose and in math. They follow the light and dark schemes."""

import re

from ddcore.charts import colors

# Those of the page itself are for a chart's axes and backgrounds, and not for words.
_PAGE = (colors.INK, colors.QUIET, colors.RULE, colors.PAPER)
NAMES = [css.removeprefix("var(--").removesuffix(")") for css in colors.LIGHT if css not in _PAGE]
TOKENS = {name: name for name in NAMES} | {"gray": "grey", "red": "bad", "black": "ink"}
HEX = re.compile(r"#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
# The math converter knows no variables, so each name passes through it as a shade of black.
STAND_INS = {name: f"0102{number:02X}" for number, name in enumerate(TOKENS)}


def css(colour: str) -> str | None:
    if token := TOKENS.get(colour.lower()):
        return f"var(--{token})"
    return colour if HEX.fullmatch(colour) else None


def to_tex(colour: str) -> str:
    if re.fullmatch("#[0-9a-fA-F]{3}", colour):
        colour = "#" + "".join(digit * 2 for digit in colour[1:])
    digits = colour[1:] if colour.startswith("#") else STAND_INS.get(colour)
    return f"\\color[HTML]{{{digits}}}" if digits else f"\\color{{{colour}}}"


def in_mathml(mathml: str) -> str:
    if "#0102" in mathml:
        for name, digits in STAND_INS.items():
            mathml = mathml.replace(f"color:#{digits}", f"color:{css(name)}")
    return mathml
