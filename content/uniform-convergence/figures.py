"""The numbers that the prose quotes. The charts are in plots.py and the checks in claims.py."""

import numpy as np
from claims import *  # noqa: F403
from networks import MAIN, MARGIN, MOMENTUM, RATE, RUNS, SHARE, SMALL, TESTS
from plots import *  # noqa: F403
from summaries import DELTA, crossings, median_radii, sweep

from ddcore.authoring import value
from ddcore.lab.bounds import finite_class_gap
from ddcore.lab.noisy_linear import predicted_errors


@value
def pile(cloud):
    """The cloud of fixed classifiers."""
    m, models = cloud["m"], len(cloud["test"])
    gaps = finite_class_gap(models, m, DELTA)
    return {
        "classifiers": models,
        "runs": len(cloud["worst"]),
        "confidence": 1 - DELTA,
        "delta": DELTA,
        "first_test_error": cloud["test"][0],
        "first_training_error": cloud["train"][1, 0],
        "points": m[1],
        "more_points": m[5],
        "factor": m[5] // m[1],
        "band_for_one": 100 * finite_class_gap(1, m[1], DELTA),
        "band_for_all": 100 * gaps[1],
        "band_with_more_points": 100 * gaps[5],
    }


def described(d, outer, width, batch):
    return {"dimensions": d, "outer_radius": outer, "width": width, "batch": batch}


@value
def spheres(smaller_sets, largest_set):
    """The main problem: its settings, and its medians."""
    medians = sweep(smaller_sets, largest_set)
    bump, dent = median_radii(largest_set)[0]
    at_training, at_test = crossings(largest_set)
    return described(**MAIN) | {
        "rate": RATE,
        "momentum": MOMENTUM,
        "margin": MARGIN,
        "share_past_margin": SHARE,
        "runs": RUNS,
        "test_points": TESTS,
        "parameters": largest_set["parameters"][0],
        "fewest_points": medians["m"][0],
        "first_test_error": medians["test"][0],
        "points": medians["m"][-1],
        "test_error": medians["test"][-1],
        "swapped_error": medians["swapped"][-1],
        "narrowest_band": 100 * (medians["swapped"] - medians["test"])[-1],
        "bump_radius": bump,
        "dent_radius": dent,
        "crosses_at_training": at_training,
        "crosses_at_test": at_test,
    }


@value
def small_spheres(norms):
    """The smaller problem, on which we follow the bound."""
    return described(**SMALL) | {
        "points": norms["m"],
        "small_batch": norms["batches"][0],
        "random_labels_error": np.median(norms["random_test"]),
    }


@value
def noisy(linear):
    m, counts = linear["m"], linear["D"]
    return {
        "points": m,
        "few_inputs": counts[0],
        "many_inputs": counts[-1],
        "error_with_few": np.mean(linear["test"][:, 0] <= 0),
        "error_with_many": predicted_errors(m, counts[-1])[0],
    }
