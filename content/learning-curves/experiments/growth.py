"""Give polynomials more and more points from a noisy sine wave."""

import numpy as np

from ddcore import lab
from ddcore.lab.polynomials import fit, powers

SIGMA, RUNS, DEGREES = 0.3, 400, [1, 3, 9]
SIZES = [10, 12, 14, 17, 20, 25, 30, 40, 50, 70, 100, 140, 200, 300, 500, 700, 1000]
GRID = (np.arange(400) + 0.5) / 200 - 1


def truth(x):
    return np.sin(np.pi * x)


def learning_curve(degree, x, y, y_new):
    """Each result is (sizes, RUNS). Every training set contains the one before."""
    phi, phi_new, clean = powers(x, degree), powers(GRID, degree), truth(GRID)[:, None]
    models = {n: fit(phi[:, :n], y[:, :n]) for n in SIZES}
    return {
        "train": [model.error(phi[:, :n], y[:, :n])[:, 0] for n, model in models.items()],
        "validation": [model.error(phi_new, y_new)[:, 0] for model in models.values()],
        "excess": [model.error(phi_new, clean)[:, 0] for model in models.values()],
        "bias2": fit(phi_new, clean).error(phi_new, clean)[0],  # what endless data would leave
    }


def run(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, (RUNS, SIZES[-1]))
    y = rng.normal(truth(x), SIGMA)[..., None]
    y_new = rng.normal(truth(GRID), SIGMA, (RUNS, len(GRID)))[..., None]
    curves = [learning_curve(degree, x, y, y_new) for degree in DEGREES]
    results = {key: np.array([curve[key] for curve in curves]) for key in curves[0]}

    example = lab.typical(np.log(results["validation"][:, SIZES.index(20) :]))
    x, y, grid = x[example], y[example], np.linspace(-1, 1, 101)
    fits = [[fit(powers(x[:n], k), y[:n])(powers(grid, k)) for n in SIZES] for k in DEGREES]
    results |= {"x": x, "y": y[:, 0], "grid": grid, "truth": truth(grid), "fits": np.squeeze(fits)}
    return results | {"sigma": SIGMA, "degrees": np.array(DEGREES), "sizes": np.array(SIZES)}
