"""The programs that `@live` recorded, inside a figure. Each is a dataset of one row."""

import html
import re
from collections.abc import Iterator

import msgspec
lazy import numpy as np

from ddcore.charts.datasets import DATASETS, PROGRAM
from ddcore.figures.vega import engine
from ddcore.figures.vega.controls import declared
from ddcore.figures.vega.expressions import parse
from ddcore.figures.vega.spec import text_of
from ddcore.model import Json
from ddcore.problems import Problem
lazy from ddcore.live import checking


def _called(spec: Json) -> list[str]:
    """The datasets of the programs that a panel runs."""
    texts = (param["expr"] for param in declared([spec]) if PROGRAM in param.get("expr", ""))
    calls = (tree for tree in map(parse, texts) if (tree.kind, tree.value) == ("call", "live"))
    return [call.parts[0].parts[0].value for call in calls]


def attach(specs: list[Json]) -> None:
    """Works in place, as do the others."""
    if names := [name for spec in specs for name in _called(spec) if name in DATASETS]:
        specs[0].setdefault("datasets", {}).update({name: DATASETS[name] for name in names})


def declare(spec: Json, vega: Json) -> None:
    """Vega-Lite leaves out a dataset that no view draws."""
    if names := _called(spec):
        vega["data"] = [*({"name": name} for name in names), *vega.get("data", ())]


def readouts(specs: list[Json]) -> list[str]:
    """The parameters that are numbers from a live function."""
    if not any(map(_called, specs)):
        return []
    follow = {p["name"]: parse(p["expr"]).chain()[0] for p in declared(specs) if "expr" in p}
    results = {name for name, tree in follow.items() if (tree.kind, tree.value) == ("call", "live")}
    return [name for name, base in follow.items() if base.kind == "name" and base.value in results]


def formats(specs: list[Json], datasets: Json) -> dict[str, str]:
    """Four digits, as for a @value, unless it is a whole number."""
    codes = (rows[0]["code"] for name, rows in datasets.items() if name.startswith(PROGRAM))
    outputs = (pair for code in codes for pair in msgspec.json.decode(code)["outputs"].items())
    fractions = {name for name, output in outputs if output["kind"] == "f"}
    return {name: ".4~g" for name in readouts(specs) if name in fractions}


def used(datasets: Json) -> bool:
    return any(name.startswith(PROGRAM) for name in datasets)


def verify(specs: list[Json]) -> Iterator[Problem]:
    """Run each program where the stills are drawn. numpy's results go no further than this."""
    for name, rows in specs[0].get("datasets", {}).items():
        if name.startswith(PROGRAM):
            checked = msgspec.convert(rows[0].pop("checked"), checking.Checked)
            yield from checking.differences(checked, results(checked))


def results(checked: checking.Checked) -> list[checking.Results]:
    """One for each trial. Vega gives only pictures, so each comes back as the text of a mark."""
    engine.add_evaluator()
    values = "".join(f", datum.given[{at}]" for at in range(len(checked.trials[0].arguments)))
    text = {"text": {"signal": f"liveText(live(data('program'){values}))"}}
    spec = {
        "autosize": "none",
        "data": [
            {"name": "program", "values": [{"code": checked.code}]},
            {"name": "trials", "values": [{"given": trial.arguments} for trial in checked.trials]},
        ],
        "marks": [{"type": "text", "from": {"data": "trials"}, "encode": {"update": text}}],
    }
    texts = re.findall(r">([^<>]*)</text>", engine.to_svg(text_of(spec)))
    return [
        {name: checking.as_numbers(np.ravel(_with_gaps(made))) for name, made in found.items()}
        for found in (msgspec.json.decode(html.unescape(text)) for text in texts)
    ]


def _with_gaps(made: Json) -> list[Json]:
    """JSON has only null for what is not a finite number."""
    return [
        np.nan if each is None else each for each in (made if isinstance(made, list) else [made])
    ]
