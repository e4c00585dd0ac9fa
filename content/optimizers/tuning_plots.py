"""Which hyperparameters matter, and how to search for them."""

import altair as alt
import numpy as np

from ddcore.authoring import figure
from ddcore.charts import (
    INK,
    TEST,
    choice,
    data,
    field,
    frames,
    label,
    written,
    x_axis,
    y_axis,
)
from ddcore.lab.search import log_scale

KNOBS = ["Learning rate", "Batch size", "Hidden units", "β₁", "β₂", "ε"]
STRATEGIES = ["Grid", "Random", "Random, linear", "Coarse to fine"]


def excess(tuning):
    """How far each search ends above the lowest loss on the map, as a share of it."""
    return tuning["best"] / tuning["map"].min() - 1


@figure(alt="The learning rate changes the loss most. β₂ hardly does, until training is longer.")
def knobs(tuning):
    ranges = [f"{written(low)} to {written(high)}" for low, high in tuning["tried"][:, [0, -1]]]
    names = [f"{knob}: {span}" for knob, span in zip(KNOBS, ranges, strict=True)]
    names.append(f"β₂ again, trained for {tuning['long_run_steps']} steps")
    losses = np.vstack([tuning["one_at_a_time"], tuning["beta2_in_long_run"]])
    row = np.arange(len(names))[::-1]
    trials = alt.Chart(data(loss=losses, row=row[:, None], knob=np.c_[names]))
    trials = trials.encode(description="knob:N")
    chart = alt.layer(
        trials.mark_line(color=TEST, strokeWidth=9, opacity=0.25).encode(detail="row:N"),
        trials.mark_circle(color=TEST, opacity=1),
        *(label(name, 0.1, y + 0.42) for name, y in zip(names, row, strict=True)),
    ).encode(
        x_axis("loss", "Validation loss", (0.1, 8), ticks=[0.1, 0.3, 1, 3], log=True),
        y_axis("row", None, (-0.4, len(names) - 0.3), hidden=True),
    )
    return chart.properties(height=470)


@figure(alt="Trials on a map of the loss, and on its profile along the learning rate.")
def hunt(tuning):
    strategy = choice("strategy", STRATEGIES, "Search")
    rates, forgetting = map(tuple, tuning["ranges"])
    x = log_scale(tuning["trials"][..., 0], *rates)
    y = log_scale(tuning["trials"][..., 1], *forgetting)
    found = tuning["found"]
    won = 1 * (np.arange(found.shape[1]) == found.argmin(axis=1)[:, None])
    trials = frames(strategy, x=x, y=y, loss=found, won=won)
    dots = trials.mark_circle(color=INK, opacity=1, clip=False)
    ring = trials.transform_filter("datum.won").mark_point(color=INK, filled=False, size=260)
    rate = x_axis("x", "Learning rate, η", rates, ticks=np.geomspace(*rates, 6)[1:], log=True)
    memory = y_axis("y", "1 − β₂", forgetting, ticks=np.geomspace(*forgetting, 4), log=True)
    shades = {"palette": "sequential", "domain": (0.4, 1.5 / tuning["map"].min())}
    goodness = field(1 / tuning["map"][::10, ::5], rates, forgetting, **shades)
    top = alt.layer(goodness.encode(rate, memory), dots, ring).encode(rate, memory)
    profile = np.median(tuning["map"], axis=0)[::7]
    curve = alt.Chart(data(x=np.geomspace(*rates, len(profile)), loss=profile))
    bottom = alt.layer(curve.mark_line(color=TEST), dots, ring).encode(
        rate, y_axis("loss", "Validation loss", (0.1, 8), ticks=[0.1, 0.3, 1, 3], log=True)
    )
    return [top.properties(height=210), bottom.properties(height=160)]
