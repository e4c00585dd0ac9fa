"""The linear example of Nagarajan and Kolter (2019): a faint signal beside D inputs of noise.

A point is a row x = (2yu, z), with label y = ±1, u = 1/√m and z ~ N(0, 32/D · I).
"""

import math

import numpy as np

from ddcore.lab.nn import Array

NOISE = 32  # the expected squared length of z


def points(y: Array, gaussian: Array, m: int) -> Array:
    """Labels (n,) and standard normal draws (n, D) as points (n, 1 + D), for training size m."""
    signal = (2 * y / m**0.5).astype(gaussian.dtype)
    return np.column_stack([signal, gaussian * (NOISE / gaussian.shape[1]) ** 0.5])


def learn(x: Array, y: Array) -> Array:
    """w = Σ yᵢxᵢ: one gradient step of size 1, from zero, to raise the sum of the margins."""
    return y @ x


def negate_noise(x: Array) -> Array:
    return np.column_stack([x[:, 0], -x[:, 1:]])


def predicted_errors(m: int, noise_inputs: int) -> tuple[float, float]:
    """The error on fresh points, and on the training set with its noise negated, for large D.

    The signal adds 4 to every margin. A negated point meets its own noise in w, which takes 32
    away. The noise of the other points adds a nearly Gaussian term of deviation 32 √(m/D).
    """
    cross_talk = NOISE * (m / noise_inputs) ** 0.5

    def chance_below(level: float) -> float:
        return math.erfc(-level / (cross_talk * math.sqrt(2))) / 2

    return chance_below(-4), chance_below(NOISE - 4)
