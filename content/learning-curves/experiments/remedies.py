"""Try each remedy on a model with high bias and on one with high variance."""

import numpy as np
from treatments import PATIENTS, REMEDIES, treated

from ddcore.lab.polynomials import fit, powers

RUNS, HELD_OUT, SIGMA = 60, 500, 1.0
D, USEFUL = 40, 8  # of the D inputs, only the first few have any effect on the target


def draw(rng, n):
    """Each useful input adds a slope and a bend. -> x (RUNS, n, D), y (RUNS, n, 1)"""
    x = rng.uniform(-np.sqrt(3), np.sqrt(3), (RUNS, n, D))  # variance 1
    useful = x[..., :USEFUL]
    return x, rng.normal((0.5 * useful + 0.35 * useful**2).sum(axis=-1, keepdims=True), SIGMA)


def errors(train, validation, points, inputs, degree, lam):
    """The training and the validation error of each run. -> (2, RUNS)"""

    def features(x):
        return powers(x[..., : int(inputs)], degree).reshape(*x.shape[:2], -1)

    phi, y = features(train[0][:, :points]), train[1][:, :points]
    model = fit(phi, y, points * lam)  # λ is per example, so that more data does not dilute it
    both = [model.error(phi, y), model.error(features(validation[0]), validation[1])]
    return np.array(both)[..., 0]


def run(seed):
    rng = np.random.default_rng(seed)
    sets = draw(rng, 1000), draw(rng, HELD_OUT)
    table = [
        [errors(*sets, **treated(start, remedy)) for remedy in REMEDIES.values()]
        for start in PATIENTS.values()
    ]
    settings = {"sigma": SIGMA, "inputs": D, "useful_inputs": USEFUL, "runs": RUNS}
    return settings | {"errors": np.array(table)}
