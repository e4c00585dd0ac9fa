"""The small digit reader that the batch and tuning experiments train."""

import numpy as np

from ddcore import lab
from ddcore.lab import nn

N, HIDDEN = 512, 16


def split(rng):
    """Centred training images and targets, then the validation ones."""
    images, labels = lab.digits()
    order = rng.permutation(len(labels))
    x, y = images[order].reshape(-1, 64), nn.one_hot(labels[order], 10)
    x -= x[:N].mean(axis=0)
    return x[:N], y[:N], x[N : 2 * N], y[N : 2 * N]


def networks(rng, copies, hidden=HIDDEN):
    """Networks of shape (settings, seeds). Every setting starts from the same draws."""
    return nn.mlp([64, hidden, 10], rng, init=nn.paired(nn.he), copies=copies, dtype=np.float32)
