"""A figure's parameters: what a reader or a step may set, and how a change is animated."""

import json
import math
import re
from contextlib import suppress

from ddcore.charts.params import SLIDER_MARK
from ddcore.figures.vega.expressions import EQUALITIES
from ddcore.figures.vega.spec import dicts_in, expressions_in, params_in, selections_in
from ddcore.model import Control, Json
from ddcore.numerals import typeset


def settable(specs: list[Json], compiled: list[Json]) -> dict[str, Json]:
    """Each variable or bound signal, with the value that it starts at."""
    variables = {p["name"] for p in declared(specs) if "expr" not in p}
    defaults: dict[str, Json] = {}
    for signal in _signals(compiled):
        if signal["name"] in variables or "bind" in signal:
            defaults.setdefault(signal["name"], _start(signal))
    return defaults


def declared(specs: list[Json]) -> list[Json]:
    """The parameters that are not selections."""
    return [param for spec in specs for param in spec.get("params", ()) if "select" not in param]


def controls(specs: list[Json], compiled: list[Json]) -> tuple[Control, ...]:
    bound = {s["name"]: s for s in _signals(compiled) if "input" in s.get("bind", {})}
    # A selection's input is the signal SELECTION_FIELD, and the field alone makes its label.
    fields = {
        selection_signal(name, field): field
        for name, selection in selections_in(specs).items()
        for field in selection["select"].get("fields", ())
    }
    return tuple(_control(signal, fields.get(name)) for name, signal in bound.items())


def selection_signal(selection: str, field: str) -> str:
    return re.sub(r"\W", "_", f"{selection}_{field}", flags=re.ASCII)


def gliding(specs: list[Json], defaults: dict[str, Json]) -> tuple[str, ...]:
    """The parameters that may pass through any number on their way to a new value.

    One that picks rows or entries would pick none in between, so it changes by a cross-fade.
    """
    picking = params_in([[p.get("equal"), p.get("oneOf")] for p in dicts_in(specs)])
    for node in (node for tree in expressions_in(specs) for node in tree.walk()):
        if node.kind == "member":
            picking |= node.parts[1].names()
        elif node.kind in EQUALITIES:
            picking |= {name for part in node.parts for name in part.names()}
    return tuple(name for name in defaults if name not in picking)


def unbind(vega: Json) -> None:
    """Hand a panel's inputs over to the page, whose controls serve all panels. Works in place."""
    bound = [
        signal["name"] for signal in vega.setdefault("signals", []) if signal.pop("bind", None)
    ]
    for signal in (signal for part in dicts_in(vega) for signal in part.get("signals", ())):
        selection = signal["name"].removesuffix("modify")
        # A selection reads its input only on a change. Here the input may start anywhere.
        if selection != signal["name"] and any(name.startswith(selection) for name in bound):
            signal["update"] = signal.pop("on")[0]["update"] if "on" in signal else signal["update"]


def _signals(compiled: list[Json]) -> list[Json]:
    return [signal for vega in compiled for signal in vega.get("signals", ())]


def _start(signal: Json) -> Json:
    with suppress(KeyError, ValueError):
        return json.loads(signal["init"])
    return signal.get("value")


def _control(signal: Json, field: str | None) -> Control:
    name, bind = signal["name"], signal["bind"]
    kind = bind["input"]
    if kind == "select" and SLIDER_MARK.items() <= bind.items():
        kind = "stops"
    options = tuple(bind.get("options", ()))
    labels = list(bind.get("labels") or ())
    labels += map(_label, options[len(labels) :])
    if field and options and None not in options and _start(signal) is None:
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
