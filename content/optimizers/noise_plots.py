"""Batches, running averages and schedules."""

import altair as alt
import numpy as np

from ddcore.authoring import figure
from ddcore.charts import (
    DASHED,
    MODEL,
    NOISE,
    THEORY,
    TRAIN,
    TRUTH,
    choice,
    curve_label,
    data,
    frames,
    label,
    rule,
    slider,
    x_axis,
    y_axis,
)


def settled_variance(noise):
    return noise["rate"] / (np.array(noise["sizes"]) * (2 - noise["rate"]))


@figure(alt="Noisy readings and their running average, which is smoother but later as β grows.")
def average(noise):
    beta = slider("beta", noise["betas"], "Memory, β", value=0.9)
    start = choice("correction", ["Off", "On"], "Bias correction")
    t = np.arange(1, len(noise["signal"]) + 1)
    given = alt.Chart(data(t=t, y=noise["signal"], reading=noise["readings"]))
    readings = given.mark_line(color=TRAIN, strokeWidth=1, opacity=0.6)
    chart = alt.layer(
        readings.encode(y="reading:Q"),
        given.mark_line(color=TRUTH, **DASHED),
        frames([beta, start], t=t, y=noise["averages"]).mark_line(color=MODEL),
        label("Noisy readings", 119, 3.1, TRAIN, align="right"),
        label("Truth (dashed)", 119, 2.7, TRUTH, align="right"),
        label("Average", 119, 2.3, MODEL, align="right"),
    ).encode(x_axis("t", "Step", (0, len(t))), y_axis("y", "Value", (-0.7, 3.4)))
    return chart.properties(height=260)


@figure(alt="A weight jitters around its best value, with a variance that falls with batch size.")
def jitter(noise):
    size = slider("B", noise["sizes"], "Batch size")
    t = np.arange(noise["walks"].shape[1])
    walk = frames(size, t=t, w=noise["walks"]).mark_line(color=MODEL, strokeWidth=2)
    left = alt.layer(rule(y=0, color=TRUTH), walk, label("One run, B = {B}", 20, 2.4, MODEL))
    left = left.encode(x_axis("t", "Step", (0, 120)), y_axis("w", "The weight", (-1.2, 3)))
    table = alt.Chart(data(b=noise["sizes"], v=noise["variance"], law=settled_variance(noise)))
    right = alt.layer(
        table.mark_line(color=THEORY, **DASHED).encode(y="law:Q"),
        table.mark_circle(color=MODEL, opacity=1).encode(
            size=alt.when("datum.b == B").then(alt.value(220)).otherwise(alt.value(50))
        ),
        label("Theory", 2.4, 0.014, THEORY),
        label("Measured", 5, 0.04, MODEL),
    ).encode(
        x_axis("b", "Batch size, B", (0.8, 80), ticks=noise["sizes"], log=True),
        y_axis("v", "Variance once settled", (0.001, 0.2), ticks=[0.001, 0.01, 0.1], log=True),
    )
    return [panel.properties(width=280, height=170) for panel in (left, right)]


@figure(alt="Bigger batches need fewer steps up to a point, and beyond it only read more images.")
def batch_cost(batches):
    size, steps = np.array(batches["size"]), batches["steps"]
    table = alt.Chart(data(b=size, steps=steps, images=steps * size))
    y = y_axis(
        "steps", "Needed to reach the goal", (5, 30_000), ticks=[10, 100, 1000, 10_000], log=True
    )
    table = table.encode(x_axis("b", "Batch size, B", (0.85, 620), ticks=size, log=True))
    read = table.mark_line(color=TRAIN, point={"color": TRAIN}).encode(y="images:Q")
    taken = table.mark_line(color=MODEL, point={"color": MODEL}).encode(y)
    chart = alt.layer(
        read,
        taken,
        curve_label(read, "Images read", size[-2], dx=-8),
        curve_label(taken, "Steps", size[-2], align="left", dy=-16),
    )
    return chart.properties(height=250)


@figure(alt="As a schedule lowers the learning rate, the error falls below a constant rate's.")
def decay(noise):
    schedule = choice("schedule", noise["schedules"], "Schedule", value="Staircase")
    last = noise["rates"].shape[1] - 1
    t = np.union1d(np.r_[0:30:2, 0 : last + 1 : 5], np.arange(99, last, 100))
    rates, errors = noise["rates"][:, t], noise["errors"][:, t]
    chosen = frames(schedule, t=t, rate=rates, error=errors).mark_line(color=MODEL)
    constant = alt.Chart(data(t=t, error=errors[0])).mark_line(color=NOISE, strokeWidth=2)
    x = x_axis("t", "Step", (0, last))
    top = chosen.encode(x, y_axis("rate", "Learning rate, η", (0, 0.22), ticks=[0, 0.1, 0.2]))
    y = y_axis(
        "error",
        "Squared distance from the best weight",
        (0.001, 10),
        ticks=[0.001, 0.01, 0.1, 1, 10],
        log=True,
    )
    bottom = alt.layer(constant, chosen, curve_label(constant.encode(x, y), "Constant rate"))
    return [top.properties(height=80), bottom.encode(x, y).properties(height=200)]
