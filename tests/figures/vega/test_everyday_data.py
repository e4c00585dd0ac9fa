"""The column types, names and dates that real tables have, and the digits that charts need."""

import datetime as dt
import re
from decimal import Decimal
from enum import Enum

import altair as alt
import numpy as np
import pandas as pd
import polars as pl
import pytest

from ddcore.charts import data, slider, y_axis
from ddcore.charts.datasets import DATASETS
from ddcore.charts.rounding import rounded_curves
from tests.drawing import drawn, published

MINUTES = [dt.timedelta(minutes=1), dt.timedelta(minutes=1.5)]
DAYS = pd.DataFrame({"t": ["2024-03-01", "2024-03-02", "2024-03-03"], "v": [1, 2, 3]})


def texts(svg):
    return re.findall(r">([^<]+)</text>", svg)


@pytest.mark.parametrize(
    ("table", "shown"),
    [
        (pd.DataFrame({"a": MINUTES}), ["60", "90"]),
        (pl.DataFrame({"a": MINUTES}), ["60", "90"]),
        (pd.DataFrame({"a": pd.period_range("2020-01", periods=1, freq="M")}), ["Jan 01, 2020"]),
        (pd.DataFrame({"a": pd.cut([1, 9], [0, 5, 10])}), ["(0, 5]", "(5, 10]"]),
    ],
)
def test_column_types_that_altair_turns_down_are_drawn(table, shown):
    assert texts(drawn(alt.layer(alt.Chart(table).mark_text().encode(text="a")))) == shown


def test_the_authors_frame_is_left_as_it_was():
    table = pd.DataFrame({"a": MINUTES})
    drawn(alt.Chart(table).mark_text().encode(text="a"))
    assert table["a"].tolist() == MINUTES


def test_long_ids_stay_apart():
    ids = [2**60 + 1, 2**60 + 3]
    assert texts(drawn(alt.Chart(data(a=ids)).mark_text().encode(text="a:N"))) == [*map(str, ids)]


def test_punctuation_in_a_name_needs_no_escape():
    chart = alt.Chart(pd.DataFrame({"Driver's age": [1], "w.kg": [2]})).mark_point()
    assert {"Driver's age", "Mean of w.kg"} <= {
        *texts(drawn(chart.encode(x="Driver's age", y="mean(w.kg):Q")))
    }


def test_a_filter_may_write_its_date_as_text():
    chart = alt.Chart(DAYS).mark_text().encode(alt.Text("t:T", format="%d"))
    later = chart.transform_filter(alt.FieldGTEPredicate(field="t", gte="2024-03-02"))
    assert texts(drawn(later)) == ["02", "03"]


def test_a_date_that_the_author_parses_is_left_for_their_pattern():
    source = {"values": [{"t": "2024-03-01"}], "format": {"parse": {"t": "date:'%Y-%m-%d'"}}}
    spec = {"data": source, "mark": "point", "encoding": {"x": {"field": "t", "type": "temporal"}}}
    assert published(spec) == [[{"t": "2024-03-01"}]]


def test_a_column_that_a_slider_picks_from_is_not_rounded():
    stops = np.logspace(-3, 0, 100)
    chart = alt.Chart(data(lam=stops, n=range(100))).mark_text().encode(text="n:Q")
    chart = chart.transform_filter("datum.lam == pick").add_params(slider("pick", stops))
    assert texts(drawn(chart, pick=stops[37].item())) == ["37"]


@pytest.mark.parametrize(("domain", "exact"), [((0, 10), False), ((5, 5.05), True)])
def test_a_close_up_axis_gets_its_digits_back(domain, exact):
    column = np.random.default_rng(0).uniform(0, 10, 2000)
    chart = alt.Chart(data(y=column)).mark_tick().encode(y=y_axis("y", None, domain))
    (rows,) = published(chart)
    assert ([row["y"] for row in rows] == column.tolist()) == exact


def test_whole_float32_numbers_are_exact():
    assert DATASETS[data(n=np.float32([123456792])).name] == [{"n": 123456792}]


def test_a_small_curve_keeps_its_shape_among_huge_ones():
    curves = np.sin(np.linspace(0, 6, 100)) * np.logspace(-2, 12, 15)[:, None]
    errors = np.abs(rounded_curves(curves) - curves).max(axis=1)
    assert (errors <= 1e-3 * np.ptp(curves, axis=1)).all()


def test_a_curve_that_blows_up_keeps_its_start():
    curve = 0.0123 * (-1.3) ** np.arange(100)
    assert np.abs(rounded_curves(curve[None])[0] - curve)[:15].max() < 1e-3


def test_objects_in_a_column_keep_their_meaning():
    class Metres(float):
        pass

    cells = [
        Enum("Split", "train").train,
        Metres(1.5),
        Decimal("NaN"),
        Decimal("2.5"),
        np.str_("é"),
    ]
    chart = alt.Chart(data(v=np.array(cells, dtype=object))).mark_point().encode(x="v:N")
    (rows,) = published(chart)
    assert [row["v"] for row in rows] == ["Split.train", 1.5, None, 2.5, "é"]
