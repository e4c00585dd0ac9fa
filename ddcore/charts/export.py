"""From what a `@figure` function returns to self-contained Vega-Lite."""

import json
import warnings
from pathlib import Path
from typing import Any

import altair as alt
from altair.utils.schemapi import SchemaValidationError

from ddcore.charts.arrays import DATASETS
from ddcore.charts.dataframes import set_aside, with_plain_frames
from ddcore.charts.embedding import embed
from ddcore.charts.layering import reconcile
from ddcore.charts.precision import rows_for
from ddcore.charts.validation import speed_up_validation
from ddcore.charts.walking import dicts_in
from ddcore.model import Json

# Each layer that `frames` makes declares its slider, and Altair is right to merge them.
warnings.filterwarnings("ignore", message="Automatically deduplicated")
speed_up_validation()


def panels(figure: Any, folder: Path, root: Path) -> str:
    """The JSON text of a figure's panels. Raises ValueError with a message for the author."""
    charts = list(figure) if isinstance(figure, list | tuple) else [figure]
    if not charts or not all(isinstance(chart, alt.TopLevelMixin) for chart in charts):
        kind = "nothing" if figure is None else f"a {type(figure).__name__}"
        raise ValueError(f"it returns {kind}, where an Altair chart or a list of them belongs")
    specs = [_spec(chart) for chart in charts]
    if len(specs) > 1 and any(_borrows_a_selection(spec, specs) for spec in specs):
        specs = [_spec(alt.vconcat(*charts))]

    def read(name: str) -> str:
        path = (folder / name).resolve()
        if not path.is_relative_to(root.resolve()):
            raise ValueError(f'chart data "{name}" lies outside the content folder')
        try:
            return path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as cause:
            reason = getattr(cause, "strerror", "it is not UTF-8")
            raise ValueError(f'chart data "{name}" cannot be read: {reason}') from None

    return embed(specs, read)


def _spec(chart: Any) -> Json:
    alt.data_transformers.register("ddcore", set_aside)
    with alt.data_transformers.enable("ddcore"), alt.theme.enable(_theme()):
        try:
            spec = with_plain_frames(chart).to_dict()
        except SchemaValidationError as invalid:
            raise ValueError(str(invalid)) from None
    reconcile(spec)
    names = {part["name"] for part in dicts_in(spec) if isinstance(part.get("name"), str)}
    ours = {name: rows_for(name, spec) for name in sorted(names & DATASETS.keys())}
    return spec | {"datasets": spec.get("datasets", {}) | ours}


def _theme() -> Any:
    """Altair's default theme only sets a size; one that the author enabled is kept."""
    return "none" if alt.theme.active == "default" else alt.theme.active


def _borrows_a_selection(spec: Json, specs: list[Json]) -> bool:
    """A selection lives in one view, so panels that share one are drawn as one."""

    def selections(panel: Json) -> set[str]:
        return {part["name"] for part in dicts_in(panel) if "select" in part and "name" in part}

    text = json.dumps(spec | {"datasets": None})
    others = (name for other in specs if other is not spec for name in selections(other))
    return any(f'"param": "{name}"' in text for name in others)
