"""Figures and claims about one model's error as it trains."""

import altair as alt
import numpy as np

from ddcore.authoring import claim, figure, value
from ddcore.charts import (
    GOLD,
    PURPLE,
    TEST,
    THEORY,
    TRAIN,
    frames,
    label,
    rule,
    slider,
    up_to,
    x_axis,
    y_axis,
)
from ddcore.lab.linear_risk import magnification

SCALE = 0.03


def curve(training, name, scale=SCALE):
    return training[name][training["scales"] == scale][0]


@value
def two_speeds(training):
    test = curve(training, "test")
    dip = np.argmax(np.diff(test) > 0)
    n, louds, quiets, noise = (training[name] for name in ("n", "louds", "quiets", "sigma"))
    return {
        "runs": training["runs"],
        "examples": n,
        "loud_inputs": louds,
        "quiet_inputs": quiets,
        "sigma": noise,
        "quiet_scale": SCALE,
        "slowdown": round(SCALE**-2, -2),
        "first_error": test[0],
        "dip_error": test[dip],
        "dip_at": np.log10(training["t"][dip]),
        "peak_error": test[dip:].max(),
        "peak_at": np.log10(training["t"][dip + test[dip:].argmax()]),
        "last_error": test[-1],
        # Least squares on the loud inputs alone, which miss a signal of 1; then on all inputs.
        "loud_only_error": 1 + (1 + noise**2) * magnification(n, louds),
        "all_inputs_error": noise**2 * magnification(n, louds + quiets),
    }


@figure(alt="During training, test error dips, rises and falls again, while training error falls.")
def epochs(training, two_speeds):
    scale = slider("quiet_scale", training["scales"], "Quiet scale", value=SCALE)
    lines = frames(
        scale,
        t=training["t"],
        **{name: training[name] for name in ("train", "test", "loud", "quiet")},
    )
    ticks = [0.001, 0.1, 10, 1000]
    time = x_axis("t", "Training time, steps × η", (1e-4, 1e4), ticks=ticks, log=True)
    lines = up_to(lines.encode(time), "pow(10, now)")
    loud_only, all_inputs = two_speeds["loud_only_error"], two_speeds["all_inputs_error"]
    top = alt.layer(
        lines.mark_line(color=TRAIN).encode(y="train:Q"),
        lines.mark_line(color=TEST).encode(y_axis("test", "Median error", (0, 2.5))),
        *(rule(y=level, color=THEORY, opacity="theory") for level in (loud_only, all_inputs)),
        label("Test", 1.2e-4, 2.28, TEST),
        label("Training", 1.2e-4, 0.3, TRAIN),
        label("Loud inputs only", 1e4, loud_only, THEORY, "theory", align="right", dy=-10),
        label("All inputs", 1e4, all_inputs, THEORY, "theory", align="right", dy=-11),
    ).add_params(alt.param(name="now", value=4), alt.param(name="theory", value=0))
    parts = y_axis("loud", "Test error, by group of weights", (0, 1.4), ticks=[0, 0.5, 1])
    bottom = alt.layer(
        lines.mark_line(color=GOLD, strokeDash=[1, 5]).encode(y="quiet:Q"),
        lines.mark_line(color=PURPLE).encode(parts),
        label("Quiet", 1e-3, 1.2, GOLD),
        label("Loud", 1.2e-4, 0.3, PURPLE),
    )
    return [top.properties(height=250), bottom.properties(height=160)]


@claim
def dips_and_rises(two_speeds):
    """The median test error falls by over 15%, and then climbs by over 20%."""
    first, dip, peak = (two_speeds[name] for name in ("first_error", "dip_error", "peak_error"))
    return dip < 0.85 * first and peak > 1.2 * dip, f"{first:.2f}, then {dip:.2f}, then {peak:.2f}"


@claim
def quiet_waits(training, two_speeds):
    """At the peak, the quiet weights still have over 80% of the error that they started with."""
    left = np.interp(two_speeds["peak_at"], np.log10(training["t"]), curve(training, "quiet"))
    return left > 0.8, f"They have {left:.0%}."


@claim
def ends_lower(two_speeds):
    """The final median test error is under a tenth of that at the first dip."""
    last, dip = two_speeds["last_error"], two_speeds["dip_error"]
    return last < dip / 10, f"{last:.3f} against {dip:.2f}"


@claim
def levels_match(two_speeds):
    """The peak and the final median error are each within 20% of the formula's mean error."""
    peak, loud_only = two_speeds["peak_error"], two_speeds["loud_only_error"]
    last, all_inputs = two_speeds["last_error"], two_speeds["all_inputs_error"]
    gap = max(abs(peak / loud_only - 1), abs(last / all_inputs - 1))
    return gap < 0.2, f"{peak:.2f} against {loud_only:.2f}, and {last:.3f} against {all_inputs:.3f}"


@claim
def same_scale(training):
    """With all inputs on one scale, the median test error is never 0.01 above an earlier value."""
    test = curve(training, "test", scale=1)
    rise = np.max(test - np.minimum.accumulate(test))
    return rise < 0.01, f"The largest rise is {rise:.4f}."
