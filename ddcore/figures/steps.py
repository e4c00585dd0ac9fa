"""Resolving each figure, step and linked phrase of a page to a whole state."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from ddcore.figures import parts
from ddcore.figures.params import checked, signal_name
from ddcore.model import (
    MARKER,
    CompiledFigure,
    FigureSlot,
    FigureState,
    Json,
    ParamSlot,
    Prepared,
    ScrollySlot,
    Slot,
    Step,
    View,
)
from ddcore.problems import BuildError, Problem, suggest

# Finds a figure by name for a path and line. If it cannot, it has reported why.
Finder = Callable[[str, str, int], CompiledFigure | None]
_SETTERS = {"cue": "phrase sets", "quiz": "quiz sets"}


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
                verb = _SETTERS.get(slot.kind, f"{slot.kind} names")
                problems.append(bad.at(slot.path, slot.line, f"{verb} "))
    return states


def _states(
    slot: FigureSlot | ScrollySlot, find: Finder, problems: list[Problem]
) -> Iterator[tuple[FigureState | None, str]]:
    """Each state of a slot, with the HTML that it encloses."""
    settings: dict[str, dict[str, Json]] = {}

    def state(who: str, name: str, params: Mapping[str, Json], line: int) -> FigureState | None:
        figure = find(name, slot.path, line)
        if figure is None:
            return None
        settings.setdefault(name, _opening(slot, figure))
        for param, value in params.items():
            try:
                settings[name] = settings[name] | checked(figure, {param: value}, settings[name])
            except BuildError as bad:
                problems.append(bad.at(slot.path, line, f"{who} sets "))
        return FigureState(figure, View(settings[name]), slot.id, slot.path, line)

    if isinstance(slot, FigureSlot):
        yield state("figure", slot.figure, slot.params, slot.line), slot.caption
        return
    steps = list(_with_figures(slot))
    state("scrolly", slot.figure or steps[0][1], slot.params, slot.line)
    for step, name in steps:
        yield state("step", name, step.params, step.line), step.html


def _with_figures(slot: ScrollySlot) -> Iterator[tuple[Step, str]]:
    name = slot.figure
    for step in slot.steps:
        yield step, (name := step.figure or name)


def _opening(slot: FigureSlot | ScrollySlot, figure: CompiledFigure) -> dict[str, Json]:
    """A part that some step reveals is hidden until then."""
    prepared = figure.prepared
    if isinstance(slot, FigureSlot) or not prepared.parts:
        return dict(prepared.defaults)
    own = (step for step, name in _with_figures(slot) if name == figure.name)
    revealed = {part for step in own for part in parts.names(step.params.get("reveal"))}
    return {**prepared.defaults, "hidden": [part for part in prepared.parts if part in revealed]}


def _tied(slot: ParamSlot, enclosing: FigureState | None, states: list[FigureState]) -> FigureState:
    """The state that a control, phrase or read-out belongs to: its own, else the nearest fit."""
    nearest = sorted(states, key=lambda s: (s is not enclosing, abs(s.line - slot.line)))
    candidates = [s for s in nearest if slot.figure in ("", s.figure.name, s.host)]
    if not candidates:
        which = f'figure "{slot.figure}", which' if slot.figure else "a parameter, but a figure"
        hint = suggest(slot.figure, {state.figure.name for state in states})
        raise BuildError(f"{which} is not shown on this page", hint)
    state = next((s for s in candidates if _fits(slot, s.figure.prepared)), candidates[0])
    return replace(state, view=_view(slot, state), path=slot.path, line=slot.line)


def _fits(slot: ParamSlot, figure: Prepared) -> bool:
    known = {*figure.defaults, *figure.derived, *(parts.SETTERS if figure.parts else ())}
    named = (parts.names(slot.params.get(setter)) for setter in parts.SETTERS if figure.parts)
    has_parts = all({*names} <= {*figure.parts, "none"} for names in named)
    return (set(slot.params) or {slot.name}) <= known and has_parts


def _view(slot: ParamSlot, state: FigureState) -> View:
    figure = state.figure
    if slot.kind in _SETTERS:
        return View(checked(figure, slot.params, state.view.params))
    if slot.kind == "readout":
        name = slot.name if slot.name in figure.prepared.derived else signal_name(figure, slot.name)
        return View(state.view.params, name, slot.format or figure.prepared.formats.get(name, ""))
    name = signal_name(figure, slot.name)
    if all(control.name != name for control in figure.prepared.controls):
        raise BuildError(f'"{name}", which is not bound to an input', "make it with slider()")
    return View({name: state.view.params[name]})
