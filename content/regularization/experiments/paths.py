"""A linear model with a few useful features among many, under L2, L1 and dropout."""

import numpy as np

from ddcore import lab
from ddcore.lab import nn
from ddcore.lab.lasso import lasso
from ddcore.lab.least_squares import ridge

N, K, SIGMA, RUNS = 60, 30, 1, 41
TRUE = np.zeros(K)
TRUE[[2, 8, 14, 20, 26]] = [3, -2.5, 2, -1.5, 1.5]
LAMBDAS = np.array([float(f"{lam:.2g}") for lam in np.geomspace(0.01, 10, 25)])
KEEPS, STEPS = np.array([0.2, 0.35, 0.5, 0.65, 0.8, 0.95]), 4000


def with_dropout(phi, y, rng):
    """Gradient descent with no penalty, but with inputs dropped at random. -> (keeps, K)"""
    dropout, w = nn.Dropout(KEEPS, rng), np.zeros((len(KEEPS), K, 1))
    descent = nn.SGD(nn.cosine_decay(0.02, STEPS))
    for _ in range(STEPS):
        x = dropout.forward(np.broadcast_to(phi, (len(KEEPS), N, K)), training=True)
        descent.step([w], [x.mT @ (x @ w - y[:, None]) / N])
    return w[..., 0]


def run(seed):
    rng = np.random.default_rng([seed, 4])
    phi = rng.standard_normal((RUNS, N, K))
    phi /= np.sqrt(np.square(phi).mean(axis=1, keepdims=True))  # each feature has mean square 1
    y = phi @ TRUE + rng.normal(0, SIGMA, (RUNS, N))
    l2 = ridge(phi, y[..., None], N * LAMBDAS[:, None, None, None])[..., 0]
    l1 = lasso(phi, y, LAMBDAS[:, None])  # (λ, runs, K)
    kept = np.count_nonzero(l1, axis=-1)
    i = lab.typical(kept)
    strengths = N * (1 - KEEPS) / KEEPS
    return {
        "lam": LAMBDAS,
        "true": TRUE,
        "w": np.stack([l2, l1]),
        "test": np.square(np.stack([l2, l1]) - TRUE).sum(axis=-1) + SIGMA**2,
        "example": int(i),
        "n": N,
        "keeps": KEEPS,
        "dropout": with_dropout(phi[i], y[i], rng),
        "ridge": ridge(phi[i], y[i, :, None], strengths[:, None, None])[..., 0],
    }
