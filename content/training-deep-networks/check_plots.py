"""Gradient checks."""

import altair as alt
import numpy as np
from scales import decades

from ddcore.authoring import figure
from ddcore.charts import (
    DASHED,
    GREEN,
    INK,
    MODEL,
    PINK,
    THEORY,
    choice,
    data,
    frames,
    label,
    rule,
    x_axis,
    y_axis,
)

SUSPECT = 1e-7  # a relative error above this deserves a look


@figure(alt="The error of a measured slope is V-shaped in the nudge, and lowest when two-sided.")
def nudges(checks):
    eps, (one, two) = checks["nudges"], checks["one_and_two_sided"]
    lines = alt.Chart(data(eps=eps, one=one, error=two))
    ends = np.array([[1e-8, 0.1], [1e-5, 0.1]])
    laws = np.c_[[one[-5], two[-5]]] * (ends / eps[-5]) ** np.c_[[1, 2]]
    theory = alt.Chart(data(eps=ends, error=laws, power=np.c_[[1, 2]])).encode(detail="power:N")
    chart = alt.layer(
        lines.mark_line(color=GREEN, strokeWidth=4).encode(y="one:Q"),
        lines.mark_line(color=MODEL, strokeWidth=4),
        theory.mark_line(color=THEORY, **DASHED),
        label("One-sided", 1e-3, 1e-2, GREEN, align="right"),
        label("Two-sided", 0.1, 1e-10, MODEL, align="right"),
        label("Rounding\nerror", 1.5e-12, 1e-8),
    ).encode(
        x_axis("eps", "Size of the nudge, ε", (1e-12, 0.1), **decades(range(-11, 0, 2))),
        y_axis(
            "error", "Disagreement with backpropagation", (1e-12, 1), **decades(range(-12, 1, 3))
        ),
    )
    return chart.properties(height=280)


@figure(alt="With a bug planted, the check fails for some layers and still passes for the others.")
def bug_hunt(checks):
    bug = choice("bug", checks["bugs"], "Bug")
    layers = np.arange(1, checks["layers"] + 1)
    places = (layers[:, None] + [-0.2, 0.2]).ravel()
    bars = frames(bug, layer=places, error=checks["errors"], name=["W", "b"] * len(layers))
    bars = bars.transform_calculate(parameter="datum.name + round(datum.layer)")
    bars = bars.encode(description="parameter:N")
    color = alt.when(f"datum.error > {SUSPECT}").then(alt.value(PINK)).otherwise(alt.value(GREEN))
    chart = alt.layer(
        rule(y=SUSPECT),
        bars.mark_rule(strokeWidth=16).encode(y2=alt.datum(1e-13), color=color),
        bars.mark_text(dy=-10, color=INK, fontStyle="italic").encode(text="name:N"),
        label("Suspect", 5.5, SUSPECT, PINK, align="right", dy=-11),
    ).encode(
        x_axis("layer", "Layer", (0.5, 5.5), ticks=layers),
        y_axis(
            "error", "Disagreement with backpropagation", (1e-13, 50), **decades(range(-12, 1, 3))
        ),
    )
    return chart.properties(height=240)
