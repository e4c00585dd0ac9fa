"""Fit the noisy cubic with 1 to 256 soft steps, many times over."""

import numpy as np
from cubic import GRID, RUNS, N, X, draw, truth

from ddcore import lab
from ddcore.lab.least_squares import min_norm_sweep
from ddcore.lab.random_features import soft_steps

K = 256


def one_run(seed, run):
    noisy, y, knots = draw(seed, run)
    phi = soft_steps(X, knots[:K])
    # The fit is linear in the targets. So its mean over the noise is the fit to the clean cubic,
    # and its variance is the sum of its squared responses to a unit error at each noisy point.
    w = min_norm_sweep(phi, np.column_stack([y, truth(X), np.eye(N)[:, noisy]])).transpose(2, 0, 1)
    fit, mean_fit, *responses = w @ soft_steps(GRID, knots[:K]).T
    return {
        "train": np.abs(w[0] @ phi.T - y).mean(axis=1),
        "test": np.abs(fit - truth(GRID)).mean(axis=1),
        "squared": np.square(fit - truth(GRID)).mean(axis=1),
        "bias2": np.square(mean_fit - truth(GRID)).mean(axis=1),
        "variance": np.square(responses).sum(axis=0).mean(axis=1),
        "norm": np.linalg.norm(w[0], axis=1),
        "cubic": np.abs(np.polyval(np.polyfit(X, y, 3), GRID) - truth(GRID)).mean(),
    }


def run(seed):
    runs = [one_run(seed, run) for run in range(RUNS)]
    medians = {name: np.median([one[name] for one in runs], axis=0) for name in runs[0]}
    tests = np.array([one["test"] for one in runs])
    # The example is the most typical run: the one whose errors are nearest the median, from
    # the smallest model through the threshold to the largest.
    curves = np.log(tests[:, [1, N // 2, 2 * N // 3, N - 1, N + 3, 2 * N, K - 1]])
    example = lab.typical(curves, axis=0)
    _, y, knots = draw(seed, example)
    weights = min_norm_sweep(soft_steps(X, knots), y[:, None])[..., 0]
    shown = {"example": tests[example], "y": y, "knots": knots, "weights": weights}
    return medians | shown | {"tests": tests}
