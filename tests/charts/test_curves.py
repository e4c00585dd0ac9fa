import altair as alt
import numpy as np
import pytest

from ddcore.charts import (
    TEST,
    curve_label,
    data,
    frames,
    median_band,
    slider,
    unbound,
    up_to,
    x_axis,
    y_axis,
)
from tests.drawing import drawn, published, texts

AXES = x_axis("x", None, (0, 4), hidden=True), y_axis("y", None, (0, 100), hidden=True)
WHERE = "{datum.x}:{datum.y}"


def test_the_band_holds_the_middle_half_of_the_runs():
    runs = np.array([[4, 1, 1], [0, 2, 2], [2, 3, 3], [1, 4, 4], [3, np.inf, np.nan]])
    [rows] = published(median_band([0, 1, 2], runs))
    levels = [(row["low"], row["y"], row["high"]) for row in rows]
    assert levels == [(1, 2, 3), (2, 3, 4), (None, None, None)]
    with pytest.raises(ValueError, match=r"needs \(runs, 5\)"):
        median_band(range(5), runs)


def test_a_label_follows_the_frame_and_the_end_of_what_is_drawn():
    k, runs = slider("k", [1, 2]), np.arange(24).reshape(2, 3, 4)
    curve = up_to(median_band([0, 0.1, 0.1 + 0.2, 4], runs, TEST, k), "now")
    chart = (curve + curve_label(curve, WHERE)).encode(*AXES).add_params(*unbound(now=4))
    assert texts(drawn(chart)) == ["4:7"]
    assert texts(drawn(chart, now=0.2, k=2)) == ["0.1:17"]
    assert texts(drawn(chart, now=0.3))[0].endswith(":6")
    assert f'fill="{TEST}"' in drawn(chart).rpartition("<text")[2]


def test_each_curve_is_labelled_at_its_last_number_or_where_asked():
    rows = data(t=[1, 2, 3], loss=[[5, 6, np.nan], [7, 8, 9]], name=[["a"], ["b"]])
    color = alt.Color("name:N", legend=None)
    lines = alt.Chart(rows).mark_line().encode(color, x=alt.X("t:Q", axis=None))
    lines = lines.encode(y=alt.Y(field="loss", type="quantitative", axis=None))
    words = "{datum.name}{datum.loss}"
    assert sorted(texts(drawn(lines + curve_label(lines, words)))) == ["a6", "b9"]
    assert sorted(texts(drawn(lines + curve_label(lines, words, at=1.2)))) == ["a5", "b7"]


def test_a_label_publishes_no_more_digits_of_its_curve():
    line = frames(slider("k", [1]), x=[1, 2], y=[[np.pi, np.e]]).mark_line().encode(*AXES)
    assert published(line + curve_label(line, "Test")) == published(line)
