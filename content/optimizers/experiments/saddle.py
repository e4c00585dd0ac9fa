"""Full-batch descent past a saddle, from starts ever closer to the line that leads into it."""

import numpy as np

from ddcore.lab import nn
from ddcore.lab.landscapes import Saddle, descend, settling_time

RATE, STEPS = 0.1, 250
OFFSETS = np.array([0, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1])
BETAS = [0.5, 0.8, 0.9]  # the first is drawn


def roll(optimizer):
    """The path from each start, its losses, and the step at which it leaves the plateau."""
    saddle = Saddle()
    path = descend(optimizer, saddle.gradient, np.array([-1.5, 1.5]) + OFFSETS[:, None], STEPS)
    loss = saddle.loss(path)
    return path.swapaxes(0, 1), loss.T, settling_time(loss, 0.25)


def run():
    paths, plain, plain_time = roll(nn.SGD(RATE))
    _, momentum, momentum_time = roll(nn.Momentum(RATE, BETAS[0]))
    # A running total makes each step 1 / (1 − β) times as long. There are two ways to even that
    # out: lengthen plain descent's steps too, or let momentum use the average.
    _, faster, faster_time = roll(nn.SGD(RATE / (1 - BETAS[0])))
    averaged_time = [roll(nn.Momentum(RATE * (1 - beta), beta))[-1] for beta in BETAS]
    return {
        "rate": RATE,
        "betas": BETAS,
        "offsets": OFFSETS,
        "paths": paths,
        "plain": plain,
        "momentum": momentum,
        "faster": faster,
        "plain_time": plain_time,
        "momentum_time": momentum_time,
        "faster_time": faster_time,
        "averaged_time": np.array(averaged_time),
    }
