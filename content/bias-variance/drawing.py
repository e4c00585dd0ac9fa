"""Pieces that several of this article's figures share."""

import altair as alt
import numpy as np
from sine import DEGREES, GRID, LAMBDAS, SIGMA, X, truth

from ddcore.charts import DASHED, TRUTH, data, written, x_axis, y_axis

FLOOR = SIGMA**2
# The places on the grid that are drawn: closest together at the ends, where polynomials swing.
DRAWN = np.unique(np.round(99.5 - 99.5 * np.cos(np.linspace(0, np.pi, 64))).astype(int))
XS = GRID[DRAWN]


def plane(title=None):
    ticks = [-1, 0, 1]
    return x_axis("x", None, (-1.03, 1.03), ticks=ticks), y_axis(
        "y", title, (-1.9, 1.9), ticks=ticks
    )


def degree_axis(name="k", low=0):
    span = (low - 0.5, DEGREES[-1] + 0.5)
    return x_axis(name, "Degree, K", span, ticks=DEGREES[1::2], grid=False)


def lambda_axis(axis, name):
    """λ is placed by its position in the list, so that 0 has a place beside the powers of ten."""
    names = [written(lam) for lam in LAMBDAS]
    options = {"ticks": [0, 3, 6, 9, 13], "labelExpr": f"{names}[datum.value]", "grid": False}
    return axis(name, "Penalty, λ", (-0.5, len(LAMBDAS) - 0.5), **options)


def true_curve():
    return alt.Chart(data(x=X, y=truth(X))).mark_line(color=TRUTH, **DASHED)


def medians(refits, family):
    """The median training and validation error of each model in a family."""
    return [np.median(refits[f"{family}_{name}"], axis=1) for name in ("train", "validation")]
