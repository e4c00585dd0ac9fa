"""Train the digit reader with Adam under many settings, then search among them."""

import numpy as np
from reader import HIDDEN, N, networks, split

from ddcore.lab import nn, search

EPOCHS, SEEDS, SIDE, REPEATS = 8, 5, 4, 2000
MANY_EPOCHS, RATE_CUT = 80, 10  # for the long runs
USUAL = {"rate": 0.02, "size": 64, "hidden": HIDDEN, "beta1": 0.9, "beta2": 0.999, "eps": 1e-8}
SWEEPS = {
    "rate": [1e-5, 1e-3, 0.005, 0.02, 0.1, 1],
    "size": [16, 32, 64, 128, 256, 512],
    "hidden": [4, 8, 16, 32, 64, 128],
    "beta1": [0, 0.5, 0.8, 0.9, 0.95, 0.99],
    "beta2": [0.9, 0.97, 0.99, 0.997, 0.999, 0.9999],
    "eps": np.geomspace(1e-10, 1e-5, 6),
}
RATES, FORGETTING = (1e-5, 1.0), (1e-4, 0.1)  # the ranges to search: η, and 1 − β₂


def validation_loss(seed, rate, size, hidden, beta1, beta2, eps, epochs=EPOCHS):
    """The median over seeds. Adam's own settings may be arrays, to try many at once."""
    rng = np.random.default_rng(seed)
    x, y, x_held, y_held = split(rng)
    settings = np.broadcast_arrays(*np.atleast_1d(rate, beta1, beta2, eps))
    net = networks(rng, (len(settings[0]), SEEDS), hidden)
    trainer = nn.Trainer(net, nn.softmax_cross_entropy, nn.Adam(*settings), rng, size)
    for order in np.random.default_rng([seed, 1]).random((epochs, SEEDS, len(x))).argsort():
        trainer.epoch(x, y, order)
    return np.median(trainer.loss(net(x_held), y_held), axis=1)


def one_at_a_time(seed, knob):
    """The loss at each value of one knob, with the others as usual."""
    if knob in ("size", "hidden"):  # these change the arrays' shapes, so cannot share a run
        trials = [USUAL | {knob: value} for value in SWEEPS[knob]]
    else:
        trials = [USUAL | {knob: SWEEPS[knob]}]
    return np.concatenate([validation_loss(seed, **trial) for trial in trials])


def long_runs(seed):
    """The loss at each β₂, and then at the shortest memory with a lower rate."""
    beta2 = SWEEPS["beta2"] + SWEEPS["beta2"][:1]
    rate = [USUAL["rate"]] * len(SWEEPS["beta2"]) + [USUAL["rate"] / RATE_CUT]
    return validation_loss(seed, **USUAL | {"beta2": beta2, "rate": rate}, epochs=MANY_EPOCHS)


def loss_map(seed):
    """Losses over η (columns) and 1 − β₂ (rows), filled in between the trained settings."""
    columns, rows, fine = np.linspace(0, 1, 21), np.linspace(0, 1, 4), np.linspace(0, 1, 400)
    rate, beta2s = search.log_scale(columns, *RATES), 1 - search.log_scale(rows, *FORGETTING)
    logs = np.log([validation_loss(seed, **USUAL | {"rate": rate, "beta2": b}) for b in beta2s])
    wide = np.array([np.interp(fine, columns, row) for row in logs])
    return np.exp([np.interp(fine, rows, column) for column in wide.T]).T


def searches(losses, rng):
    """Each strategy's trials (strategies, repeats, trials, 2), and the loss at each trial."""

    def loss(trials):
        column, row = np.moveaxis(np.round(trials * (len(losses) - 1)).astype(int), -1, 0)
        return losses[row, column]

    random = search.random_search(rng, REPEATS, SIDE**2)
    linear = random.copy()  # η drawn evenly from its range, then placed on the logarithmic map
    rates = np.interp(random[..., 0], [0, 1], RATES)
    linear[..., 0] = np.log(rates / RATES[0]) / np.log(RATES[1] / RATES[0])
    fine = search.coarse_to_fine(rng, random[:, : SIDE**2 // 2], loss, width=0.25)
    trials = np.array([search.grid_search(rng, REPEATS, SIDE), random, linear, fine])
    return trials, loss(trials)


def run(seed):
    losses = loss_map(seed)
    trials, found = searches(losses, np.random.default_rng(seed))
    best = found.min(axis=-1)
    typical = np.arange(len(best)), best.argsort()[:, REPEATS // 2]  # each one's median search
    *by_beta2, at_lower_rate = long_runs(seed)
    return {
        "epochs": EPOCHS,
        "steps": EPOCHS * N // USUAL["size"],
        "long_run_steps": MANY_EPOCHS * N // USUAL["size"],
        "runs": SEEDS,
        "tried": np.array(list(SWEEPS.values())),
        "one_at_a_time": np.array([one_at_a_time(seed, knob) for knob in SWEEPS]),
        "beta2_in_long_run": np.array(by_beta2),
        "short_memory_at_lower_rate": at_lower_rate,
        "rate_cut": RATE_CUT,
        "ranges": np.array([RATES, FORGETTING]),
        "map": losses,
        "best": best,
        "trials": trials[typical],
        "found": found[typical],
    }
