"""What is left out of a chart's data, and that no reader could tell."""

import random
import re

import altair as alt
import numpy as np
import pandas as pd
import pytest

from ddcore.charts import choice, data, frames, slider, x_axis, y_axis
from ddcore.figures.vega.data.shrinking import MOST_PIXELS
from tests.drawing import compiled, drawn, published, texts

NOISE = np.random.default_rng(0).uniform(1, 10, 200)
PRICES = np.round(np.linspace(10000.37, 90000, 100), 2)
DOTS = alt.Chart(data(x=np.arange(200), y=NOISE)).mark_point().encode(x="x:Q", y="y:Q")


def column(figure, name):
    return [row[name] for rows in published(figure) for row in rows if name in row]


def test_a_value_in_words_is_exact():
    chart = alt.Chart(data(price=PRICES)).mark_text()
    assert texts(drawn(chart.encode(alt.Text("min(price):Q", format="$,.2f")))) == ["$10,000.37"]


def test_a_filter_sees_exact_values():
    chart = alt.Chart(data(p=[*np.linspace(0.1, 0.9, 99), 0.01, 0.049996])).mark_text()
    assert texts(drawn(chart.transform_filter("datum.p < 0.05").encode(text="count():Q"))) == ["2"]


def test_a_slider_picks_its_row():
    stops = np.logspace(-3, 0, 100)
    chart = alt.Chart(data(lam=stops, n=range(100))).mark_text().encode(text="n:Q")
    chart = chart.transform_filter("datum.lam == pick").add_params(slider("pick", stops))
    assert texts(drawn(chart, pick=stops[37].item())) == ["37"]


@pytest.mark.parametrize(
    "chart",
    [
        DOTS.encode(tooltip="y:Q"),
        DOTS.mark_point(tooltip=True),
        DOTS.configure_mark(tooltip=True),
        DOTS.encode(color="y:Q"),
        DOTS.encode(y="mean(y):Q"),
        DOTS.encode(y=alt.Y("y:Q", bin=True)),
        DOTS.encode(y=alt.Y("y:Q").scale(type="symlog")),
        DOTS.encode(y=y_axis("y", None, (0, "top"))).add_params(alt.param("top", value=10)),
        DOTS.encode(x=alt.X("x:O", sort="-y")),
        DOTS.encode(opacity=alt.condition("datum.y > 5", alt.value(1), alt.value(0.2))),
        DOTS.mark_area().encode(x="x:Q", y="y:Q"),
        DOTS.interactive(),
        DOTS.add_params(alt.selection_point(encodings=["y"])),
        DOTS.transform_calculate(e="10 - datum.y").encode(y=alt.Y("e:Q").scale(type="log")),
        DOTS.transform_filter("datum.x < 2"),
        DOTS + DOTS.transform_regression("x", "y").mark_line(),
        alt.Chart(pd.DataFrame({"y": NOISE})).mark_tick().encode(y="y:Q"),
    ],
)
def test_a_value_that_may_do_more_than_place_a_mark_is_exact(chart):
    assert column(chart, "y") == NOISE.tolist()


def test_a_value_that_only_places_a_mark_is_short():
    assert max(len(str(y)) for y in sorted(column(DOTS, "y"))[1:-1]) == len("1.234")


def test_no_mark_moves_by_more_than_a_tenth_of_a_pixel():
    rng = random.Random(0)
    for _ in range(12):
        low, span = 10 ** rng.uniform(-6, 6), 10 ** rng.uniform(-4, 4)
        high, log, height = low * (1 + span), rng.random() < 0.5, rng.choice([100, 340, 3000])
        warp = np.log if log else np.asarray
        y = np.array([low + (high - low) * rng.random() ** 4 for _ in range(80)])
        axis = alt.Y("y:Q").scale(
            type="log" if log else "linear", domain=rng.choice([[low, high], alt.Undefined])
        )
        chart = alt.Chart(data(y=y), height=height).mark_tick().encode(y=axis)
        moved = np.abs(warp(column(chart, "y")) - warp(y)).max() / (warp(high) - warp(low))
        assert 0 < moved * height <= MOST_PIXELS


