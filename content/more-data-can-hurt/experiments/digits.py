"""Read handwritten digits with every pairing of a model size and a number of examples."""

import numpy as np

from ddcore import lab
from ddcore.lab.least_squares import ridge
from ddcore.lab.random_features import random_relus

RUNS, SHOWN = 5, 160  # the model that opens the article has this many features
LAMBDAS = np.array([0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100])
SIZES = np.geomspace(20, 640, 26).round().astype(int)
POOL = SIZES[-1]  # images set aside for training; all the others are for testing


def shuffled(pixels, labels, rng):
    """One run's features, and its labels, with the images in a new order."""
    order = rng.permutation(len(labels))
    pixels = pixels[order]
    return random_relus(rng, pixels - pixels[:POOL].mean(axis=0), SIZES[-1]), labels[order]


def errors(phi, labels, lambdas, sizes, held=slice(POOL, None)):
    """The share of the held-out images read wrongly. -> (lambdas, sizes of training set)"""
    targets, lam = np.eye(10)[labels], np.reshape(lambdas, (-1, 1, 1))
    w = np.stack([ridge(phi[:n], targets[:n], lam) for n in sizes], axis=1)
    return ((phi[held] @ w).argmax(axis=-1) != labels[held]).mean(axis=-1)


def run(seed):
    images, labels = lab.digits()
    pixels = images.reshape(-1, 64)
    rng = np.random.default_rng(seed)
    runs = [shuffled(pixels, labels, rng) for _ in range(RUNS)]

    def median(k, *settings):
        return np.median([errors(phi[:, :k], labels, *settings) for phi, labels in runs], axis=0)

    # Choose λ at that model's peak, by validating on the rest of the pool: no test image has a say.
    lam = LAMBDAS[median(SHOWN, LAMBDAS, [SHOWN], slice(SHOWN, POOL)).argmin()]
    plain, penalized = np.stack([median(k, [0, lam], SIZES) for k in SIZES], axis=1)
    return {
        "sizes": SIZES,
        "shown": SHOWN,
        "plain": plain,  # (K, n)
        "ridge": penalized,
        "lam": lam,
        "lambdas": LAMBDAS,
        "by_lambda": median(SHOWN, LAMBDAS, SIZES),
        "runs": RUNS,
        "validation": POOL - SHOWN,
        "held_out": len(labels) - POOL,
    }
