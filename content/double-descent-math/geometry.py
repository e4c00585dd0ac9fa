"""Pictures of a model with two weights, small enough to draw every choice of them."""

import altair as alt
import numpy as np

from ddcore.authoring import figure, value
from ddcore.charts import (
    MODEL,
    QUIET,
    TRAIN,
    TRUTH,
    data,
    frames,
    label,
    readout,
    slider,
    unbound,
    x_axis,
    y_axis,
)
from ddcore.lab.gradient_flow import descend
from ddcore.lab.least_squares import min_norm

PHI, Y = np.array([[1.0, 2.0]]), np.array([5.0])
SMALLEST = min_norm(PHI, Y)
SLIP = 0.6  # the noise on the second example's target
ENDS = np.array([-12, 12])


@value
def two_weights():
    return {
        "first_feature": PHI[0, 0],
        "second_feature": PHI[0, 1],
        "target": Y[0],
        "smallest_norm": np.hypot(*SMALLEST),
        "noise": SLIP,
    }


def weight_plane(*layers):
    """The layers, over the line of weights that fit the first example."""
    exact = alt.Chart(data(x=ENDS, y=(Y - PHI[0, 0] * ENDS) / PHI[0, 1])).mark_line(color=TRAIN)
    ticks = [-2, 0, 2, 4]
    return (
        alt.layer(exact, *layers)
        .encode(
            x_axis("x", "First weight, w₁", (-3, 5), ticks=ticks),
            y_axis("y", "Second weight, w₂", (-3, 5), ticks=ticks),
        )
        .properties(width=400, height=400)
    )


def dot(source, color, opacity="1", size=150):
    return source.mark_circle(color=color, size=size, opacity=alt.ExprRef(opacity))


@figure(alt="The exact fits form a line. Gradient descent from zero walks to its nearest point.")
def one_example():
    places = np.arange(-2.5, 4.01, 0.25)
    start = slider("start", places, "Start at w₁", value=0)
    paths = descend(PHI, Y, np.outer(places, [1, 0]), rate=0.06, steps=24).transpose(1, 0, 2)
    walk = frames(start, x=paths[..., 0], y=paths[..., 1], step=np.arange(25))
    walk = walk.transform_filter("datum.step < walked")
    turn = np.linspace(0, 2 * np.pi, 73)
    circle = alt.Chart(data(turn=turn)).transform_calculate(
        x="radius * cos(datum.turn)", y="radius * sin(datum.turn)"
    )
    touching = "clamp(4 * radius - 7.9, 0, 1)"
    shown = unbound(radius=0, walked=0)
    return weight_plane(
        circle.mark_line(color=QUIET, strokeWidth=1.5).encode(order="turn:Q"),
        dot(alt.Chart(data(x=[0], y=[0])), QUIET, size=50),
        walk.mark_line(color=MODEL, strokeWidth=1.5),
        dot(walk, MODEL, size=55),
        alt.Chart(data(x=SMALLEST[:1], y=SMALLEST[1:])).mark_point(
            color=MODEL, filled=False, size=260, strokeWidth=2.5, opacity=alt.ExprRef(touching)
        ),
        label("Exact fits", -2.8, 4.4, TRAIN),
        label("Zero", 0, 0, QUIET, align="center", dy=16),
        label("Smallest\nexact fit", *SMALLEST, MODEL, touching, dx=14, dy=-30),
    ).add_params(*shown, readout("length", start, np.linalg.norm(paths[:, -1], axis=1)))


@figure(alt="As two examples become alike, a little noise moves their crossing point a long way.")
def two_examples():
    degrees = np.r_[4:20, 20:40:2, 40:81:5]
    angle = slider("angle", degrees, "Angle", value=14, format="{}°")
    turned = (PHI[0, 0] + 1j * PHI[0, 1]) * np.exp(1j * np.radians(degrees))
    rows = np.column_stack([turned.real, turned.imag])
    phi = np.stack([np.broadcast_to(PHI[0], rows.shape), rows], axis=1)
    w = min_norm(phi, (phi @ SMALLEST + [0, -SLIP])[..., None])[..., 0]
    second = frames(
        angle, x=w[:, :1] - rows[:, 1:] * ENDS, y=w[:, 1:] + rows[:, :1] * ENDS
    ).mark_line(color=TRAIN, strokeDash=[2, 5])
    return weight_plane(
        second,
        dot(alt.Chart(data(x=SMALLEST[:1], y=SMALLEST[1:])), TRUTH),
        dot(frames(angle, x=w[:, :1], y=w[:, 1:]), MODEL),
        label("First example", -2.8, 4.4, TRAIN),
        label("Truth", *SMALLEST, TRUTH, align="center", dy=-17),
        label("Fit", "fit_x", "fit_y", MODEL, align="center", dy=19),
    ).add_params(
        readout("fit_x", angle, w[:, 0]),
        readout("fit_y", angle, w[:, 1]),
        readout("miss", angle, np.linalg.norm(w - SMALLEST, axis=1)),
        readout("weakest", angle, np.linalg.svdvals(phi)[:, -1]),
    )
