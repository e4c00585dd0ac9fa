"""Checking and compiling a figure, once for all its states."""

import re
from collections.abc import Mapping

from msgspec import ValidationError, json

from ddcore.figures.params import advice, misses
from ddcore.figures.vega import NAME, engine
from ddcore.figures.vega.controls import controls, declared, gliding, settable, unbind
from ddcore.figures.vega.data.embedding import embed
from ddcore.figures.vega.data.fields import check_fields
from ddcore.figures.vega.data.packing import pack
from ddcore.figures.vega.data.pruning import used_columns
from ddcore.figures.vega.layout import lay_out
from ddcore.figures.vega.picking import picks
from ddcore.figures.vega.spec import dicts_in, mentions, text_of
from ddcore.figures.vega.style import adapt, styled
from ddcore.figures.vega.views import with_data
from ddcore.model import Json, Prepared
from ddcore.problems import BuildError, Problem, flaw

_DOWNLOADS = {"csv": "Data as CSV", "svg": "Picture as SVG", "spec": "Vega-Lite spec"}
_DRAWN_MARK = re.compile(r'role-mark[^>]*[^/]><(?!/)(?!path[^>]* d="")')


def prepare(text: str, files: Mapping[str, str]) -> Prepared | list[Problem]:
    specs = json.decode(text)
    try:
        for spec in specs:
            embed(spec, files)
        if flaws := [found for spec in specs for found in [*check_fields(spec), *_remote(spec)]]:
            return flaws
        return json.decode(json.encode(_compiled(specs)), type=Prepared | list[Problem])
    except engine.ChartError as cause:
        hint = "check its expressions, and the parameters that they name"
        return [flaw(f"Vega says: {cause}", hint)]
    except BuildError as cause:
        return [cause.problem]
    except AttributeError, KeyError, TypeError, ValidationError:
        # Only a fence gets here: Altair validates.
        return [flaw("this is not a valid Vega-Lite spec")]


def _compiled(specs: list[Json]) -> Prepared | list[Problem]:
    datasets = {name: rows for spec in specs for name, rows in spec.pop("datasets").items()}
    datasets = used_columns(specs, datasets)
    _share_params(specs)
    for spec in specs:
        adapt(spec, datasets)
    variants = lay_out(specs, datasets)
    compiled = [panel["vega"] for panel in variants["wide"]["panels"]]
    if flaws := _emptiness(specs, compiled, datasets):
        return flaws
    defaults, inputs = settable(specs, compiled), controls(specs, compiled)
    picked = {name: pick for name, pick in picks(specs, datasets).items() if name in defaults}
    for name, pick in picked.items():
        if pick.everything and misses(pick, defaults[name]):
            start = f"{name} starts at {text_of(defaults[name])}"
            return [
                flaw(f'{start}, but no row has that "{pick.field}"', advice(pick, defaults[name]))
            ]
    for variant in variants.values():
        for panel in variant["panels"]:
            unbind(panel["vega"])
    payload = {
        "specs": [styled(spec, narrow=False) for spec in specs],
        "variants": variants,
        "datasets": {name: pack(rows) for name, rows in datasets.items()},
        "gliding": gliding(specs, defaults),
    }
    return Prepared(
        kind=NAME,
        defaults=defaults,
        derived=tuple(dict.fromkeys(p["name"] for p in declared(specs) if "expr" in p)),
        controls=inputs,
        picks=picked,
        sizes={name: (variant["width"], variant["height"]) for name, variant in variants.items()},
        payload=text_of(payload),
        downloads=_DOWNLOADS,
    )


def _share_params(specs: list[Json]) -> None:
    """Give each panel the parameters that it uses and another declares."""
    everyone = {param["name"]: param for param in declared(specs)}
    for spec in specs:
        own = {param["name"] for param in spec.get("params", ())}
        while wanted := [n for n in everyone if n not in own and mentions(spec, n)]:
            spec["params"] = [*(everyone[name] for name in wanted), *spec.get("params", ())]
            own.update(wanted)


def _remote(spec: Json) -> list[Problem]:
    urls = [part["url"] for part in dicts_in(spec) if "url" in part]
    fields = [url["field"] for url in urls if isinstance(url, dict) and "field" in url]
    tables = [rows for rows in spec["datasets"].values() if isinstance(rows, list)]
    cells = [row.get(name) for name in fields for rows in tables for row in rows]
    cells += [url.get("value") if isinstance(url, dict) else url for url in urls]
    outside = [cell for cell in cells if isinstance(cell, str) and not cell.startswith("data:")]
    hint = 'embed it as a "data:" URL, so that the page is whole offline'
    return [flaw(f'it shows an image from "{url}"', hint) for url in outside[:1]]


def _emptiness(specs: list[Json], compiled: list[Json], datasets: Json) -> list[Problem]:
    """A panel that draws none of its data, and has no parameter to change that, never will."""
    for spec, vega in zip(specs, compiled, strict=True):
        rows = [datasets[s["name"]] for s in vega.get("data", ()) if s["name"] in datasets]
        if _rows_may_change(spec) or not any(rows):
            continue
        if not _DRAWN_MARK.search(engine.to_svg(with_data(vega, datasets))):
            names = {p["field"] for p in dicts_in(spec) if isinstance(p.get("field"), str)}
            listed = ", ".join(f'"{name}"' for name in sorted(names))
            hint = "look for a filter that keeps no row, or a field with no valid value"
            return [flaw(f"it draws nothing from the fields {listed}", hint)]
    return []


def _rows_may_change(spec: Json) -> bool:
    parts = list(dicts_in(spec))
    params = [p for part in parts if isinstance(part.get("params"), list) for p in part["params"]]
    transforms = [part["transform"] for part in parts if "transform" in part]
    return any(mentions(transforms, name) for name in ["narrow", *(p["name"] for p in params)])
