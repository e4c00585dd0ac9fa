"""A problem simple enough to solve on paper: y = β · x + noise, with independent N(0, 1) inputs.

On new inputs, weights w miss the noiseless truth by ‖w − β‖² in the mean square. The formulas
here give the average of that error over all training sets.
"""

import numpy as np
from numpy.typing import ArrayLike

from ddcore.lab.least_squares import Array


def draw(
    rng: np.random.Generator, runs: int, n: int, beta: Array, sigma: float
) -> tuple[Array, Array]:
    """Many training sets at once. beta (d,) -> x (runs, n, d), y (runs, n)"""
    x = rng.normal(size=(runs, n, len(beta)))
    return x, x @ beta + sigma * rng.normal(size=(runs, n))


def magnification(n: ArrayLike, k: ArrayLike) -> Array:
    """The average of Σ 1/s² over the singular values s of an n × K matrix of N(0, 1) numbers.

    It is the error that unit noise adds to the minimum-norm fit, and infinite if |n − K| ≤ 1.
    """
    with np.errstate(divide="ignore"):
        return np.minimum(n, k) / np.maximum(np.abs(np.asarray(n) - np.asarray(k)) - 1, 0)


def min_norm_moments(n: int, k: int, beta: Array, sigma: float) -> tuple[Array, float]:
    """The mean (d,) and total variance of the minimum-norm weights on the first K of d inputs."""
    seen, unseen = beta[:k], beta[k:]
    share = min(n / k, 1)  # of the K directions, those that the examples span
    sampling = share * (1 - share) * (seen @ seen)
    # To the model, the inputs that it cannot see are just more noise.
    noise = (sigma**2 + unseen @ unseen) * magnification(n, k)
    return np.pad(share * seen, (0, len(unseen))), float(sampling + noise)


def ridge_risk(n: Array, d: int, lam: float | Array, sigma: float) -> Array:
    """The average error of ridge regression on all d inputs, for ‖β‖ = 1 and λ > 0.

    It is exact in the limit of large n and d. n and lam broadcast against each other.
    """
    # Having few examples acts like a further penalty. κ is the penalty in all, for each example:
    # the positive root of nκ = λ + dκ / (1 + κ).
    excess = lam + d - n
    kappa = (excess + np.sqrt(excess**2 + 4 * n * lam)) / (2 * n)
    used = d / n / (1 + kappa) ** 2
    return ((kappa / (1 + kappa)) ** 2 + sigma**2 * used) / (1 - used)
