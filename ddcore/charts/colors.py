"""The theme's colours. They are CSS variables, so a chart turns dark with no redraw."""

TRAIN = "var(--train)"
TEST = "var(--test)"
TRUTH = "var(--truth)"
MODEL = "var(--model)"
THEORY = "var(--theory)"
BIAS = "var(--bias)"
VARIANCE = "var(--variance)"
NOISE = "var(--noise)"

BLUE = "var(--blue)"
ORANGE = "var(--orange)"
PURPLE = "var(--purple)"
GREEN = "var(--green)"
PINK = "var(--pink)"
GOLD = "var(--gold)"
GREY = "var(--grey)"

INK = "var(--ink)"
QUIET = "var(--quiet)"
RULE = "var(--rule)"
PAPER = "var(--paper)"

CATEGORIES = (BLUE, ORANGE, GREEN, PURPLE, PINK, GOLD, GREY, "#2aa7b8", "#9a6b4f", "#7fa32b")

# For libraries that need a colour's value. Their pictures get the variable back in its place.
_HUES = {
    (TRAIN, BLUE): "#1766c2",
    (TEST, ORANGE): "#c2450c",
    (MODEL, PURPLE): "#7d3aa8",
    (BIAS, GREEN): "#08785f",
    (VARIANCE, PINK): "#b82572",
    (NOISE, GOLD): "#866400",
    (QUIET, TRUTH, GREY): "#5c626b",
    (INK, THEORY): "#1d2127",
    (RULE,): "#e2ded4",
    (PAPER,): "#fdfcf9",
}
LIGHT = {variable: value for variables, value in _HUES.items() for variable in variables}
