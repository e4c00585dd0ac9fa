"""Figures about the solvable problem."""

import altair as alt
import numpy as np
from problem import SIGMA, TRUTHS, D, N

from ddcore.authoring import figure, value
from ddcore.charts import (
    BIAS,
    DASHED,
    MODEL,
    QUIET,
    TEST,
    THEORY,
    TRAIN,
    VARIANCE,
    choice,
    curve_label,
    data,
    frames,
    label,
    median_band,
    readout,
    rule,
    slider,
    unbound,
    up_to,
    x_axis,
    y_axis,
)
from ddcore.lab.linear_risk import min_norm_moments

KS, FEW = np.arange(1, D + 1), 10
FEATURES = x_axis("k", "Number of features, K", (0, D + 2), ticks=range(0, D + 1, 20), format="d")


def theory(beta):
    """The formulas' squared bias, variance and mean squared norm, for every K."""
    moments = [min_norm_moments(N, k, beta, SIGMA) for k in KS]
    mean, variance = map(np.array, zip(*moments, strict=True))
    return np.square(mean - beta).sum(axis=1), variance, np.square(mean).sum(axis=1) + variance


BIAS2, SCATTER, NORM2 = np.stack([theory(beta) for beta in TRUTHS.values()], axis=1)


@value
def problem(parts):
    return {"examples": N, "inputs": D, "noise": SIGMA, "training_sets": parts["runs"]}


@value
def starts(descent):
    """The median test error that gradient descent ends with, from each kind of start."""
    zero, random = np.median(descent["test"], axis=1)
    return {"runs": descent["test"].shape[1], "error_from_zero": zero, "error_from_random": random}


def landmarks(runs):
    """The median with few features, with as many as there are examples, and with all of them."""
    medians = np.median(runs, axis=0)
    return {"few": medians[FEW - 1], "square": medians[N - 1], "many": medians[-1]}


@value
def singular_values(spectrum):
    return {
        "few_features": FEW,
        "runs": len(spectrum["smallest"]),
        "smallest": landmarks(spectrum["smallest"]),
        "weakest_share": np.median(spectrum["weakest_share"]),
    }


@value
def weight_norm(spectrum):
    return landmarks(spectrum["norm"])


def either_side(parts, signal):
    """The test error of the best model below the threshold, and of the largest above it."""
    error = (parts["bias2"] + parts["variance"])[list(TRUTHS).index(signal)]
    return {"best_small_error": error[parts["k"] < N].min(), "largest_error": error[-1]}


@value
def even_signal(parts):
    return either_side(parts, "Even")


@value
def front_loaded(parts):
    return either_side(parts, "Front-loaded")


@figure(alt="From zero, the distance to the smallest fit vanishes. From a random start it stalls.")
def two_starts(descent):
    zero, random = np.median(descent["distance"], axis=-1).T
    lines = alt.Chart(data(step=np.arange(len(zero)), zero=zero, random=random))
    lines = lines.encode(x_axis("step", "Steps of gradient descent", (0, len(zero) - 1)))
    ticks = [0.0001, 0.01, 1]
    distance = y_axis("zero", "Distance from the smallest fit", (1e-6, 8), ticks=ticks, log=True)
    from_zero = lines.mark_line(color=MODEL).encode(distance)
    return alt.layer(
        from_zero,
        lines.mark_line(color=MODEL, strokeWidth=6, opacity=0.45).encode(y="random:Q"),
        rule(y=np.sqrt(1 - N / D), color=THEORY),
        label("From a random start", 98, 2.6, MODEL, align="right"),
        label("Theory", 98, 0.25, THEORY, align="right"),
        curve_label(from_zero, "From zero", 50, align="left", dx=8),
    ).properties(height=260)


@figure(alt="The smallest singular value sinks to nearly zero at the threshold, as the norm peaks.")
def squeeze(spectrum):
    k = slider("K", KS, "Features", value=FEW)
    norm, smallest = (np.median(spectrum[name], axis=0) for name in ("norm", "smallest"))
    curves = alt.Chart(
        data(
            k=KS,
            smallest=smallest,
            largest=spectrum["singular"][:, 0],
            edge=np.abs(np.sqrt(KS) - np.sqrt(N)),
            norm=norm,
            predicted=np.sqrt(NORM2[0]),
        )
    ).encode(FEATURES)
    so_far = up_to(curves, "max(K, seen)")
    dashes = curves.mark_line(color=THEORY, opacity=alt.ExprRef("formulas"), **DASHED)
    rungs = frames(k, k=KS[:, None], s=spectrum["singular"]).encode(FEATURES, y="s:Q")
    top = alt.layer(
        rule(x=N),
        so_far.mark_area(color=TRAIN, opacity=0.13).encode(y="smallest:Q", y2="largest:Q"),
        so_far.mark_line(color=TRAIN).encode(
            y_axis("smallest", "Singular values of Φ", (0, 18), ticks=[0, 5, 10, 15])
        ),
        dashes.encode(y="edge:Q"),
        rungs.mark_tick(color=TRAIN, orient="horizontal", size=12, thickness=1.2, opacity=1),
        label("Smallest: {s_min:.2f}", 2, 16.5, TRAIN),
        label("Theory", D, 1.9, THEORY, "formulas", align="right"),
    ).add_params(readout("s_min", k, smallest))
    size = y_axis("norm", "Size of the weights, ‖w‖", (0.1, 20), ticks=[0.1, 1, 10], log=True)
    bottom = alt.layer(
        rule(x=N),
        up_to(median_band(KS, spectrum["norm"], MODEL), "max(K, seen)").encode(FEATURES, size),
        dashes.encode(y="predicted:Q"),
        curves.transform_filter("datum.k == K")
        .mark_circle(color=MODEL, opacity=1, size=120)
        .encode(y="norm:Q"),
        label("Threshold", N, 0.17, QUIET, dx=7),
        label("Theory", D, 1.15, THEORY, "formulas", align="right"),
    ).add_params(readout("norm", k, norm))
    shown = unbound(seen=0, formulas=0)
    return [top.add_params(*shown).properties(height=230), bottom.properties(height=190)]


@figure(alt="Bias passes smoothly through the threshold. Variance spikes. Theory matches both.")
def split(parts):
    truth = choice("signal", list(TRUTHS), "Signal")
    formulas = frames(truth, k=KS, bias2=BIAS2, variance=SCATTER, total=BIAS2 + SCATTER)
    measured = {name: parts[name] for name in ("bias2", "variance")}
    dots = frames(truth, k=parts["k"], total=sum(measured.values()), **measured)
    layers = [rule(x=N)]
    for name, color, shape in [
        ("bias2", BIAS, "square"),
        ("variance", VARIANCE, "triangle-up"),
        ("total", TEST, "circle"),
    ]:
        y = y_axis(name, "Squared error", (0.006, 30), ticks=[0.01, 0.1, 1, 10], log=True)
        size = alt.ExprRef("narrow ? 30 : 70")
        points = dots.mark_point(color=color, shape=shape, filled=True, opacity=1, size=size)
        dashes = formulas.mark_line(color=THEORY, strokeDash=[4, 3], strokeWidth=1)
        layers += [dashes.encode(FEATURES, y), points.encode(FEATURES, y)]
    even = "signal == 'Even'"
    return alt.layer(
        *layers,
        label("Total", D, 1.15, TEST, align="right"),
        label("Bias²", f"{even} ? 43 : 57", f"{even} ? 0.37 : 0.055", BIAS),
        label("Variance", D, 0.15, VARIANCE, align="right"),
    ).properties(height=360)
