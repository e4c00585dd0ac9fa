"""Parameters that run over an experiment's own values."""

import json
from collections.abc import Sequence
from typing import Any

lazy import altair as alt
lazy import numpy as np
lazy from numpy.typing import ArrayLike

from ddcore.numerals import typeset, written

type Params = alt.Parameter | Sequence[alt.Parameter]

# Vega has no slider over uneven values. A menu that carries this harmless setting is shown as one.
SLIDER_MARK: dict[str, Any] = {"debounce": 0}


def slider(
    name: str, values: ArrayLike, label: str = "", value: Any = None, format: str = ""
) -> alt.Parameter:
    """A slider that stops at each of `values`, however they are spaced.

    It starts at the stop nearest `value`. The read-out is `written`, unless there is a `format`
    for `str.format`.
    """
    stops = np.asarray(values).tolist()
    start = stops[0] if value is None else min(stops, key=lambda stop: abs(stop - value))
    labels = [typeset(format.format(stop)) if format else written(stop) for stop in stops]
    if labels == [typeset(str(stop)) for stop in stops] and set(np.diff(stops)) == {1}:
        even = alt.binding_range(min=stops[0], max=stops[-1], step=1, name=label or name)
        return alt.param(name=name, value=start, bind=even)
    uneven = alt.binding_select(options=stops, labels=labels, name=label or name, **SLIDER_MARK)
    return alt.param(name=name, value=start, bind=uneven)


def choice(name: str, options: Sequence[Any], label: str = "", value: Any = None) -> alt.Parameter:
    """A row of buttons, one for each option."""
    plain = np.asarray(options).tolist()
    buttons = alt.binding_radio(options=plain, name=label or name)
    return alt.param(name=name, value=plain[0] if value is None else value, bind=buttons)


def unbound(**starts: Any) -> list[alt.Parameter]:
    """Parameters with no control, for steps to set: `chart.add_params(*unbound(seen=0))`."""
    return [alt.param(name=name, value=start) for name, start in starts.items()]


def readout(name: str, params: Params, values: ArrayLike) -> alt.Parameter:
    """A parameter that follows others: the entry of `values` that they point at."""
    controls = listed(params)
    table = np.asarray(values)
    counts = tuple(len(options_of(control)) for control in controls)
    if table.shape != counts:
        raise ValueError(f'readout "{name}" has shape {table.shape}, and needs {counts}')
    entries = table.tolist()
    indices = "".join(f"[indexof({json.dumps(options_of(c))}, {c.name})]" for c in controls)
    return alt.param(name=name, expr=json.dumps(entries).replace("Infinity", "MAX_VALUE") + indices)


def listed(params: Params) -> list[alt.Parameter]:
    return [params] if isinstance(params, alt.Parameter) else list(params)


def binding_of(control: alt.Parameter) -> Any:
    """As Vega-Lite writes it. Empty for a parameter with no control."""
    definition: Any = control.param
    return definition.to_dict(validate=False).get("bind", {})


def options_of(control: alt.Parameter) -> list[Any]:
    """Every value that a bound parameter can take."""
    bind = binding_of(control)
    if "options" in bind:
        return list(bind["options"])
    if bind.get("input") == "checkbox":
        return [False, True]
    if not {"min", "max", "step"} <= set(bind):
        raise ValueError(f'parameter "{control.name}" needs a control: use slider() or choice()')
    count = round((bind["max"] - bind["min"]) / bind["step"]) + 1
    return [round(bind["min"] + i * bind["step"], 10) for i in range(count)]
