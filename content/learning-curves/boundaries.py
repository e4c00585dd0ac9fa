"""Figures of networks: what they make of the plane, and how often they are wrong."""

import altair as alt
import numpy as np
from curves import medians

from ddcore.authoring import figure
from ddcore.charts import (
    BLUE,
    NOISE,
    ORANGE,
    PAPER,
    TEST,
    TRAIN,
    band,
    choice,
    curve_label,
    data,
    field,
    label,
    readout,
    rule,
    slider,
    up_to,
    x_axis,
    y_axis,
)


def plane(results, controls, title, count):
    """A network's guesses, under the first `count` training points."""
    x, y = results["x"].round(2).T
    reach = (-results["reach"], results["reach"])
    points = alt.Chart(data(x=x, y=y, blue=results["y"], i=np.arange(len(x))))
    inside = f"datum.i < {count} && max(abs(datum.x), abs(datum.y)) < {reach[1]}"
    points = points.transform_filter(inside).encode(x="x:Q", y="y:Q")
    area = alt.expr(f"(narrow ? 0.6 : 1) * ({count} > 300 ? 15 : 34)")
    dots = {"opacity": 1, "size": area, "stroke": PAPER, "strokeWidth": 0.4}
    return alt.layer(
        field(0.45 * results["pictures"], reach, reach, controls, domain=(-1, 1)).encode(
            x_axis("x", None, reach, hidden=True), y_axis("y", None, reach, hidden=True)
        ),
        points.transform_filter("datum.blue").mark_circle(color=BLUE, **dots),
        points.transform_filter("!datum.blue").mark_square(color=ORANGE, **dots),
        label(title, *reach, dx=5, dy=12),
    ).properties(width=290, height=290)


def percent(title, low, high):
    return y_axis("validation", title, (low, high), format="%", tickCount=4)


@figure(alt="A network's boundary between two spirals, and its errors in each round of the recipe.")
def walk(recipe):
    rounds = np.arange(1, len(recipe["n"]) + 1)
    now = slider("stage", rounds, "Round")
    top = plane(recipe, now, "Width {units}, {n:,} points", "n")
    top = top.add_params(readout("n", now, recipe["n"]), readout("units", now, recipe["width"]))

    train, validation = medians(recipe, "train", "validation")
    x = x_axis("k", "Round", (0.7, rounds[-1] + 0.3), ticks=rounds)
    lines = alt.Chart(data(k=rounds, train=train, validation=validation)).encode(x)
    so_far, here = up_to(lines, "stage"), lines.transform_filter("datum.k == stage")
    best, right = recipe["baseline"], {"x": rounds[-1] + 0.25, "align": "right"}
    bottom = alt.layer(
        band(y=(best, best + recipe["slack"]), color=NOISE, opacity=0.2),
        rule(y=best, color=NOISE),
        so_far.mark_line(color=TRAIN).encode(y="train:Q"),
        so_far.mark_line(color=TEST).encode(percent("Median error", 0, 0.48)),
        here.mark_circle(color=TRAIN, opacity=1, size=110).encode(y="train:Q"),
        here.mark_square(color=TEST, opacity=1, size=90).encode(y="validation:Q"),
        label("Validation {validation:.1%}", y=0.44, color=TEST, **right),
        label("Training {train:.1%}", y=0.35, color=TRAIN, **right),
        label(f"Baseline {best:.1%}", y=0.26, color=NOISE, **right),
    ).add_params(readout("train", now, train), readout("validation", now, validation))
    return [top, bottom.properties(height=160)]


@figure(alt="The boundary of a small or a large network, and their errors as the penalty grows.")
def sizes(contest):
    lam = slider("lam", contest["lambdas"], "Penalty, λ")
    units = choice("units", contest["widths"], "Width")
    top = plane(contest, [units, lam], "Width {units}, λ = {lam}", len(contest["x"]))
    places = list(range(len(contest["lambdas"])))
    names = f"{contest['lambdas'].tolist()}[datum.value]"
    x = x_axis("k", "Penalty, λ", (-0.2, places[-1] + 0.2), ticks=places, labelExpr=names)
    (errors,) = medians(contest, "validation")
    y = percent("Median validation error", contest["baseline"] - 0.025, errors[1].max() + 0.025)
    small, large = (alt.Chart(data(k=places, validation=row)).encode(x, y) for row in errors)
    bottom = alt.layer(
        rule(y=contest["baseline"], color=NOISE),
        rule(x="at", strokeWidth=1),
        small.mark_line(color=TEST, strokeDash=[1, 6], strokeCap="round"),
        large.mark_line(color=TEST),
        curve_label(large, "Large", 0, TEST, align="left", dx=8),
        label("Small", 0.03, errors[0, :2].mean(), TEST, dy=-9),
        label("Baseline", places[-1] - 0.1, contest["baseline"], NOISE, align="right", dy=11),
    ).add_params(readout("at", lam, places))
    return [top, bottom.properties(height=160)]
