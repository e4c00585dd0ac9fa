import json

import altair as alt
import pytest

from ddcore.charts import data, handles, sketch, x_axis, y_axis
from ddcore.figures.params import checked
from ddcore.model import CompiledFigure
from ddcore.problems import BuildError
from tests.drawing import compiled, drawn

X, Y = x_axis("x", "x", (0, 4)), y_axis("y", "y", (1, 4))


def points(move="xy"):
    return handles("p", [1, 2], [2, 3], move).chart()


def attached(chart):
    [panel] = json.loads(compiled(chart).payload)["variants"]["wide"]["panels"]
    return [(h["mark"], {c: a["along"] for c, a in h["axes"].items()}) for h in panel["handles"]]


def test_only_the_dots_of_several_layers_are_dragged():
    layers = alt.layer(points().mark_line(), points(), points().mark_point())
    assert attached(layers.encode(X, Y)) == [("layer_1_marks", {"x": "x", "y": "y"})]


def test_axes_may_be_swapped_and_bars_dragged():
    swapped = points().encode(x_axis("y", "", (0, 4)), y_axis("x", "", (0, 4)))
    assert attached(swapped) == [("marks", {"y": "x", "x": "y"})]
    assert attached(points("y").mark_bar().encode(Y, x="index:O")) == [("marks", {"y": "y"})]


def test_an_axis_that_would_follow_the_drag_is_an_error():
    [(message, hint)] = compiled(points().encode(Y))
    assert "no fixed range" in message
    assert "x_axis(" in hint
    assert attached(points("y").encode(Y))


def test_points_that_no_axis_shows_are_an_error():
    [(message, _)] = compiled(points().encode(x="x:N", y="y:N"))
    assert '"p" cannot be dragged' in message


def test_a_sketch_that_starts_off_its_axis_lies_along_the_edge():
    chart = sketch("s", [1, 2, 3]).chart().encode(X, y_axis("y", "y", (1, 10), log=True))
    assert drawn(chart) == drawn(chart, s=[1, 1, 1]) != drawn(chart, s=[2, 2, 2])


@pytest.mark.parametrize("given", [[[1, 2]], [1, 2, 3, 4], [[1, 2], [3]], [[1, 2], [3, "a"]], 3])
def test_prose_can_only_set_an_array_of_the_same_shape(given):
    figure = CompiledFigure("f", "", "", compiled(points().encode(X, Y)))
    assert checked(figure, {"p": "start"}) == {"p": [[1, 2], [2, 3]]}
    with pytest.raises(BuildError) as raised:
        checked(figure, {"p": given})
    assert "shape (2, 2)" in raised.value.problem.hint


def test_a_keyed_line_keeps_all_its_points():
    line = alt.Chart(data(x=[1, 2, 3], y=[1, 3, 2], run="a")).mark_line().encode(X, Y)
    assert drawn(line.encode(key="run:N")) == drawn(line.encode(detail="run:N"))
