"""Nothing runs off a phone's screen or vanishes on a dark page."""

import json
import re

import altair as alt
import pytest

from ddcore.charts import data
from ddcore.figures.vega import engine
from ddcore.figures.vega.data.packing import unpack
from ddcore.figures.vega.views import with_data
from tests.drawing import compiled, drawn

NAMES = [f"A long category name {number}" for number in range(8)]
POINTS = alt.Chart(data(n=NAMES, v=range(8))).mark_point().encode(x="v:Q", y="v:Q")


@pytest.mark.parametrize(
    "chart",
    [
        POINTS.encode(color="n:N"),
        POINTS.encode(color="v:N", size="v:Q"),
        POINTS.encode(color="v:N").configure_legend(orient="right"),
        POINTS.properties(title=alt.Title("A title " * 12, subtitle="And what it's about " * 9)),
        POINTS.mark_arc(outerRadius=170).encode(x=alt.value(140), y=alt.value(125), theta="v:Q"),
    ],
)
def test_all_of_a_chart_is_inside_its_box_and_leaves_room_for_the_plot(chart):
    figure = json.loads(compiled(chart).payload)
    datasets = {name: unpack(rows) for name, rows in figure["datasets"].items()}
    for variant in figure["variants"].values():
        vega = variant["panels"][0]["vega"]
        whole = engine.to_svg(with_data(vega | {"autosize": "pad", "padding": 0}, datasets))
        width, height = map(float, re.search(r'width="(\d+)" height="(\d+)"', whole).groups())
        assert width <= variant["width"] <= 680
        assert height <= variant["height"]
        assert vega["width"] > 0.6 * variant["width"]


def test_nothing_is_black_on_the_pages_own_background():
    assert "black" not in drawn(POINTS.encode(size="v:Q", color=alt.value("black")))
    assert "black" not in drawn(POINTS.encode(size="v:Q", color="n:N"))


def test_a_chart_with_its_own_background_does_not_take_the_pages_ink():
    assert "var(--ink)" in drawn(POINTS)
    assert "var(--ink)" not in drawn(POINTS.properties(background="white"))


def test_marks_show_through_a_brush():
    brush = alt.selection_interval(value={"x": [1, 3], "y": [1, 3]})
    assert 'fill="var(--quiet)" fill-opacity="0.15"' in drawn(POINTS.add_params(brush))
