"""Shift none, half or all of the digits afresh in each epoch. Test on centred and shifted ones."""

import numpy as np
from handwriting import RUNS, N, error, rows, split, trainer_for

from ddcore.lab import nn
from ddcore.lab.augmentation import jitter, shift

SHARES, EPOCHS = np.array([0, 0.5, 1]), [25, 50, 100, 200, 400]


def run(seed):
    rng = np.random.default_rng([seed, 6])
    (images, labels), (test, answers) = split(rng)
    trainer, targets = trainer_for(rng, len(SHARES), nn.paired(nn.he)), nn.one_hot(labels, 10)
    tests, errors = (test, jitter(test, rng)), []
    for epoch in range(1, EPOCHS[-1] + 1):
        chosen = rng.random((RUNS, N, 1)) < SHARES[:, None, None, None]
        trainer.epoch(np.where(chosen, rows(jitter(images, rng)), rows(images)), targets)
        if epoch in EPOCHS:
            errors.append([error(trainer.net, x, answers) for x in tests])
    centred, shifted = np.moveaxis(errors, 0, 2)  # each is (shares, epochs, runs)

    threes = images[0][labels[0] == 3]
    three = threes[np.square(threes - threes.mean(axis=0)).sum(axis=(1, 2)).argmin()]
    return {
        "epochs": np.array(EPOCHS),
        "centred": centred,
        "shifted": shifted,
        "samples": shift(three, np.array([0, 0, 0, -1, 1]), np.array([0, -1, 1, 0, 1])),
    }
