"""The one-dimensional problem, and the network that we fit to it."""

import numpy as np

from ddcore.lab import nn

N, SIGMA, UNITS, RUNS = 30, 0.3, 20, 7
X = np.linspace(-2, 2, N)[:, None]
GRID = np.linspace(-2, 2, 4 * (N - 1) + 1)[:, None]


def truth(x):
    return 0.5 * x + 0.7 * np.sin(3 * x)


def draw(rng, x=X):
    """Noisy targets for each run. -> (RUNS, len(x), 1)"""
    return truth(x) + rng.normal(0, SIGMA, (RUNS, *x.shape))


def networks(rng, settings, activation=nn.Tanh):
    """A network for each setting and run. Within a run, all start from the same weights."""
    sizes, copies = [1, UNITS, UNITS, 1], (settings, RUNS)
    return nn.mlp(
        sizes, rng, hidden=activation, init=nn.paired(nn.lecun), copies=copies, dtype=np.float32
    )


def errors(net, y):
    """Mean squared error on the training points, and that expected on new noisy points."""
    train = np.square(net(X) - y).mean(axis=(-2, -1))
    return train, np.square(net(GRID) - truth(GRID)).mean(axis=(-2, -1)) + SIGMA**2


def norm(weights):
    """The root of the sum of every squared entry of some weight matrices, for each network."""
    return np.sqrt(sum(np.square(W).sum(axis=(-2, -1)) for W in weights))
