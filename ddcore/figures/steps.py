"""Resolving each figure, step and linked phrase of a page to a whole state."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from ddcore.figures.params import checked, signal_name
from ddcore.model import (
    MARKER,
    CompiledFigure,
    FigureSlot,
    FigureState,
    Json,
    ParamSlot,
    ScrollySlot,
    Slot,
    View,
)
from ddcore.problems import BuildError, Problem, suggest

# Finds a figure by name for a path and line. If it cannot, it has reported why.
Finder = Callable[[str, str, int], CompiledFigure | None]


def stage(
    slots: Sequence[Slot], find: Finder, problems: list[Problem]
) -> dict[int, tuple[FigureState, ...]]:
    states: dict[int, tuple[FigureState, ...]] = {}
    enclosing: dict[int, FigureState | None] = {}
    whole = True
    for index, slot in enumerate(slots):
        if isinstance(slot, ParamSlot):
            continue
        shown = list(_states(slot, find, problems))
        states[index] = tuple(state for state, _ in shown if state)
        whole &= len(states[index]) == len(shown)
        enclosing |= {int(i): state for state, html in shown for i in re.findall(MARKER, html)}
    everywhere = [state for group in states.values() for state in group]
    for index, slot in enumerate(slots):
        # With a figure missing, complaints about its parameters would only be noise.
        if isinstance(slot, ParamSlot) and whole:
            try:
                states[index] = (_tied(slot, enclosing.get(index), everywhere),)
            except BuildError as bad:
                verb = "phrase sets" if slot.kind == "cue" else f"{slot.kind} names"
                problems.append(bad.at(slot.path, slot.line, f"{verb} "))
    return states


def _states(
    slot: FigureSlot | ScrollySlot, find: Finder, problems: list[Problem]
) -> Iterator[tuple[FigureState | None, str]]:
    """Each state of a slot, with the HTML that it encloses."""
    settings: dict[str, Mapping[str, Json]] = {}

    def state(who: str, name: str, params: Mapping[str, Json], line: int) -> FigureState | None:
        figure = find(name, slot.path, line)
        if figure is None:
            return None
        settings.setdefault(name, figure.prepared.defaults)
        for param, value in params.items():
            try:
                settings[name] = {**settings[name], **checked(figure, {param: value})}
            except BuildError as bad:
                problems.append(bad.at(slot.path, line, f"{who} sets "))
        return FigureState(figure, View(settings[name]), slot.id, slot.path, line)

    if isinstance(slot, FigureSlot):
        yield state("figure", slot.figure, slot.params, slot.line), slot.caption
        return
    name = slot.figure or next((step.figure for step in slot.steps), "")
    state("scrolly", name, slot.params, slot.line)
    for step in slot.steps:
        name = step.figure or name
        yield state("step", name, step.params, step.line), step.html


def _tied(slot: ParamSlot, enclosing: FigureState | None, states: list[FigureState]) -> FigureState:
    """The state that a control, phrase or read-out belongs to: its own, else the nearest fit."""
    nearest = sorted(states, key=lambda s: (s is not enclosing, abs(s.line - slot.line)))
    candidates = [s for s in nearest if slot.figure in ("", s.figure.name, s.host)]
    if not candidates:
        which = f'figure "{slot.figure}", which' if slot.figure else "a parameter, but a figure"
        hint = suggest(slot.figure, {state.figure.name for state in states})
        raise BuildError(f"{which} is not shown on this page", hint)
    names = set(slot.params) or {slot.name}
    fitting = (
        s for s in candidates if names <= {*s.figure.prepared.defaults, *s.figure.prepared.derived}
    )
    state = next(fitting, candidates[0])
    return replace(state, view=_view(slot, state), path=slot.path, line=slot.line)


def _view(slot: ParamSlot, state: FigureState) -> View:
    figure = state.figure
    if slot.kind == "cue":
        return View(checked(figure, slot.params))
    if slot.kind == "readout":
        name = slot.name if slot.name in figure.prepared.derived else signal_name(figure, slot.name)
        return View(state.view.params, name, slot.format)
    name = signal_name(figure, slot.name)
    if all(control.name != name for control in figure.prepared.controls):
        raise BuildError(f'"{name}", which is not bound to an input', "make it with slider()")
    return View({name: state.view.params[name]})
