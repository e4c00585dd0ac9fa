"""Charts of the network that reads digits."""

import altair as alt
import numpy as np
from summaries import SHIFTED, middle

from ddcore.authoring import figure
from ddcore.charts import (
    GREEN,
    INK,
    MODEL,
    PINK,
    QUIET,
    TEST,
    TRAIN,
    choice,
    curve_label,
    data,
    frames,
    image_grid,
    label,
    slider,
    x_axis,
    y_axis,
)

PERCENT = {"format": "%", "tickCount": 4}


@figure(alt="Dropout zeroes some units and enlarges the rest. Averaged, they are as they were.")
def masks(dropout):
    keep = choice("keep", dropout["shown_keeps"], "Keep probability", value=0.5)
    passes = slider("passes", dropout["passes"], "Passes averaged")
    units = np.arange(len(dropout["active"])) + 1
    bars = frames([keep, passes], x=units - 0.3, end=units + 0.3, y=dropout["averages"])
    levels = alt.Chart(data(x=units - 0.42, end=units + 0.42, y=dropout["active"]))
    top = 1.05 * dropout["averages"].max()
    return (
        alt.layer(
            bars.mark_rect(color=MODEL, opacity=0.75).encode(x2="end", y2=alt.datum(0)),
            levels.mark_rule(color=INK, strokeWidth=2.5).encode(x2="end"),
        )
        .encode(x_axis("x", "Hidden unit", (0.4, units[-1] + 0.6)), y_axis("y", "Output", (0, top)))
        .properties(height=220)
    )


@figure(alt="Test error is lowest with moderate dropout, and far higher if it is left on in tests.")
def dosage(dropout):
    medians = {name: middle(dropout, name) for name in ("train", "test", "left_on")}
    lines = alt.Chart(data(x=dropout["keeps"], **medians))
    return (
        alt.layer(
            lines.mark_line(color=PINK, strokeDash=[2, 4]).encode(y="left_on:Q"),
            lines.mark_line(color=TRAIN).encode(y="train:Q"),
            lines.mark_line(color=TEST).encode(y_axis("test", "Error", (0, 0.9), **PERCENT)),
            label("Test, with dropout left on", 0.2, 0.62, PINK),
            label("Test", 0.8, 0.13, TEST),
            label("Training", 0.36, 0.04, TRAIN),
        )
        .encode(x_axis("x", "Keep probability (1 is no dropout)", (0, 1)))
        .properties(height=270)
    )


@figure(alt="Training on shifted digits helps on shifted tests. On centred ones, its cost fades.")
def shifting(shifts):
    digits = image_grid(shifts["samples"], size=88, domain=(0, 1))
    epochs = shifts["epochs"]
    x = x_axis("x", "Epochs of training", epochs[[0, -1]], ticks=epochs, log=True)
    styles = [
        {"color": QUIET, "strokeDash": [2, 4]},
        {"color": GREEN},
        {"color": MODEL, "strokeWidth": 4.5},
    ]

    def panel(tests, top, label_offsets):
        y = y_axis("y", f"Error on {tests} digits", (0, top), **PERCENT)
        layers = []
        lines = zip(SHIFTED, middle(shifts, tests, axis=2), styles, label_offsets, strict=True)
        for share, errors, style, (stop, dy) in lines:
            line = alt.Chart(data(x=epochs, y=errors)).mark_line(**style).encode(x, y)
            words = f"{share.title()} shifted"
            layers += [line, curve_label(line, words, epochs[stop], align="left", dx=4, dy=dy)]
        return alt.layer(*layers).properties(width=270, height=190)

    return [
        digits.properties(title="A training image, and four shifted copies"),
        panel("shifted", 0.75, [(0, -16), (1, -13), (0, alt.expr("narrow ? 20 : 32"))]),
        panel("centred", 0.16, [(0, 18), (2, 18), (1, -12)]),
    ]
