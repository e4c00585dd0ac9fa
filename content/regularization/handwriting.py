"""Handwritten digits, and a network that reads them."""

import numpy as np

from ddcore import lab
from ddcore.lab import nn

N, UNITS, RUNS = 300, 64, 5


def split(rng):
    """For each run, its own N training images (RUNS, N, 8, 8) and labels, then the rest."""
    images, labels = lab.digits()
    orders = np.stack([rng.permutation(len(labels)) for _ in range(RUNS)])
    images, labels = images[orders].astype(np.float32), labels[orders]
    return (images[:, :N], labels[:, :N]), (images[:, N:], labels[:, N:])


def rows(images):
    return images.reshape(*images.shape[:-2], 64)


def trainer_for(rng, settings, init=nn.he, keep=None):
    """A trainer of one new network for each setting and run."""
    copies = settings, RUNS
    net = nn.mlp([64, UNITS, 10], rng, init=init, keep=keep, copies=copies, dtype=np.float32)
    return nn.Trainer(net, nn.softmax_cross_entropy, nn.Adam(0.01), rng, batch_size=100)


def error(net, images, labels, training=False):
    return np.mean(net(rows(images), training).argmax(axis=-1) != labels, axis=-1)
