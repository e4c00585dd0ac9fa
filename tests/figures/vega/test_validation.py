import random

import altair as alt
import pytest
from altair.utils.schemapi import SchemaValidationError
from jsonschema import Draft7Validator

from ddcore.figures import kinds
from ddcore.figures.vega.exporting import is_valid
from ddcore.problems import BuildError


def test_the_quick_validator_agrees_with_altairs():
    altairs = Draft7Validator(alt.load_schema()).is_valid
    rng, verdicts = random.Random(0), set()
    values = [1, -0.5, "red", "left", True, None, [], [1, 2], {"expr": "K"}, {}, "quantitative"]
    for _ in range(60):
        kind = rng.choice([alt.MarkDef, alt.Axis, alt.Scale, alt.Legend])
        option = {
            rng.choice([*kind.resolve_references()["properties"], "colr"]): rng.choice(values)
        }
        mark = {"type": "line"} | (option if kind is alt.MarkDef else {})
        field = {"field": "a"} | ({} if kind is alt.MarkDef else {kind.__name__.lower(): option})
        channel = "color" if kind is alt.Legend else "x"
        spec = {"data": {"name": "d"}, "mark": mark, "encoding": {channel: field}}
        assert is_valid(spec) == altairs(spec), spec
        verdicts.add(is_valid(spec))
    assert verdicts == {True, False}


def test_an_invalid_chart_gets_altairs_message_from_the_call_that_made_it():
    def make():
        return alt.Chart(alt.NamedData("d")).mark_line(colr="red")

    with pytest.raises(SchemaValidationError, match="no parameter named 'colr'") as caught:
        kinds.export(make)
    assert "make" in [entry.name for entry in caught.traceback]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [('{\n"a": 1\n"b": 2}\n', 3, "not valid JSON"), ("[]\n", 0, "not a JSON object")],
)
def test_a_fence_that_is_no_spec_is_refused_at_its_line(text, line, message):
    with pytest.raises(BuildError, match=message) as caught:
        kinds.LANGUAGES["vega-lite"].parse(text)
    assert caught.value.problem.line == line
