import numpy as np
from claims import *  # noqa: F403
from noise_plots import average, batch_cost, decay, jitter  # noqa: F401
from race_plots import SHOWN, cover, descent, plateau, race, relapse  # noqa: F401
from tuning_plots import KNOBS, excess, hunt, knobs  # noqa: F401

from ddcore.authoring import value


@value
def valley(ravine):
    """The ravine, and how far along it plain descent gets at a few rates."""
    timid, bold, wild = 2, 8, -2  # places in the list of rates
    progress = 1 - ravine["plain_paths"][:, SHOWN, 0] / ravine["plain_paths"][:, 0, 0]
    return {
        "condition_number": ravine["kappa"],
        "speed_limit": 2 / ravine["kappa"],
        "widest_turn": ravine["angles"][-1],
        "steps_shown": SHOWN,
        "timid_rate": ravine["plain_rates"][timid],
        "bold_rate": ravine["plain_rates"][bold],
        "wild_rate": ravine["plain_rates"][wild],
        "timid_progress": progress[timid],
        "bold_progress": progress[bold],
    }


@value
def rules(ravine):
    """The settings of the race."""
    return {"goal": ravine["goal"], "starts": ravine["starts"], "steps_held": ravine["hold"]}


def in_words(numbers):
    *others, last = map(str, numbers)
    return f"{', '.join(others)} and {last}"


@value
def memories(ravine):
    """The memories that were tried, those that did best, and those in common use."""
    names = "momentum", "rmsprop", "adam_beta1", "adam_beta2"
    return {
        "beta1_tried": in_words(ravine["beta1s"]),
        "beta2_tried": in_words(ravine["beta2s"]),
        "best": dict(zip(names, ravine["best_memories"], strict=True)),
        "usual": dict(zip(names, ravine["usual_memories"], strict=True)),
    }


@value
def momentum_boost(memories):
    return 1 / (1 - memories["best"]["momentum"])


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
def usual_finish(ravine):
    """The same on the unturned valley, with the usual memories in place of the best."""
    return by_racer(ravine, ravine["usual_time"])


@value
def one_weight(noise):
    return {"rate": noise["rate"], "runs": noise["runs"]}


@value
def batching(batches):
    """The steps needed with single images, with batches of a middle size, and with all at once."""
    size, steps, middle = batches["size"], batches["steps"].astype(int), 3
    return {
        "examples": batches["examples"],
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
def saddle_memory(saddle):
    return saddle["betas"][0]


@value
def beta2_test(tuning):
    """How long Adam trains, how long β₂ remembers, and how much it changes the longer run."""
    remembered, losses = 1 / (1 - tuning["tried"][KNOBS.index("β₂")]), tuning["beta2_in_long_run"]
    return {
        "short_steps": tuning["steps"],
        "long_steps": tuning["long_run_steps"],
        "values": len(remembered),
        "outlasting": np.sum(remembered > tuning["steps"]),
        "short_memory_cost": losses[0] / losses[-1],
        "rate_cut": tuning["rate_cut"],
    }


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
