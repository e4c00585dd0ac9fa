import altair as alt
import numpy as np
import pytest

from ddcore.charts import canvas, choice, frames, handle, handles, sketch, slider, x_axis, y_axis
from tests.drawing import compiled, drawn

AXES = x_axis("x", "x", (0, 4)), y_axis("y", "y", (0, 4))
PARAMETERS = {
    "handles": lambda: handles("p", [1, 2, 3], [1, 3, 2]),
    "sketch": lambda: sketch("p", [1, 2, 3], start=2),
    "canvas": lambda: canvas("p", np.eye(2, 3)),
}


@pytest.mark.parametrize("kind", PARAMETERS)
def test_the_picture_follows_the_parameter(kind):
    made = PARAMETERS[kind]()
    chart = made.chart() if kind == "canvas" else made.chart().encode(*AXES)
    assert compiled(chart).defaults == {"p": made.start.tolist()}
    samples = made.samples(np.random.default_rng(0))
    assert {sample.shape for sample in samples} == {made.start.shape}
    assert drawn(chart, p=samples[1].tolist()) != drawn(chart)


def test_samples_move_only_what_a_reader_can():
    points = handles("p", [1, 2, 3], 0, move="y")
    samples = np.array(points.samples(np.random.default_rng(0)))
    assert (samples[..., 0] == [1, 2, 3]).all()
    assert samples[..., 1].min() < 0 < samples[..., 1].max()


def test_a_grip_takes_no_field_from_the_layers_around_it():
    at = slider("at", [1, 2, 3])
    curve = frames(at, x=[0, 4], y=[[0, 1], [0, 2], [0, 3]]).mark_line()
    for chart in (alt.layer(curve, handle(x=at)), handle(x=at) + curve):
        assert drawn(chart.encode(*AXES)).count("<line") > drawn(curve.encode(*AXES)).count("<line")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: handles("my points", 1, 1), "cannot name a parameter"),
        (lambda: handles("p", [1, 2], [1, 2, 3]), r"x has shape \(2,\) and y has shape \(3,\)"),
        (lambda: handles("p", [], []), "lists of one length"),
        (lambda: handles("p", [1, np.nan], 1), "x must hold only finite numbers"),
        (lambda: handles("p", 1, 1, move="z"), '"x", "y" or "xy"'),
        (lambda: handles("p", np.arange(501), 1), "over the limit of 500"),
        (lambda: sketch("p", [2, 1]), "each above the one before"),
        (lambda: canvas("p", np.zeros(64)), "needs rows and columns"),
        (lambda: canvas("p", np.eye(2) * 16, domain=(0, 1)), "hold start's 0 to 16"),
        (lambda: handle(x=1), "must be a slider"),
        (lambda: handle(x=choice("c", ["a", "b"])), "must be a slider"),
    ],
)
def test_mistakes_are_named(make, words):
    with pytest.raises(ValueError, match=words):
        make()
