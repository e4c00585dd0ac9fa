"""The programs that `@live` recorded, inside a figure. Each is a dataset of one row."""

import base64
import html
import io
import re
from collections import Counter
from collections.abc import Iterator, Set

import msgspec
lazy import numpy as np
lazy from PIL import Image

from ddcore.charts.datasets import DATASETS, PROGRAM
from ddcore.figures.vega import engine
from ddcore.figures.vega.controls import declared
from ddcore.figures.vega.expressions import parse
from ddcore.figures.vega.spec import dicts_in, params_in, text_of
from ddcore.model import Json
from ddcore.problems import BuildError, Problem
lazy from ddcore.charts.annotations import ONE_ROW
lazy from ddcore.live import checking


def _called(spec: Json) -> list[str]:
    """The datasets of the programs that a panel runs."""
    texts = (param["expr"] for param in declared([spec]) if PROGRAM in param.get("expr", ""))
    calls = (tree for tree in map(parse, texts) if (tree.kind, tree.value) == ("call", "live"))
    return [call.parts[0].parts[0].value for call in calls]


def _numbers(specs: list[Json]) -> list[Json]:
    """The parameters that are numbers from a live function."""
    follow = [(p, parse(p["expr"]).chain()[0]) for p in declared(specs) if "expr" in p]
    results = {p["name"] for p, tree in follow if (tree.kind, tree.value) == ("call", "live")}
    return [param for param, base in follow if base.kind == "name" and base.value in results]


def attach(specs: list[Json]) -> tuple[str, ...]:
    """Give a figure its programs, in place, and return the names of its read-outs."""
    if not (names := [name for spec in specs for name in _called(spec) if name in DATASETS]):
        return ()
    specs[0].setdefault("datasets", {}).update({name: DATASETS[name] for name in names})
    _drop_namesakes(specs)
    _leave_gaps(specs, formats(specs, specs[0]["datasets"]).keys())
    return tuple(dict.fromkeys(param["name"] for param in _numbers(specs)))


def _drop_namesakes(specs: list[Json]) -> None:
    """Two functions may both return an "x" for their charts. It is then no read-out."""
    sources = Counter(name for name, _ in {(p["name"], p["expr"]) for p in _numbers(specs)})
    twice = {name for name, count in sources.items() if count > 1}
    if read := sorted(twice & params_in(specs)):
        raise BuildError(f'two live functions return the number "{read[0]}"', "rename one of them")
    for spec in specs if twice else ():
        spec["params"] = [param for param in spec.get("params", ()) if param["name"] not in twice]


def _leave_gaps(specs: list[Json], fractions: Set[str]) -> None:
    """Vega would put an annotation whose place is NaN in the corner."""
    for view in dicts_in(specs):
        if view.get("data") == {"name": ONE_ROW.name} and (read := params_in(view) & fractions):
            test = " && ".join(f"isFinite({name})" for name in sorted(read))
            view.setdefault("transform", []).append({"filter": test})


def declare(spec: Json, vega: Json) -> None:
    """Vega-Lite leaves out a dataset that no view draws. Works in place."""
    if names := _called(spec):
        vega["data"] = [*({"name": name} for name in names), *vega.get("data", ())]


def formats(specs: list[Json], datasets: Json) -> dict[str, str]:
    """For each read-out that may be a fraction: four digits, as for a @value."""
    codes = (rows[0]["code"] for name, rows in datasets.items() if name.startswith(PROGRAM))
    outputs = (pair for code in codes for pair in msgspec.json.decode(code)["outputs"].items())
    fractions = {name for name, output in outputs if output["kind"] == "f"}
    numbers = _numbers(specs) if fractions else ()
    return {param["name"]: ".4~g" for param in numbers if param["name"] in fractions}


def used(datasets: Json) -> bool:
    return any(name.startswith(PROGRAM) for name in datasets)


def with_small_images(svg: str) -> str:
    """The evaluator compresses nothing, and a page holds two drawings of every step."""

    def smaller(found: re.Match[str]) -> str:
        saved = io.BytesIO()
        Image.open(io.BytesIO(base64.b64decode(found[0]))).save(saved, "PNG", optimize=True)
        return base64.b64encode(saved.getvalue()).decode()

    return re.sub(r'(?<=href="data:image/png;base64,)[^"]+', smaller, svg)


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
