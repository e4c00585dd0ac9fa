"""Charts that Vega-Lite alone would draw wrongly, or in silence."""

import re

import altair as alt
import numpy as np
import pytest

from ddcore.charts import data, slider, x_axis, y_axis
from ddcore.figures import kinds
from ddcore.model import View
from tests.drawing import compiled, drawn, pixels

RED = (255, 0, 0)


def rows_of(chart):
    """For each column of pixels that has red in it, how much."""
    red = (pixels(drawn(chart))[..., :3] == RED).all(axis=-1).sum(axis=0)
    return red[red > 0]


BARS = alt.Chart(data(name=[*"abc"], n=[5, 50, 500])).mark_bar(color="#f00")


@pytest.mark.parametrize("scale", [{}, {"domain": [1, 1000]}])
@pytest.mark.parametrize("field", ["n:Q", "sum(n):Q"])
def test_bars_on_a_log_axis_rise_from_it(field, scale):
    heights = np.unique(rows_of(BARS.encode(x="name:N", y=alt.Y(field).scale(type="log", **scale))))
    assert np.allclose(heights / heights[-1], np.log([5, 50, 500]) / np.log(500), atol=0.02)


def test_so_do_bars_that_lie_down():
    thickness = rows_of(BARS.encode(y="name:N", x=alt.X("n:Q").scale(type="log")))
    assert thickness[2] == pytest.approx(3 * thickness[-2], rel=0.05)


def test_bars_whose_least_value_is_unknown_ask_for_a_domain():
    chart = BARS.transform_calculate(m="datum.n * 2").encode(y=alt.Y("m:Q").scale(type="log"))
    [(message, hint)] = compiled(chart)
    assert "log scale" in message
    assert "domain" in hint


@pytest.mark.parametrize(
    "arranged",
    [
        lambda c: c,
        lambda c: c & c,
        lambda c: c | (c & (c + c)),
        lambda c: c.facet(row="g:N"),
        lambda c: c.encode(color="g:N") & c.repeat(["y"]),
    ],
)
def test_marks_past_a_fixed_axis_are_clipped(arranged):
    def dots(y):
        chart = alt.Chart(data(x=0.5, y=y, g="a"), width=150, height=100)
        chart = chart.mark_circle(color="#f00", opacity=1, size=80)
        return arranged(chart.encode(x=x_axis("x", "x", (0, 1)), y=y_axis("y", "y", (0, 1))))

    assert rows_of(dots([-0.2, 0.5, 1.2])).sum() == rows_of(dots([0.5])).sum() > 0


def test_a_warning_of_vega_is_passed_on_once():
    prepared = compiled(BARS.encode(x="n:Q", shape="name:N"))
    [warning] = prepared.problems
    assert (warning.severity, "shape dropped" in warning.message) == ("warning", True)
    assert not kinds.draw(prepared, [View({})])[0].problems


def test_so_is_one_that_only_a_later_state_brings():
    chart = alt.Chart(data(n=[1, 9])).transform_calculate(m="datum.n - k").mark_point()
    prepared = compiled(
        chart.encode(x=alt.X("m:Q").scale(type="log")).add_params(slider("k", [0, 1], value=0))
    )
    first, second = kinds.draw(prepared, [View({"k": 0}), View({"k": 1})])
    assert not prepared.problems + first.problems
    assert re.search("Log scale domain includes zero", second.problems[0].message)
