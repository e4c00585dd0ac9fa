"""A figure's files hold what it shows."""

import csv
import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
import vl_convert

from tests.browser.reading import download, expect_label, scroll_to
from tests.samples import ARTICLE

FIGURES = """
import altair as alt
import numpy as np
import pandas as pd
from ddcore.authoring import figure
from ddcore.charts import TEST, TRAIN, band, choice, data, field, image_grid, label, x_axis, y_axis

SALES = alt.Chart(pd.DataFrame({
    "shop": ["a", "a", "b", "a"], "kind": ["p", "q", "p", "p"], "sold": [1, 2, 4, 8],
    "day": pd.to_datetime(["2024-03-01 00:00", "2024-03-02 06:30", "2024-04-01 00:00", "2024-04-02 00:00"]),
}))

@figure
def stacked():
    return SALES.mark_bar().encode(x="shop:N", y=alt.Y("sum(sold):Q", title="Sold"), color="kind:N")

@figure
def grouped():
    return SALES.mark_bar().encode(x="shop:N", xOffset="kind:N", y=alt.Y("sum(sold):Q", title="Sold"))

@figure
def binned():
    return SALES.mark_bar().encode(alt.X("sold:Q", bin=alt.Bin(step=5), title="Sold"), alt.Y("count()", title="Days"))

@figure
def pie():
    return SALES.mark_arc().encode(theta="sum(sold):Q", color="shop:N")

@figure
def faceted():
    return SALES.mark_point().encode(y=alt.Y("max(sold):Q", title="Most")).facet("shop:N")

@figure
def dated():
    return SALES.transform_filter("datum.sold < 3").mark_line().encode(x="day:T", y="sold:Q")

@figure
def monthly():
    return SALES.mark_bar().encode(alt.X("yearmonth(day):T", title="Month"), alt.Y("sum(sold):Q", title="Sold"))

@figure
def tipped():
    tips = [alt.Tooltip("kind:N", title="=Kind"), alt.Tooltip("day:T", title="Day")]
    return SALES.transform_filter("datum.sold == 4").mark_point().encode(x="sold:Q", tooltip=tips)

@figure
def imputed():
    rows = data(t=[0, 1, 1], y=[1, 2, 3], run=["a", "a", "b"])
    return alt.Chart(rows).mark_area().encode(x="t:Q", y="y:Q", color="run:N")

@figure
def named():
    rows = data(k=[0, 1, 2], row=[1, 0, 1], how=["measured", "interpolated", "measured"])
    return alt.Chart(rows).mark_point().encode(
        x_axis("k", "λ", (0, 2), ticks=[0], labelExpr="['0', '3 × 10⁻⁶', '1,000'][datum.value]"),
        y_axis("row", "Model", (0, 1), labelExpr="{0: 'Line', 1: '3.10'}[datum.value]"),
        description="how:N",
    )

@figure
def layered():
    rows = alt.Chart(data(k=[1], train=[2], test=[3])).encode(x_axis("k", "Size", (0, 2)))
    return alt.layer(
        rows.mark_point(color=TRAIN).encode(y_axis("train", "Error", (0, 9))),
        rows.mark_point(color=TEST).encode(y="test:Q"),
        rows.mark_point(opacity=0).encode(y="k:Q"),
        band(y=(0, "floor"), color=TRAIN),
        label("Floor {floor}", 1, 1, TEST),
    ).add_params(alt.param(name="floor", value=0.7))

@figure
def worded():
    rows = data(x=[1, 2, 3], y=[1, np.nan, 3], word=["@a", "b", "c"])
    chart = alt.Chart(rows).encode(x="x:Q", y="y:Q")
    return chart.mark_line() + chart.mark_text().encode(text="word:N")

@figure
def cells():
    values = [[[1, 2], [3, 4]], [[0.12341, np.nan], [123456, -4]]]
    image = field(values, (1, 100), (0, 4), choice("model", ["A", "B"], "Model", "B"), legend="Error")
    return image.encode(x_axis("x", "Size", (1, 100), log=True))

@figure
def centred():
    return field([[1, 2]], (0, 10), (0, 1), centres=([2, 7], [0.4]))

@figure
def tiled():
    return image_grid([[[1], [2]], [[3], [4]]])

@figure
def swapped():
    return alt.Chart(data(y=[1], x=[2])).mark_point().encode(x="y:Q", y="x:Q")


@figure
def shaded():
    values = np.add.outer(100 * np.arange(40.0), np.arange(30))
    values[0, 1] = np.nan
    return field(values, (0, 30), (0, 40), palette="heat")
"""
EXPECTED = {
    "stacked": "shop,Sold,kind a,9,p a,2,q b,4,p",
    "grouped": "shop,Sold,kind a,9,p a,2,q b,4,p",
    "binned": "Sold (from),Sold (to),Days 0,5,3 5,10,1",
    "pie": "shop,sum_sold a,11 b,4",
    "faceted": "Most,shop 8,a 4,b",
    "dated": "day,sold 2024-03-01,1 2024-03-02 06:30:00,2",
    "monthly": "Month,Sold 2024-03,3 2024-04,12",
    "tipped": "sold,'=Kind,Day 4,p,2024-04-01",
    "imputed": "t,y,run 0,1,a 1,2,a 1,3,b",
    "named": "λ,Model,how 0,3.10,measured 0.000003,Line,interpolated 1000,3.10,measured",
    "layered": "layer,colour,Size,Error,Error (from),Error (to),text"
    " 1. point train,train,1,2,,, 2. point test,test,1,3,,,"
    " 3. rect,train,,,0,0.7, 4. text,test,,,,,Floor 0.7",
    "cells": "Size,y,Error,Model (setting) 3.16227766,1,0.1234,B 31.6227766,1,,B"
    " 3.16227766,3,123456,B 31.6227766,3,-4,B",
    "worded": "layer,colour,x,y,text 1. line,blue,1,1, 1. line,blue,3,3,"
    " 2. text,ink,1,1,'@a 2. text,ink,3,3,c",
    "swapped": "y,x 1,2",
    "centred": "x,y,value 2,0.4,1 7,0.4,2",
    "tiled": "image,x,y,value 0,0,1,2 0,0,0,1 1,0,1,4 1,0,0,3",
}


