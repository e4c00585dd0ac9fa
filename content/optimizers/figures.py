import numpy as np
from claims import *  # noqa: F403
from noise_plots import average, batch_cost, decay, jitter  # noqa: F401
from race_plots import SHOWN, cover, descent, plateau, race, relapse  # noqa: F401
from tuning_plots import excess, hunt, knobs  # noqa: F401

from ddcore.authoring import value


@value
def valley(ravine):
    """The ravine, and how far along it plain descent gets at a few rates."""
    timid, bold, wild = 2, 8, -2  # places in the list of rates
    progress = 1 - ravine["paths"][:, SHOWN, 0] / ravine["paths"][:, 0, 0]
    return {
        "condition_number": ravine["kappa"],
        "speed_limit": 2 / ravine["kappa"],
        "widest_turn": ravine["angles"][-1],
        "steps_shown": SHOWN,
        "timid_rate": ravine["rates"][timid],
        "bold_rate": ravine["rates"][bold],
        "wild_rate": ravine["rates"][wild],
        "timid_progress": progress[timid],
        "bold_progress": progress[bold],
    }


@value
def rules(ravine):
    """The settings of the race."""
    return {
        **{key: ravine[key] for key in ("goal", "starts", "beta1", "beta2")},
        "steps_held": ravine["hold"],
        "momentum_boost": 1 / (1 - ravine["beta1"]),
    }


def by_racer(ravine, steps):
    return {name.lower(): int(count) for name, count in zip(ravine["names"], steps, strict=True)}


@value
def finish(ravine):
    """Each optimizer's median steps to the finish."""
    return by_racer(ravine, ravine["time"][0])


@value
def turned_finish(ravine):
    """The same after the widest turn."""
    return by_racer(ravine, ravine["time"][-1])


@value
def one_weight(noise):
    return {"rate": noise["rate"], "runs": noise["runs"]}


@value
def batching(batches):
    """The steps needed with single images, with batches of a middle size, and with all at once."""
    size, steps, middle = batches["size"], batches["steps"].astype(int), 3
    return {
        "examples": batches["n"],
        "goal": batches["goal"],
        "runs": batches["runs"],
        "single_steps": steps[0],
        "middle_size": size[middle],
        "middle_steps": steps[middle],
        "full_steps": steps[-1],
        "extra_reading": steps[-1] * size[-1] / (steps[middle] * size[middle]),
    }


@value
def steps_per_tenfold(saddle):
    """By theory, how much longer the plateau lasts from a start ten times closer to the line."""
    return np.log(10) / np.log(1 + saddle["rate"])


@value
def search(tuning):
    """The settings of the searches."""
    trials, (low, high) = tuning["found"].shape[1], tuning["ranges"][0]
    return {
        "epochs": tuning["epochs"],
        "runs": tuning["runs"],
        "trials": trials,
        "grid_side": round(trials**0.5),
        "half_the_trials": trials // 2,
        "repeats": tuning["best"].shape[1],
        "high_rate": high / 10,
        "share_of_high_rates": (high - high / 10) / (high - low),
    }


@value
def search_gap(tuning):
    """How far above the best loss each strategy's median search ends."""
    medians = np.median(excess(tuning), axis=1)
    return dict(zip(("grid", "random", "linear", "coarse_to_fine"), medians, strict=True))
