"""Figures and claims about ridge regression."""

import altair as alt
import numpy as np
from problem import BEST_LAMBDA, LAMBDAS, MOST, SIGMA, D
from sample_wise import EXAMPLES, formula

from ddcore.authoring import claim, figure, value
from ddcore.charts import (
    DASHED,
    QUIET,
    TEST,
    THEORY,
    data,
    frames,
    label,
    readout,
    slider,
    y_axis,
)
from ddcore.lab.linear_risk import ridge_risk

BEST = LAMBDAS.tolist().index(BEST_LAMBDA)
WEAK, MIDDLING, STRONG = 0, BEST - 4, -1


@value
def ridge(penalty):
    (peaks,) = penalty["error"].T[penalty["n"] == D]
    return {
        "runs": penalty["runs"],
        "lams": LAMBDAS[[WEAK, MIDDLING, BEST, STRONG]].tolist(),
        "peak_errors": peaks[[WEAK, MIDDLING, BEST, STRONG]].tolist(),
        "last_errors": penalty["error"][[BEST, STRONG], -1].tolist(),
    }


@figure(alt="As the penalty grows, the peak in test error sinks and then disappears.")
def flattening(penalty):
    lam = slider("lam", LAMBDAS, "Penalty, λ", format="{:.3g}")
    every = np.arange(1, MOST + 1)
    y = y_axis("error", "Test error", (0.08, 4), ticks=[0.1, 0.3, 1, 3], log=True)
    plain = alt.Chart(data(n=every, error=formula(every, SIGMA)))
    predicted = frames(lam, n=every, error=ridge_risk(every, D, LAMBDAS[:, None], SIGMA))
    dots = frames(lam, n=penalty["n"], error=penalty["error"])
    return (
        alt.layer(
            plain.mark_line(color=QUIET, opacity=0.4, strokeWidth=2),
            predicted.mark_line(color=THEORY, **DASHED),
            dots.mark_circle(color=TEST, opacity=1, size=alt.ExprRef("narrow ? 40 : 85")),
            label("No penalty", 56, 3.4, QUIET, dx=4),
            label("● λ = {lam:.3~r}", MOST, 2.2, TEST, align="right"),
            label("‑ ‑ Theory", MOST, 1.5, THEORY, align="right"),
        )
        .encode(EXAMPLES, y)
        .add_params(readout("at_threshold", lam, penalty["error"].T[penalty["n"] == D][0]))
        .properties(height=400)
    )


@claim
def peak_sinks(penalty):
    """Up to λ = dσ², each doubling of the penalty lowers the mean error at n = d."""
    (peaks,) = penalty["error"][: BEST + 1].T[penalty["n"] == D]
    return (np.diff(peaks) < 0).all(), f"From {peaks[0]:.2f} to {peaks[-1]:.2f}."


@claim
def ends_unmoved(penalty):
    """Up to n = d/2 and from n = 2d, the stronger penalty changes the mean error by under 10%."""
    far = (penalty["n"] <= D / 2) | (penalty["n"] >= 2 * D)
    change = np.abs(penalty["error"][MIDDLING] / penalty["error"][WEAK] - 1)[far].max()
    return change < 0.1, f"The largest change is {change:.1%}."


@claim
def monotone(penalty):
    """With λ = dσ², every measured mean error is at least 1% below the one before."""
    error = penalty["error"][BEST]
    least = np.min(1 - error[1:] / error[:-1])
    return least > 0.01, f"The smallest fall is {least:.1%}."


@claim
def best_everywhere(penalty):
    """At every n, λ = dσ² is within 1% of the best of all the penalties tried."""
    loss = np.max(penalty["error"][BEST] / penalty["error"].min(axis=0) - 1)
    return loss < 0.01, f"It is at most {loss:.2%} behind."


@claim
def too_strong(ridge):
    """With the most examples, the strongest penalty has over twice the error of λ = dσ²."""
    best, strongest = ridge["last_errors"]
    return strongest > 2 * best, f"{strongest:.2f} against {best:.2f}"


@claim
def ridge_matches(penalty):
    """For every penalty, simulation and theory typically differ by under 6%, and never by 25%."""
    gaps = np.abs(penalty["error"] / ridge_risk(penalty["n"], D, LAMBDAS[:, None], SIGMA) - 1)
    typical, widest = np.median(gaps, axis=1).max(), gaps.max()
    return typical < 0.06 and widest < 0.25, f"At worst, {typical:.1%} and {widest:.0%}."
