"""The page's control for a parameter that is bound to an input."""

import math

from ddcore.charts.params import SLIDER_MARK
from ddcore.model import Control, Json
from ddcore.numerals import typeset


def control_of(param: Json, field: str | None = None) -> Control:
    """Of a parameter as Vega-Lite writes it. `field` is that of a selection."""
    name, bind = param["name"], param["bind"]
    kind = bind["input"]
    if kind == "select" and SLIDER_MARK.items() <= bind.items():
        kind = "stops"
    options = tuple(bind.get("options", ()))
    labels = list(bind.get("labels") or ())
    labels += map(_label, options[len(labels) :])
    if field and options and None not in options and param.get("value") is None:
        options, labels = (None, *options), ["All", *labels]  # The way back to the start.
    low, high = bind.get("min", 0), bind.get("max", 100)
    return Control(
        name=name,
        kind=kind,
        label=bind.get("name", field or name).strip(" :") or name,
        options=options,
        labels=tuple(map(str, labels)),
        low=low,
        high=high,
        step=bind.get("step") or _round_step(high - low),
    )


def _label(option: Json) -> str:
    if isinstance(option, int | float):
        return typeset(str(option))
    return "All" if option is None else str(option)


def _round_step(span: float) -> float:
    """About a hundredth of `span`, and 1, 2 or 5 times a power of ten, as Vega would choose."""
    power = math.floor(math.log10(abs(span) or 1)) - 2
    steps = [float(f"{digit}e{power}") for digit in (1, 2, 5, 10)]
    return min(steps, key=lambda step: abs(step - span / 100))
