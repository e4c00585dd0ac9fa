"""A drawing's colours in the dark theme: dark ones turn light, and pale ones dark."""

from tinycss2.color4 import Color, parse_color

from ddcore.charts.colors import INK, LIGHT, PAPER

type Rgb = tuple[int, int, int]

PAINTS = ("fill", "stroke", "stop-color", "color", "background", "background-color", "border-color")
_DARKEST, _LIGHTEST = 23, 230  # the lumas of the dark theme's paper and ink
_THEMED = {hexadecimal: variable for variable, hexadecimal in reversed(LIGHT.items())}


class Palette:
    def __init__(self, marks: bool = False, on_dark: bool = False) -> None:
        """The colours of `marks` carry no text, so those that show on any page stay as they are.

        `on_dark` says that it was drawn for a dark page.
        """
        self.marks, self._on_dark = marks, on_dark
        self._pairs: dict[str, str] = {}

    def themed(self, value: str, literal: bool = False) -> str:
        """`literal` is for colours that are data, where black means black."""
        colour = parse_color(value)
        if not isinstance(colour, Color) or colour.space not in ("srgb", "hsl", "hwb"):
            return value
        red, green, blue = (round(255 * part) for part in colour.to("srgb").coordinates)
        own, alpha = _hex(rgb := (red, green, blue)), colour.alpha
        if own in _THEMED and alpha == 1:
            return _THEMED[own]
        if literal or not alpha:
            return value
        if own in ("#000000", "#ffffff") and alpha == 1:
            return INK if (own == "#000000") != self._on_dark else PAPER
        if self.marks and max(rgb) - min(rgb) > 60 and 100 <= _luma(rgb) <= 215:
            return value
        ending = f"{round(255 * alpha):02x}" * (alpha < 1)
        light, dark = own + ending, _hex(_flipped(rgb)) + ending
        light, dark = (dark, light) if self._on_dark else (light, dark)
        self._pairs[name := f"--c{light[1:]}"] = f"light-dark({light},{dark})"
        return f"var({name},{light})"

    def rule(self, selector: str) -> str:
        """Defines the variables that `themed` has used. An old browser keeps the light colours."""
        pairs = ";".join(f"{name}:{pair}" for name, pair in self._pairs.items())
        return f"@supports (color:light-dark(red,red)){{{selector}{{{pairs}}}}}" if pairs else ""


def is_dark(rgb: Rgb) -> bool:
    return _luma(rgb) < 100


def _luma(rgb: Rgb) -> float:
    return 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2]


def _flipped(rgb: Rgb) -> Rgb:
    """The same hue, at the other end of the scale, so that every contrast is kept."""
    shift = _LIGHTEST - (_LIGHTEST - _DARKEST) * _luma(rgb) / 255 - _luma(rgb)
    red, green, blue = (min(255, max(0, round(part + shift))) for part in rgb)
    return red, green, blue


def _hex(rgb: Rgb) -> str:
    return "#{:02x}{:02x}{:02x}".format(*(min(255, max(0, part)) for part in rgb))
