"""From what a `@figure` function returns to self-contained Vega-Lite."""

import json
import warnings
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import quote

import altair as alt
from altair.utils.schemapi import SchemaValidationError, debug_mode
from jsonschema_rs import Draft7Validator
from msgspec.structs import replace

from ddcore.charts.datasets import DATASETS, plain
from ddcore.figures.vega import programs
from ddcore.figures.vega.controls import declared
from ddcore.figures.vega.data.embedding import source_of
from ddcore.figures.vega.dataframes import set_aside, with_plain_frames
from ddcore.figures.vega.layering import lift_usermeta, reconcile
from ddcore.figures.vega.spec import dicts_in, params_in, selections_in
from ddcore.model import Json, Source, Widths
from ddcore.problems import BuildError

_VIEWS = {"mark", "layer", "concat", "hconcat", "vconcat", "facet", "repeat"}
# Each layer that `frames` makes declares its slider, and Altair is right to merge them.
warnings.filterwarnings("ignore", message="Automatically deduplicated")


def surroundings() -> AbstractContextManager[None]:
    """Altair's validator takes most of a figure's time, so it runs only to word an error."""
    _validator()
    return debug_mode(False)


def is_chart(result: Any) -> bool:
    is_spec = isinstance(result, dict) and bool(result.keys() & _VIEWS)
    return is_spec or isinstance(result, alt.TopLevelMixin)


def export(result: Any, remake: Callable[[], Any]) -> Source:
    charts = list(result) if isinstance(result, list | tuple) else [result]
    specs = [_spec(chart, remake) for chart in charts]
    if len(specs) > 1 and any(_borrows_a_selection(spec, specs) for spec in specs):
        specs = [_spec(alt.vconcat(*charts), remake)]
    return _source(_sharing_params(specs))


def export_apart(panels: Sequence[tuple[Any, Widths]], remake: Callable[[], Any]) -> list[Source]:
    specs = [_spec(chart, remake) for chart, _ in panels]
    if any(_borrows_a_selection(spec, specs) for spec in specs):
        hint = "join those charts with Altair's | or &"
        raise BuildError("cannot be drawn: a selection reaches from one panel to another", hint)
    pairs = zip(_sharing_params(specs), panels, strict=True)
    return [replace(_source([spec]), widths=widths) for spec, (_, widths) in pairs]


def _source(specs: list[Json]) -> Source:
    try:
        readouts = programs.attach(specs)
        return replace(source_of(specs), readouts=readouts)
    except BuildError as cause:
        raise BuildError(f"cannot be drawn: {cause.problem.message}", cause.problem.hint) from None


def _sharing_params(specs: list[Json]) -> list[Json]:
    """Each panel gets the parameters that it uses and another declares."""
    everyone = {param["name"]: param for param in declared(specs)}
    for spec in specs if len(specs) > 1 else ():
        own = {param["name"] for param in spec.get("params", ())}
        while missing := params_in(spec) & everyone.keys() - own:
            borrowed = (everyone[name] for name in everyone if name in missing)
            spec["params"] = [*borrowed, *spec.get("params", ())]
            own |= missing
    return specs


def _spec(chart: Any, remake: Callable[[], Any]) -> Json:
    if isinstance(chart, dict):
        return plain(chart)
    alt.data_transformers.register("ddcore", set_aside)
    with alt.data_transformers.enable("ddcore"), alt.theme.enable(_theme()):
        chart = with_plain_frames(chart)
        lift_usermeta(spec := chart.to_dict(validate=False))
        if not is_valid(spec):
            _complain(chart, remake)
    reconcile(spec := plain(spec))
    names = {part["name"] for part in dicts_in(spec) if isinstance(part.get("name"), str)}
    ours = {name: DATASETS[name] for name in sorted(names & DATASETS.keys())}
    return spec | {"datasets": spec.get("datasets", {}) | ours}


def _complain(chart: Any, remake: Callable[[], Any]) -> None:
    """With its own checks on, Altair raises at the author's line that made the mistake."""
    with debug_mode(True):
        remake()
    try:
        chart.to_dict()
    except SchemaValidationError as invalid:
        message, _, hint = str(invalid).partition("\n")
        raise BuildError(f"cannot be drawn: {message}", hint.strip()) from None


def is_valid(spec: Json) -> bool:
    with suppress(ValueError):  # It holds an object that JSON has no word for.
        return _validator().is_valid({key: spec[key] for key in spec if key != "datasets"})
    return False


@cache
def _validator() -> Draft7Validator:
    def as_uri(part: Json) -> Json:
        # Vega-Lite's references hold characters that a URI cannot, as in "RowCol<number>".
        reference = part.get("$ref")
        return part | {"$ref": quote(reference, safe="#/")} if isinstance(reference, str) else part

    schema = files("altair.vegalite.v6.schema") / "vega-lite-schema.json"
    return Draft7Validator(json.loads(schema.read_bytes(), object_hook=as_uri))


def _theme() -> Any:
    """Altair's default theme only sets a size; one that the author enabled is kept."""
    return "none" if alt.theme.active == "default" else alt.theme.active


def _borrows_a_selection(spec: Json, specs: list[Json]) -> bool:
    """A selection lives in one view, so panels that share one are drawn as one."""
    return bool(params_in(spec) & selections_in(specs).keys() - selections_in(spec).keys())
