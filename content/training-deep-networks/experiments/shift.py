"""Train on inputs from one place, and test on inputs that drift away from it."""

import numpy as np

from ddcore import lab
from ddcore.lab import nn

N, NOISE, RUNS = 100, 0.1, 15
SHIFTS = np.arange(0, 4.1, 0.25)
GRID = np.linspace(-2.5, 6.5, 91)


def sample(rng, n):
    """Inputs around zero, and the noise on their targets. Each (RUNS, n, 1)."""
    return rng.normal(0, 0.7, (RUNS, n, 1)), rng.normal(0, NOISE, (RUNS, n, 1))


def run(seed):
    rng = np.random.default_rng(seed)
    x, noise = sample(rng, N)
    y = np.sin(x) + noise
    net = nn.mlp([1, 16, 16, 1], rng, init=nn.he, copies=RUNS)
    trainer = nn.Trainer(net, nn.squared_error, nn.Adam(nn.cosine_decay(0.02, 300)), rng)
    for _ in range(300):
        trainer.step(x, y)
    around, noise = sample(rng, 200)
    x_test = around + SHIFTS[:, None, None, None]
    y_test = np.sin(x_test) + noise  # the rule is the same wherever the inputs are
    errors = np.sqrt(np.mean((np.array([*map(net, x_test)]) - y_test) ** 2, axis=(-2, -1)))
    typical = lab.typical(errors[-1])
    return {
        "shifts": SHIFTS,
        "errors": np.median(errors, axis=1),
        "runs": RUNS,
        "grid": GRID,
        "fit": net(GRID[:, None])[typical, :, 0],
        "train": np.array([x, y])[:, typical, :40, 0],
        "test": np.array([x_test, y_test])[:, :, typical, :40, 0],
    }
