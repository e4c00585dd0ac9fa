"""A figure keeps the box that it was given."""

import re

import altair as alt
import pytest

from ddcore.charts import data
from tests.drawing import compiled, drawn

ROWS = data(n=list("abcdef"), v=range(6), t=[f"202{year}-01-01" for year in range(6)])
LINE = alt.Chart(ROWS).mark_line().encode(x="t:T", y="v:Q")


@pytest.mark.parametrize(
    "chart",
    [
        LINE.encode(alt.X("t:T").scale(domain=["2021-01-01", "2022-01-01"])),
        (LINE + LINE.encode(alt.Y("v:Q").scale(domain=[0, 1]))).resolve_scale(y="independent"),
    ],
)
def test_marks_past_a_fixed_axis_take_no_room(chart):
    width, height = compiled(chart).sizes["wide"]
    assert width == 680
    assert height < 450


def test_a_configured_height_is_kept():
    assert compiled(LINE.configure_view(continuousHeight=100)).sizes["wide"][1] < 200


@pytest.mark.parametrize("variant", ["wide", "narrow"])
def test_bands_fit_the_box_in_every_state(variant):
    bars = alt.Chart(ROWS).mark_bar().transform_filter("datum.v < k")
    bars = bars.add_params(alt.param(name="k", value=2))
    stepped = bars.encode(x="n:N").properties(width=alt.Step(170))
    for chart in (bars.encode(y="n:N", x="v:Q"), stepped):
        box = r'width="(\d+)" height="(\d+)" viewBox="0 0 \1 \2"'
        assert re.search(box, drawn(chart, variant, k=6))
