"""A figure that is made once for each setting of its controls, so that its pictures swap."""

import math
import os
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any
lazy import multiprocessing
lazy from multiprocessing.connection import Connection

from msgspec import Struct, json
from msgspec.structs import replace

from ddcore.figures import Kind, Remake
from ddcore.model import Control, Json, Prepared, Source, View
from ddcore.problems import BuildError, Problem
lazy from ddcore.charts.params import options_of
lazy from ddcore.figures import kinds
lazy from ddcore.figures.controls import control_of
lazy from ddcore.figures.drawings.frames import Frame, prepared

MOST_SETTINGS = 200
_WORTH_A_PROCESS = 0.3  # seconds

type Job = Callable[[], Source]


class _Sweep(Struct):
    controls: list[Control]
    options: dict[str, list[Json]]
    defaults: dict[str, Json]
    sources: list[Source]  # The last control's setting changes fastest.


class Settings(Kind):
    name = "settings"

    def sweep(
        self, export: Callable[[Remake], Source], call: Callable[..., Any], params: Sequence[Any]
    ) -> Source:
        try:
            options = {param.name: options_of(param) for param in params}
        except ValueError as cause:
            raise BuildError(f"cannot be drawn: {cause}") from None
        if (count := math.prod(map(len, options.values()))) > MOST_SETTINGS:
            raise BuildError(
                f"has {count:,} settings, over the limit of {MOST_SETTINGS}",
                "give its controls fewer stops, or draw it with Altair and frames()",
            )
        settings = (
            dict(zip(options, values, strict=True)) for values in product(*options.values())
        )
        sources = _run([partial(_at, setting, export, call) for setting in settings])
        declared = [param.param.to_dict(validate=False) for param in params]
        defaults = {p["name"]: p.get("value", options[p["name"]][0]) for p in declared}
        controls = [_with_stops(control_of(p), options[p["name"]]) for p in declared]
        files = dict.fromkeys(name for source in sources for name in source.files)
        text = json.encode(_Sweep(controls, options, defaults, sources)).decode()
        return Source(self.name, text, tuple(files))

    def prepare(self, source: Source, files: Mapping[str, str]) -> Prepared | list[Problem]:
        sweep, frames = json.decode(source.text, type=_Sweep), []
        problems: list[Problem] = []
        for values, one in zip(product(*sweep.options.values()), sweep.sources, strict=True):
            if isinstance(made := kinds.prepare(one, files), list):
                return made
            if own := [c.name for c in made.controls if c.name not in sweep.options]:
                message = f'it has params=, so its chart cannot have the control "{own[0]}"'
                raise BuildError(message, "move that control into params=")
            setting = dict(zip(sweep.options, values, strict=True))
            [drawn] = kinds.draw(made, [View({**made.defaults, **setting})])
            if not drawn.pictures:
                return list(drawn.problems)
            problems += made.problems + drawn.problems
            frames.append(Frame(drawn.pictures, made.sizes, made.parts))
        figure = prepared(frames, sweep.options)
        return replace(
            figure,
            defaults={**figure.defaults, **sweep.defaults},
            controls=tuple(sweep.controls),
            problems=tuple(dict.fromkeys(problems)),
        )


def _at(setting: Json, export: Callable[[Remake], Source], call: Callable[..., Any]) -> Source:
    try:
        return export(partial(call, **setting))
    except Exception as cause:
        cause.add_note("at " + ", ".join(f"{name}={value!r}" for name, value in setting.items()))
        raise


def _with_stops(control: Control, options: list[Json]) -> Control:
    """There is no picture between two stops."""
    if control.kind != "range":
        return control
    bind = {"input": "stops", "name": control.label, "options": options}
    return control_of({"name": control.name, "bind": bind})


def _run(jobs: list[Job]) -> list[Source]:
    """The first alone, to time it. Then on every core, where a process can be forked safely."""
    began = time.perf_counter()
    first, rest = jobs[0](), jobs[1:]
    slow = (time.perf_counter() - began) * len(rest) > _WORTH_A_PROCESS
    cores = min(os.process_cpu_count() or 1, len(rest)) if slow and sys.platform == "linux" else 1
    helpers = [_start(rest[at::cores]) for at in range(1, cores)]
    made: list[Any] = [None] * len(rest)
    try:
        for at, helper in enumerate([None, *helpers]):
            # A share that failed is done again here, to raise its error at the author's line.
            made[at::cores] = (helper and _received(helper[1])) or [
                job() for job in rest[at::cores]
            ]
    finally:
        for process, _ in helpers:
            process.kill()
            process.join()
    return [first, *made]


def _start(jobs: list[Job]) -> tuple[Any, Connection]:
    def work() -> None:
        with suppress(BaseException):
            sender.send([job() for job in jobs])

    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    (process := context.Process(target=work)).start()
    sender.close()
    return process, receiver


def _received(pipe: Connection) -> list[Source]:
    with pipe, suppress(EOFError):
        return list(pipe.recv())
    return []