@pytest.fixture(scope="module")
def site(module_project):
    page = "".join(f"::: figure {name} id={name}\n:::\n\n" for name in [*EXPECTED, "shaded"])
    files = {"kinds/index.md": page, "kinds/figures.py": FIGURES}
    module_project.write(ARTICLE | files).build("--strict")
    return module_project


def rows_of(page, figure):
    return list(csv.reader(io.StringIO(download(page, figure, "csv"))))


def test_a_csv_has_the_plotted_values_of_any_kind_of_chart(visit, site):
    page = visit(site.url("kinds"), timezone_id="America/Los_Angeles")
    found = {name: " ".join(download(page, f"#{name}", "csv").splitlines()) for name in EXPECTED}
    assert found == EXPECTED


def test_a_large_field_gives_its_shades_and_says_so(visit, site):
    header, *rows = rows_of(visit(site.url("kinds")), "#shaded")
    assert header == ["x", "y", "value (nearest of 64 shades)"]
    assert rows.pop(1) == ["1.5", "0.5", ""]
    x, y, value = np.array(rows, dtype=float).T
    assert len(rows) == 40 * 30 - 1
    assert value == pytest.approx(100 * (y - 0.5) + x - 0.5, abs=3929 / 63 / 2 + 5)


def test_downloads_hold_the_readers_state(visit, site):
    page = visit(site.url("curves") + "#alone")
    expect_label(page, "alone", "K=3")
    page.locator("#alone input").fill("6")
    header, *line, words = rows_of(page, "#alone")
    assert header[2:] == ["x", "y", "text", "Slope (setting)"]
    assert (len(line), line[10][2:]) == (21, ["0.5", "1.5", "", "6"])
    assert words[2:] == ["", "", "K=6 tone=low", "6"]
    svg, spec = download(page, "#alone", "svg"), download(page, "#alone", "spec")
    assert "K=6 tone=low" in "".join(ElementTree.fromstring(svg).itertext())
    assert "K=6 tone=low" in vl_convert.vegalite_to_svg(json.loads(spec))
    assert "var(" not in svg + spec


def test_text_stays_text_in_a_spreadsheet(visit, site):
    page = visit(site.url("curves"))
    scroll_to(page, "#step-3")
    rows = rows_of(page, "#walk [data-figure=bars].showing")
    assert rows == [["size", "name"], ["3", "'=1+1"], ["-1", "</script>"], ["2", "é, c"]]
