"""A parameter named `dice` receives what experiments/dice.py returned."""

import altair as alt
import numpy as np

from ddcore.authoring import claim, figure, value
from ddcore.charts import MODEL, TRAIN, frames, handles, label, live, rule, slider, x_axis, y_axis


@figure(alt="A histogram of averages, which narrows as the number of rolls grows.")
def spread(dice):
    n = slider("n", dice["counts"], "Rolls")
    edges = np.arange(0.75, 6.5, 0.5)
    shares = [np.histogram(row, edges)[0] / len(row) for row in dice["averages"]]
    bars = frames(n, low=edges[:-1], high=edges[1:], share=shares).mark_bar(color=MODEL)
    return bars.encode(
        x=alt.X("low:Q", bin="binned", title="Average roll").axis(values=[1, 2, 3, 4, 5, 6]),
        x2="high",
        y=alt.Y("share:Q", title="Share of trials").scale(domain=[0, 0.8]).axis(format="%"),
    )


@figure(alt="Five rolls of a die that can be dragged up and down, and a line at their average.")
def pull():
    rolls = handles("rolls", x=[1, 2, 3, 4, 5], y=[2, 5, 3, 2, 4], move="y")

    @live(rolls)  # This numpy runs again in the reader's browser, at each move.
    def summary(rolls):
        return {"average": rolls[:, 1].mean()}

    return (
        alt.layer(
            rule(y="average", color=MODEL),
            label("Average {average:.1f}", 0.55, "average + 0.3", MODEL),
            rolls.chart().mark_circle(color=TRAIN),
        )
        .encode(x_axis("x", "Roll", (0.5, 5.5), ticks=[1, 2, 3, 4, 5]), y_axis("y", "Face", (1, 6)))
        .add_params(*summary.params)
    )


@value
def trials(dice):
    return dice["averages"].shape[1]


@claim
def square_root_law(dice):
    """The average of 64 rolls has an eighth of the standard deviation of one, within 5%."""
    ratio = dice["averages"][0].std() / dice["averages"][-1].std()
    return abs(ratio / 8 - 1) < 0.05, f"The ratio is {ratio:.2f}."
