"""The column types, names and dates that real tables have."""

import datetime as dt
import re
from decimal import Decimal
from enum import Enum

import altair as alt
import numpy as np
import pandas as pd
import polars as pl
import pytest

from ddcore.charts import data
from tests.drawing import compiled, drawn, published, texts

MINUTES = [dt.timedelta(minutes=1), dt.timedelta(minutes=1.5)]
DAYS = pd.DataFrame({"t": ["2024-03-01", "2024-03-02", "2024-03-03"], "v": [1, 2, 3]})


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


def test_punctuation_needs_no_escape_in_a_sort_or_a_transform():
    chart = alt.Chart(data(**{"run.name": [*"abc"], "time [s]": [3, 1, 4], "val.loss": [6, 2, 8]}))
    order = alt.EncodingSortField("time [s]", order="descending")
    assert texts(drawn(chart.mark_tick().encode(alt.X("run.name:N", sort=order))))[:3] == [*"cab"]
    fit = chart.transform_regression("time [s]", "val.loss").mark_text()
    assert texts(drawn(fit.encode(text=alt.Text("val.loss:Q", format=".1f")))) == ["2.0", "8.0"]
    folded = chart.transform_fold(["time [s]", "val.loss"]).mark_text()
    assert texts(drawn(folded.encode(text="sum(value):Q"))) == ["24"]
    grouped = chart.transform_aggregate(top="max(val.loss)", groupby=["run.name"]).mark_text()
    assert texts(drawn(grouped.encode(text="top:Q", detail="run.name:N"))) == [*"628"]


def test_a_stack_may_follow_the_order_of_its_legend():
    levels = ["low", "mid", "high"]
    chart = alt.Chart(data(level=["high", "low", "mid"], n=[5, 1, 3])).mark_text()
    chart = chart.encode(
        alt.X("n:Q", stack="zero", axis=None),
        alt.Color("level:N", sort=levels, legend=None),
        text="level:N",
        order="color_level_sort_index:Q",
    )
    places = re.findall(r"translate\(([\d.]+),[^>]*>(\w+)</text>", drawn(chart))
    assert [level for _, level in sorted(places, key=lambda p: float(p[0]))] == levels


def days(cells):
    return alt.Chart(data(d=cells)).mark_text().encode(alt.Text("d:T", format="%-d %b %Y"))


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        (["01/02/2024", "14/02/2024"], ["1 Feb 2024", "14 Feb 2024"]),
        (["01/02/2024", "02/14/2024"], ["2 Jan 2024", "14 Feb 2024"]),
        (["05.02.2024"], ["5 Feb 2024"]),
        ([2019, 2020], ["1 Jan 2019", "1 Jan 2020"]),
        ([2019.0], ["1 Jan 2019"]),
        ([20240314], ["14 Mar 2024"]),
        ([1710000000000], ["9 Mar 2024"]),
    ],
)
def test_dates_as_people_write_them(cells, shown):
    assert texts(drawn(days(cells))) == shown


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["01/02/2024", "05/02/2024"], "2024-02-01 or 2024-01-02"),
        (["2024-02-01", "soon"], '"soon" in column "d" is not a date'),
        ([45365, 45396], "45365 could count days"),
        ([1710000000], "1710000000 could count days"),
    ],
)
def test_a_date_in_doubt_is_refused(cells, said):
    [(message, _)] = compiled(days(cells))
    assert said in message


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


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frames_float32_keeps_the_digits_that_numpy_prints(frame):
    chart = alt.Chart(frame({"v": np.float32([0.1, np.nan])})).mark_text().encode(text="v:N")
    assert published(chart) == [[{"v": 0.1}, {"v": None}]]