def test_frames_are_rounded_by_the_same_proof():
    pick, curves = slider("k", [1, 2]), np.stack([NOISE, NOISE / 1e6])
    chart = (
        frames(pick, x=np.arange(200), y=curves).mark_line().encode(x=x_axis("x", None, (0, 200)))
    )
    assert column(chart.encode(y="y:Q"), "y") == curves.tolist()
    fixed = np.array(column(chart.encode(y=y_axis("y", None, (0, 10))), "y"))
    assert 0 < np.abs(fixed - curves).max() < 10 * MOST_PIXELS / 340


def test_points_of_a_line_never_change_places():
    x = [0.0, 0.500002, 0.500001, 1.0]
    chart = alt.Chart(data(x=x, y=[0, 1, 2, 3])).mark_line().encode(x="x:Q", y="y:Q")
    assert column(chart, "x") == x


# The unread columns have names that every spec holds.
PEOPLE = [
    {"a": n, "b": 2 * n, "g": f"g{n}"} | dict.fromkeys(("name", "type", "field", "x"), "HIDDEN")
    for n in (1, 2)
]
CROWD = alt.Chart(pd.DataFrame(PEOPLE)).mark_point().encode(x="a:Q")
OTHERS = pd.DataFrame({"key": [1, 2], "c": [5, 6], "d": "HIDDEN"})


@pytest.mark.parametrize(
    ("chart", "read"),
    [
        (CROWD, "a"),
        (CROWD.properties(title="name, b and datum.type"), "a"),
        (CROWD.mark_point(tooltip=True), "a"),
        (CROWD.transform_filter("datum['b'] > 0 && 'datum.name' != ''"), "ab"),
        (CROWD.transform_calculate(name="datum.b").encode(y="name:Q"), "ab"),
        (CROWD.transform_aggregate(x="sum(a)", groupby=["g"]).encode(x="x:Q"), "ag"),
        (CROWD.transform_aggregate(top="argmax(a)").encode(x="top.b:Q"), "ab"),
        (CROWD.encode(alt.X("a:O", sort={"field": "b"})), "ab"),
        (CROWD.encode(alt.X("a:Q").axis(labelExpr="datum.name")), "a"),
        (CROWD.add_params(alt.selection_point(fields=["g"])), "ag"),
        (CROWD.facet("g:N"), "ag"),
        (CROWD.encode(alt.X(alt.repeat(), type="quantitative")).repeat(["a", "b"]), "ab"),
        (
            CROWD.transform_calculate(v="datum[w]")
            .encode(x="v:Q")
            .add_params(choice("w", [*"ab"])),
            "ab",
        ),
        (
            CROWD.transform_lookup("a", alt.LookupData(OTHERS, "key"), as_="o").encode(y="o.c:Q"),
            ["a", "key", "c"],
        ),
    ],
)
def test_a_column_is_published_only_if_it_is_read(chart, read):
    assert {name for rows in published(chart) for name in rows[0]} == {*read}
    assert "HIDDEN" not in compiled(chart).payload


def test_a_column_that_another_panel_reads_of_other_data_is_not_published():
    other = alt.Chart(pd.DataFrame({"name": ["shown"]})).mark_text().encode(text="name:N")
    assert "HIDDEN" not in compiled([CROWD, other]).payload


def test_only_the_parts_of_a_value_that_are_read_are_published():
    spec = {
        "data": {"values": [{"who": {"age": 31, "name": "HIDDEN"}}]},
        "mark": "text",
        "encoding": {"text": {"field": "who.age"}},
    }
    assert texts(drawn(spec)) == ["31"]
    assert "HIDDEN" not in compiled(spec).payload


def test_a_tooltip_of_all_the_data_reads_all_of_it():
    [rows] = published(CROWD.mark_point(tooltip={"content": "data"}))
    assert rows == PEOPLE


def test_an_expression_may_read_a_dataset_by_name():
    spec = {
        "datasets": {"rows": PEOPLE},
        "data": {"name": "rows"},
        "mark": {"type": "text", "text": {"expr": "data('rows')[1].b"}},
    }
    assert re.findall(r">(\d)<", drawn(spec)) == ["4", "4"]
    assert "HIDDEN" not in compiled(spec).payload
