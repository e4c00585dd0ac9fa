import base64
import io
import re

import altair as alt
import numpy as np
import pytest
from PIL import Image

from ddcore.charts import data
from ddcore.figures import kinds
from ddcore.model import ID_PREFIX
from tests.drawing import compiled, drawn, texts

BOXES = '<svg viewBox="0 0 90 30"><rect id="a" width="9" height="9"/><g id="b">{}</g></svg>'


def pixels_of(array):
    packed = re.search(r'base64,([^"]+)', drawn(array))[1]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(packed))).convert("RGBA"))


def test_ids_are_parts_and_a_state_marks_them():
    assert compiled(BOXES).parts == ("a", "b")
    svg = drawn(BOXES, highlight=["a"], hidden=["b"])
    assert 'data-part="a" data-lit' in svg and 'data-part="b" data-hidden' in svg
    assert all(name.startswith(ID_PREFIX) for name in re.findall(r' id="([^"]*)"', svg))


def test_an_object_that_shows_as_svg_is_a_drawing():
    class Tree:
        def _repr_svg_(self):
            return BOXES.format("<text>leaf</text>")

    assert texts(drawn(Tree())) == ["leaf"]


@pytest.mark.parametrize(
    "active",
    [
        "<script>HIDDEN()</script>",
        '<rect onclick="HIDDEN()"/>',
        '<a href="javascript:HIDDEN()"><rect/></a>',
        '<set attributeName="href" to="javascript:HIDDEN()"/>',
        "<style>@import url(https://HIDDEN.example/a.css);</style>",
        '<rect style="fill:url(https://HIDDEN.example/a)"/>',
        '<foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" src="HIDDEN"/></foreignObject>',
        "<!-- HIDDEN --><metadata>HIDDEN</metadata>",
    ],
)
def test_a_drawing_runs_and_loads_nothing(active):
    svg = drawn(BOXES.format(active))
    assert "HIDDEN" not in svg and 'data-part="a"' in svg


def test_a_drawing_with_no_size_gets_a_browsers():
    assert compiled("<svg><rect/></svg>").sizes["wide"] == (300, 150)


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("<svg>\n<g></svg>", "on its line 2"),
        (None, "returns nothing"),
        ({1, 2}, "a matplotlib Figure or Axes"),
        (np.zeros((2, 2, 5)), "(h, w) or (h, w, 3)"),
        (np.full((2, 2, 3), -0.5), "its colours run from -0.5"),
        ([], "an empty list"),
        ([[[BOXES]]], "a row holds another list"),
    ],
)
def test_what_cannot_be_drawn_is_named(result, words):
    [(message, hint)] = compiled(result)
    assert words in f"{message} {hint}"


def test_an_array_keeps_its_pixels_and_stays_crisp():
    assert pixels_of(np.array([[0, 0.2], [1, np.nan]]))[..., [0, 3]].tolist() == [
        [[0, 255], [51, 255]],
        [[255, 255], [0, 0]],
    ]
    assert pixels_of(np.array([[-4, 12]]))[0, :, 0].tolist() == [0, 255]
    assert pixels_of(Image.new("RGB", (1, 1), (9, 8, 7)))[0, 0].tolist() == [9, 8, 7, 255]
    assert "pixelated" in drawn(np.eye(8)) and "pixelated" not in drawn(np.eye(400))


def test_a_returned_dict_is_the_chart_that_it_describes():
    chart = alt.Chart(data(x=[1, 2], y=[3, 4])).mark_line().encode(x="x:Q", y="y:Q")
    spec = {"mark": "line", "data": {"values": [{"x": 1, "y": 3}, {"x": 2, "y": 4}]}}
    spec["encoding"] = {axis: {"field": axis, "type": "quantitative"} for axis in "xy"}
    figure = kinds.prepare(kinds.export(lambda: spec), {})
    assert figure.kind == "vega" and figure.sizes == compiled(chart).sizes


def test_a_row_stays_side_by_side_only_where_it_can_be_read():
    chart = alt.Chart(data(x=[1, 2], y=[3, 4])).mark_line().encode(x="x:Q", y="y:Q")

    def tops(row, variant):
        boxes = re.findall(r'<svg x="[^"]*" y="([^"]*)"[^>]*overflow', drawn([row], variant))
        return len({round(float(top) / 100) for top in boxes})

    assert tops([np.eye(4)] * 3, "narrow") == 1
    mixed = compiled([[chart, np.eye(4)]])
    assert mixed.runtimes == ("panels", "vega")
    assert mixed.sizes["narrow"][1] > 1.5 * mixed.sizes["wide"][1]
