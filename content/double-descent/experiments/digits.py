"""Classify handwritten digits with more and more random features."""

import numpy as np

from ddcore import lab
from ddcore.lab.least_squares import ridge
from ddcore.lab.random_features import random_relus

N, RUNS = 300, 10
SIZES = [5, 7, 10, 14, 20, 28, 40, 55, 75, 100, 130, 160, 190, 220, 250, 270, 285, 295, 300]
SIZES += [305, 315, 335, 360, 400, 470, 570, 750, 1000, 1500, 2400, 4000]


def one_run(pixels, labels, rng):
    """The share of training and of test images that each size of model gets wrong."""
    order = rng.permutation(len(labels))
    pixels, labels = pixels[order], labels[order]
    phi = random_relus(rng, pixels - pixels[:N].mean(axis=0), max(SIZES))
    targets = np.eye(10)[labels[:N]]
    errors = []
    for k in SIZES:
        w = ridge(phi[:N, :k], targets, lam=0)  # no penalty: the minimum-norm fit
        wrong = (phi[:, :k] @ w).argmax(axis=1) != labels
        errors.append([wrong[:N].mean(), wrong[N:].mean()])
    return errors


def run(seed):
    images, labels = lab.digits()
    pixels = images.reshape(-1, 64)
    rng = np.random.default_rng(seed)
    train, test = np.transpose([one_run(pixels, labels, rng) for _ in range(RUNS)], (2, 0, 1))
    return {"k": np.array(SIZES), "train": train, "test": test, "n": N, "held_out": len(labels) - N}
