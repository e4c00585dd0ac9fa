"""Learn digits from partly wrong labels, with more and more dropout."""

import numpy as np
from handwriting import RUNS, N, error, rows, split, trainer_for

from ddcore.lab import nn

KEEPS, WRONG, EPOCHS = np.array([0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1]), 0.2, 100
SHOWN_KEEPS = np.array([0.9, 0.7, 0.5])
PASSES = np.array([1, 2, 3, 5, 10, 30, 100, 300, 1000, 10_000])


def averages(values, rng):
    """The running mean of many dropped-out copies of some values. -> (keeps, passes, values)"""
    copies = np.broadcast_to(values, (len(SHOWN_KEEPS), PASSES[-1], len(values)))
    dropped = nn.Dropout(SHOWN_KEEPS, rng).forward(copies, training=True)
    return dropped.cumsum(axis=1)[:, PASSES - 1] / PASSES[:, None]


def run(seed):
    rng = np.random.default_rng([seed, 5])
    (images, labels), test = split(rng)
    spoilt = round(WRONG * N)
    labels[:, :spoilt] = (labels[:, :spoilt] + rng.integers(1, 10, (RUNS, spoilt))) % 10
    trainer, targets = trainer_for(rng, len(KEEPS), keep=KEEPS), nn.one_hot(labels, 10)
    for _ in range(EPOCHS):
        trainer.epoch(rows(images), targets)
    net = trainer.net
    hidden = net.forward(rows(images))[1][-1, 0, -1]  # one network's ReLUs, for one image
    active = hidden[hidden > 0][:12]
    return {
        "keeps": KEEPS,
        "wrong": WRONG,
        "train": error(net, images, labels),
        "test": error(net, *test),
        "left_on": error(net, *test, training=True),
        "active": active,
        "averages": averages(active, rng),
        "shown_keeps": SHOWN_KEEPS,
        "passes": PASSES,
    }
