"""A figure's parameters: what a reader or a step may set, and how a change is animated."""

import json
import re
from contextlib import suppress

from ddcore.figures.controls import control_of
from ddcore.figures.vega.expressions import EQUALITIES
from ddcore.figures.vega.spec import dicts_in, expressions_in, params_in, selections_in
from ddcore.model import Control, Json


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
    return tuple(control_of(s | {"value": _start(s)}, fields.get(n)) for n, s in bound.items())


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
