"""Figures and claims about the minimum-norm fit as its training set grows."""

import altair as alt
import numpy as np
from problem import MOST, SIGMA, D

from ddcore.authoring import claim, figure, value
from ddcore.charts import (
    BIAS,
    DASHED,
    QUIET,
    TEST,
    THEORY,
    VARIANCE,
    data,
    frames,
    label,
    rule,
    slider,
    up_to,
    written,
    x_axis,
    y_axis,
)
from ddcore.lab.linear_risk import magnification

SIGMAS = np.arange(11) / 10
EXAMPLES = x_axis(
    "n", "Training examples, n", (0, MOST + 2), ticks=range(0, MOST + 1, 25), format="d"
)


def formula(n, sigma):
    noise = sigma**2 * magnification(n, D) if sigma else 0
    return np.maximum(1 - n / D, 0) + noise


@value
def linear(samples):
    n, error = samples["n"], samples["total"].mean(axis=1)
    best = error[n < D].argmin()
    return {
        "inputs": D,
        "sigma": SIGMA,
        "runs": samples["total"].shape[1],
        "best_examples": n[best],
        "best_error": error[best],
        "near_examples": n[n < D][-1],
        "near_error": error[n < D][-1],
        "break_even_examples": n[(n > D) & (error < error[best])][0],
        "most_examples": MOST,
        "turning_point": D * (1 - SIGMA),
    }


@figure(alt="Test error falls, soars as the examples come to equal the inputs, and falls again.")
def growing(samples):
    sigma = slider("sigma", SIGMAS, "Noise, σ", value=SIGMA)
    n, every = samples["n"], np.arange(1, MOST + 1)
    missed = samples["missed"].mean(axis=1)
    # The fit to the noise grows in proportion to σ, and is at right angles to the missed signal.
    noise = samples["noise"].mean(axis=1) * (SIGMAS[:, None] / SIGMA) ** 2
    y = y_axis("error", "Test error", (0, 3.6), ticks=range(4))
    dots = up_to(frames(sigma, n=n, error=missed + noise), "reach", along="n")
    fitted = frames(sigma, n=n, error=noise, side=np.sign(n - D)).encode(detail="side:N")
    predicted = frames(sigma, n=every, error=[formula(every, level) for level in SIGMAS])
    # The corner at n = d has no dot, but d examples leave no direction unseen.
    unseen = alt.Chart(data(n=np.r_[n, D], error=np.r_[missed, 0]))
    fading = {name: alt.ExprRef(name) for name in ("theory", "missed", "noise")}
    return (
        alt.layer(
            rule(x=D),
            unseen.mark_line(color=BIAS, opacity=fading["missed"]),
            fitted.mark_line(color=VARIANCE, opacity=fading["noise"]),
            predicted.mark_line(color=THEORY, opacity=fading["theory"], **DASHED),
            dots.mark_circle(color=TEST, opacity=1, size=alt.ExprRef("narrow ? 40 : 85")),
            label("n = d", D, 3.6, QUIET, align="center", dy=-11),
            label("● Simulation", MOST, 3.3, TEST, align="right"),
            label("‑ ‑ Theory", MOST, 2.85, THEORY, "theory", align="right"),
            label(
                "Missed signal",
                "sigma < 0.45 ? 2 : 54",
                "sigma < 0.45 ? 1.17 : 0.13",
                BIAS,
                "missed",
            ),
            label("Fitted noise", 69, "3 * sigma * sigma + 0.15", VARIANCE, "noise"),
        )
        .encode(EXAMPLES, y)
        .add_params(*(alt.param(name=name, value=0) for name in ["reach", *fading]))
        .properties(height=400)
    )


@claim
def dips_then_soars(linear):
    """The mean error first falls below 0.85, and is over three times its low just before n = d."""
    best, near = linear["best_error"], linear["near_error"]
    words = "{best_error:.2f} at n = {best_examples}, and {near_error:.2f} at n = {near_examples}"
    return best < 0.85 and near > 3 * best, words.format(**linear)


@claim
def not_just_outliers(samples, linear):
    """In over 90% of runs, the error just before n = d is above the error at the low point."""
    sizes = [linear["best_examples"], linear["near_examples"]]
    low, near = samples["total"][np.isin(samples["n"], sizes)]
    return np.mean(near > low) > 0.9, f"It is in {np.mean(near > low):.1%}."


@claim
def falls_again(samples):
    """Past n = d, every measured mean error is below the one before."""
    error = samples["total"].mean(axis=1)[samples["n"] > D]
    return (np.diff(error) < 0).all(), f"From {error[0]:.2f} down to {error[-1]:.2f}."


@claim
def formula_matches(samples):
    """Every mean error is within four standard errors of the formula."""
    runs = samples["total"]
    standard_error = runs.std(axis=1, ddof=1) / np.sqrt(runs.shape[1])
    worst = np.max(np.abs(runs.mean(axis=1) - formula(samples["n"], SIGMA)) / standard_error)
    return worst < 4, f"The furthest of {len(runs)} is {worst:.1f} away."


@claim
def noisy_always_hurts(samples):
    """With σ = 1, the mean error rises at every measured size from 5 examples to the threshold."""
    error = (samples["missed"] + samples["noise"] / SIGMA**2).mean(axis=1)
    error = error[(samples["n"] >= 5) & (samples["n"] < D)]
    return (np.diff(error) > 0).all(), f"From {error[0]:.2f} to {error[-1]:.1f}."


@claim
def clean_never_hurts(samples):
    """Without noise, no run's error ever rises as examples are added, and past n = d it is zero."""
    missed = samples["missed"]
    end = missed[samples["n"] > D].max()
    return np.diff(missed, axis=0).max() < 1e-12 and end < 1e-12, f"It ends at {written(end, 1)}."
