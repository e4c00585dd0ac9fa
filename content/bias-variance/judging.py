"""Figures about choosing a model, and about finding what is wrong with one."""

import altair as alt
import numpy as np
from drawing import FLOOR, degree_axis, lambda_axis, medians, plane, true_curve
from sine import DEGREES, GRID, LAMBDAS, N

from ddcore.authoring import figure
from ddcore.charts import (
    BIAS,
    INK,
    MODEL,
    NOISE,
    PAPER,
    TEST,
    TRAIN,
    VARIANCE,
    band,
    choice,
    data,
    field,
    frames,
    label,
    readout,
    slider,
    x_axis,
    y_axis,
)

METHODS = ["Hold-out", "k-fold"]
PATIENTS = {
    "Line": ("degree", 1),
    "Cubic": ("degree", 3),
    "Degree 15": ("degree", 15),
    "Lopsided": ("lopsided", 0),
}
SPEECH = {"baseline": 10.6, "training": 10.8, "validation": 14.8}
TOLERANCE = 1  # the gap, in percentage points, that the reader's diagnosis counts as high


def patients(refits):
    """The median training and validation error of each model under diagnosis. -> (2, models)"""
    return np.transpose([np.array(medians(refits, f))[:, i] for f, i in PATIENTS.values()])


@figure(alt="A schematic: in each round, a different fold of the examples is held out.")
def folds(selection):
    k = selection["folds"]
    rounds, examples = np.arange(k)[:, None], np.arange(N)
    cells = alt.Chart(data(x=examples, y=rounds + 1, held=examples * k // N == rounds))
    x = x_axis("x", "The examples, shuffled", [-1, N], hidden=True)
    y = y_axis("y", "Round", [k + 0.6, 0.4], ticks=range(1, k + 1))
    size = alt.expr("narrow ? 55 : 170")
    return (
        alt.layer(
            cells.transform_filter("!datum.held").mark_circle(color=TRAIN, opacity=1, size=size),
            cells.transform_filter("datum.held").mark_square(color=TEST, opacity=1, size=size),
        )
        .encode(x, y)
        .properties(height=140)
    )


@figure(alt="A map of validation error over degree and penalty, with the lowest cell ringed.")
def search(selection):
    maps = selection["maps"]
    count = maps.shape[1]
    controls = [
        choice("method", METHODS, "Score by"),
        slider("sample", range(1, count + 1), "Data set"),
    ]
    row, column = np.unravel_index(selection["winner"][:, :count, None], maps.shape[2:])
    ranges = {"x": (0.5, 15.5), "y": (-0.5, len(LAMBDAS) - 0.5)}
    shades = {"palette": "heat", "domain": (0.05, 1), "log": True, "smooth": False}
    legend = alt.Legend(title="Validation error", values=[0.05, 0.1, 0.3, 1], format="~g")
    winner = frames(controls, x=DEGREES[1:][column], y=row)
    return (
        alt.layer(
            field(maps, **ranges, params=controls, legend=legend, **shades).encode(
                x=degree_axis("x", low=1), y=lambda_axis(y_axis, "y")
            ),
            winner.mark_point(
                color="white", filled=False, size=260, strokeWidth=3, opacity=1
            ).encode(x="x:Q", y="y:Q"),
        )
        .add_params(
            readout("promised", controls, selection["promised"][:, :count]),
            readout("tested", controls, selection["test"][:, :count]),
        )
        .properties(height=300)
    )


def gaps(baseline, training, validation, spec, end, title):
    """Three bars and the two gaps between them. The arguments are Vega expressions."""
    rows = [
        ("Validation", validation, TEST),
        ("Training", training, TRAIN),
        ("Baseline", baseline, NOISE),
    ]
    layers = []
    for row, (name, amount, color) in enumerate(rows):
        layers.append(band(x=(0, amount), y=(row, row + 0.4), color=color, opacity=1))
        layers.append(label(f"{name} {{{amount}:{spec}}}", 0, row + 0.65, color, dx=3))
    # Each gap is the stretch by which a bar falls short of the one below it.
    for row, name, color in [(2, "Bias", BIAS), (1, "Variance", VARIANCE)]:
        low, high = rows[row][1], rows[row - 1][1]
        stretch = (low, f"max({low}, {high})")
        layers.append(band(x=stretch, y=(row, row + 0.4), color=color, opacity=0.45))
        words = f"{name} gap {{{high} - {low}:{spec}}}"
        layers.append(label(words, end, row + 0.65, color, align="right"))
    frame = alt.Chart(data(x=[0], y=[0])).mark_point(color=PAPER, opacity=0)
    frame = frame.encode(
        x_axis("x", title, [0, end], tickCount=5, grid=False),
        y_axis("y", None, [-0.2, 3], hidden=True),
    )
    return alt.layer(frame, *layers)


@figure(alt="A model's fits, above bars for its baseline, training error and validation error.")
def diagnosis(refits):
    model = choice("model", list(PATIENTS), "Model")
    fits = np.array([refits[f"{f}_fits"][i][:6, ::2] for f, i in PATIENTS.values()])
    lines = frames(model, x=GRID[::2], y=fits, set=np.arange(6)[:, None]).encode(detail="set:N")
    top = alt.layer(lines.mark_line(color=MODEL, strokeWidth=1.5, opacity=0.6), true_curve())
    train, validation = patients(refits).round(3)
    bottom = gaps(str(FLOOR), "train", "validation", ".3f", 0.46, "Median error")
    bottom = bottom.add_params(
        readout("train", model, train), readout("validation", model, validation)
    )
    return [
        top.encode(*plane("Fits to several data sets")).properties(height=200),
        bottom.properties(height=170),
    ]


@figure(alt="A schematic: three error rates that you set, their gaps, and the diagnosis.")
def clinic():
    sliders = [
        alt.param(
            name=name,
            value=start,
            bind=alt.binding_range(min=0, max=25, step=0.1, name=f"{name.title()}, %"),
        )
        for name, start in SPEECH.items()
    ]
    high = f"round(10 * ({{}} - {{}})) > {10 * TOLERANCE}".format  # in whole tenths of a point
    bias, variance = high("training", "baseline"), high("validation", "training")
    cases = {
        high("training", "validation"): "Odd: check how the data was split",
        high("baseline", "validation"): "Better than the baseline",
        f"{bias} && {variance}": "High bias and high variance",
        bias: "High bias",
        variance: "High variance",
    }
    tests = "".join(f"{test} ? '{words}' : " for test, words in cases.items())
    verdict = alt.param(name="verdict", expr=tests + "'Neither gap is large'")
    bars = gaps(*SPEECH, ".1f", 25, "Error rate, %")
    heading = label("{verdict}", 0, 3, INK, fontSize=18, dy=-16, clip=False)
    return alt.layer(bars, heading).add_params(*sliders, verdict).properties(height=190)
