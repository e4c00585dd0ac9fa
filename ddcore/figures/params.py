"""Checking the parameters that prose sets against those that a figure has."""

import json
lazy from difflib import get_close_matches

from ddcore.figures import parts
from ddcore.model import CompiledFigure, Control, Json, Pick
from ddcore.problems import BuildError, suggest


def checked(figure: CompiledFigure, params: Json, state: Json = None) -> dict[str, Json]:
    """The change that `params` make to `state`, each at the exact value of its control's stop.

    An error's message is the rest of a sentence such as "step sets ...".
    """
    controls = {control.name: control for control in figure.prepared.controls}
    picks = figure.prepared.picks
    settings: dict[str, Json] = {}
    for written, value in params.items():
        if figure.prepared.parts and written in (*parts.SETTERS, *parts.AT_REST):
            settings |= parts.checked(figure, written, value, state)
            continue
        name = signal_name(figure, written)
        if name in controls:
            value = _within(controls[name], value)
        elif name in figure.prepared.arrays:
            value = _array(name, value, figure.prepared.defaults[name])
        elif _is_number(figure.prepared.defaults[name]) and not _is_number(value):
            raise BuildError(f"{name}={json.dumps(value)}, but it takes a number")
        if (pick := picks.get(name)) and misses(pick, value) and not _offered(figure, name, value):
            setting = f"{written}={json.dumps(value, ensure_ascii=False)}"
            raise BuildError(f'{setting}, but no row has that "{pick.field}"', advice(pick, value))
        settings[name] = value
    return settings


def signal_name(figure: CompiledFigure, written: str) -> str:
    known = figure.prepared.defaults
    if written in known:
        return written
    if written in figure.prepared.derived:
        raise BuildError(f'"{written}", which follows from other parameters', "set those instead")
    if written in parts.SETTERS:
        message = f'"{written}", but figure "{figure.name}" has no named parts'
        raise BuildError(message, "give them ids in SVG, or gid= in matplotlib")
    # The input of a selection over one field is the signal SELECTION_FIELD.
    inputs = [c.name for c in figure.prepared.controls if c.name.startswith(f"{written}_")]
    if len(inputs) == 1:
        return inputs[0]
    raise BuildError(
        f'"{written}", but figure "{figure.name}" has no such parameter',
        suggest(written, known, "declare it with alt.param(name=..., value=...), or in params="),
    )


def _offered(figure: CompiledFigure, name: str, value: Json) -> bool:
    """A value that the figure itself lists may be meant to leave one of its layers out."""
    prepared = figure.prepared
    listed = [option for c in prepared.controls if c.name == name for option in c.options]
    return not prepared.picks[name].everything and value in [prepared.defaults[name], *listed]


def misses(pick: Pick, value: Json) -> bool:
    """Whether `value` is a mistake, and not a way to switch one layer off, as -1 or "none" are."""
    if value is None or any(_same(value, key) for key in pick.values):
        return False
    if pick.everything:
        return True
    if isinstance(value, str):
        words = [str(key).casefold() for key in pick.values]
        return bool(get_close_matches(value.casefold(), words, cutoff=0.7))
    numbers = [key for key in pick.values if isinstance(key, int | float)]
    return isinstance(value, int | float) and bool(numbers) and min(numbers) < value < max(numbers)


def advice(pick: Pick, value: Json) -> str:
    numbers = [key for key in pick.values if isinstance(key, int | float)]
    if numbers and isinstance(value, int | float):
        return f"the nearest is {min(numbers, key=lambda key: abs(key - value))}"
    return suggest(str(value), map(str, pick.values))


def _same(value: Json, key: Json) -> bool:
    """As JavaScript's `==`, which takes 3 for "3"."""
    return bool(value == key or str(value) == str(key))


def _array(name: str, value: Json, start: Json) -> Json:
    if value == "start":
        return start
    if _shape(value) != (shape := _shape(start)):
        found = f"has shape {_shape(value)}" if _shape(value) else "is no array of numbers"
        hint = f"give nested lists of shape {shape}, a {{{{ value }}}} of that shape, or start"
        raise BuildError(f'"{name}" to a value that {found}', hint)
    return value


def _shape(value: Json) -> tuple[int, ...] | None:
    """As numpy's. None if it is ragged, or holds anything but numbers."""
    if not isinstance(value, list | tuple):
        return () if _is_number(value) else None
    shapes = set(map(_shape, value))
    inner = shapes.pop() if len(shapes) == 1 else None
    return None if inner is None else (len(value), *inner)


def _within(control: Control, value: Json) -> Json:
    setting = f"{control.name}={json.dumps(value, ensure_ascii=False)}"
    if control.options:
        return _option(control, value, setting)
    if control.kind == "checkbox" and not isinstance(value, bool):
        raise BuildError(f"{setting}, but it is a checkbox", "use true or false")
    if control.kind != "range":
        return value
    if not _is_number(value) or not control.low <= value <= control.high:
        raise BuildError(
            f"{setting}, outside its slider's range",
            f"choose a number from {control.low:g} to {control.high:g}",
        )
    return value


def _option(control: Control, value: Json, setting: str) -> Json:
    if value in control.options:
        return control.options[control.options.index(value)]
    if _is_number(value) and (numbers := [o for o in control.options if _is_number(o)]):
        nearest = min(numbers, key=lambda option: abs(option - value))
        # Nobody should have to type 0.03162277660168379.
        if abs(nearest - value) <= 0.005 * abs(nearest):
            return nearest
        raise BuildError(
            f"{setting}, where its control has no stop", f"the nearest is {nearest:.4g}"
        )
    options = [str(option) for option in control.options]
    raise BuildError(f"{setting}, which is not among its options", suggest(str(value), options))


def _is_number(value: Json) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
