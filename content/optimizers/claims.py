import numpy as np
from noise_plots import settled_variance
from tuning_plots import excess

from ddcore.authoring import claim
from ddcore.lab.landscapes import settling_time


@claim
def speed_limit(ravine):
    """Every rate tried below 2/κ lowers the loss at every step; every rate above it blows up."""
    rates, losses, limit = np.array(ravine["rates"]), ravine["losses"], 2 / ravine["kappa"]
    falls = (np.diff(losses[rates < limit]) < 0).all()
    worst = losses[rates > limit, -1].min()
    return falls and worst > 100, f"Just above the limit, the loss grows {worst:,.0f}-fold."


@claim
def momentum_wins(finish):
    """On the median start, momentum finishes in under a quarter of plain descent's steps."""
    return 4 * finish["momentum"] < finish[
        "plain"
    ], f"{finish['momentum']} against {finish['plain']}"


@claim
def rmsprop_straight(ravine):
    """Over 50 steps, RMSprop travels under a quarter as far sideways as plain descent does."""
    plain, rmsprop = np.abs(np.diff(ravine["path"][0, [0, 2], :51, 1])).sum(axis=1)
    return 4 * rmsprop < plain, f"{rmsprop:.1f} against {plain:.1f}"


@claim
def rmsprop_wins(finish):
    """On the median start, RMSprop finishes in under half of plain descent's steps."""
    return 2 * finish["rmsprop"] < finish["plain"], f"{finish['rmsprop']} against {finish['plain']}"


@claim
def adam_wins(finish):
    """Adam's median finish is within a fifth of momentum's, and a third sooner than RMSprop's."""
    adam, momentum, rmsprop = finish["adam"], finish["momentum"], finish["rmsprop"]
    holds = abs(adam / momentum - 1) < 0.2 and 1.5 * adam < rmsprop
    return holds, f"{adam} against {momentum} and {rmsprop}"


@claim
def turning_hurts(ravine):
    """Turning slows only RMSprop and Adam, over 1.8-fold, and leaves RMSprop in last place."""
    ratio = ravine["time"][-1] / ravine["time"][0]
    evidence = f"RMSprop takes {ratio[2]:.1f} times as long, and Adam {ratio[3]:.1f} times."
    behind = ravine["time"][-1, 2] > ravine["time"][-1, 0]
    return (ratio[:2] == 1).all() and ratio[2:].min() > 1.8 and behind, evidence


@claim
def rmsprop_relapses(ravine):
    """RMSprop's median loss ends over a million times above the lowest that it had reached."""
    loss = np.median(ravine["long"], axis=0)
    return loss[-1] > 1e6 * loss.min(), f"From {loss.min():.0e} back up to {loss[-1]:.0e}."


@claim
def correction_helps(noise):
    """With β = 0.9, correction cuts the median miss over the first ten steps at least fivefold."""
    off, on = noise["misses"][list(noise["betas"]).index(0.9), :, :10].mean(axis=1)
    return off > 5 * on, f"From {off:.2f} to {on:.2f}."


@claim
def variance_law(noise):
    """At every batch size, the measured variance is within 5% of the formula."""
    miss = np.abs(noise["variance"] / settled_variance(noise) - 1).max()
    return miss < 0.05, f"The largest difference is {miss:.1%}."


@claim
def small_batches_trade(batching):
    """The middle batch size needs under a tenth of the steps of single images."""
    middle, single = batching["middle_steps"], batching["single_steps"]
    return 10 * middle < single, f"{middle} against {single}"


@claim
def large_batches_waste(batching):
    """The full batch reads over four times as many images as the middle batch size."""
    return batching["extra_reading"] > 4, f"It reads {batching['extra_reading']:.1f} times as many."


@claim
def decay_helps(noise):
    """The staircase, exponential, 1/t and cosine schedules all cut the final error eightfold."""
    constant, *decaying, _ = noise["errors"][:, -1]
    return 8 * max(decaying) < constant, f"At most {max(decaying):.4f}, against {constant:.3f}."


@claim
def haste_strands(noise):
    """The hasty schedule ends with over twice the constant rate's squared distance."""
    constant, *_, hasty = noise["errors"][:, -1]
    return hasty > 2 * constant, f"{hasty:.2f} against {constant:.2f}"


@claim
def plateau_grows(saddle, steps_per_tenfold):
    """Each tenfold closer start adds log 10 / log(1 + η) steps, to within one step."""
    added, theory = -np.diff(saddle["plain_time"][1:]), steps_per_tenfold
    evidence = f"It adds {added.min():.0f} to {added.max():.0f}; theory says {theory:.1f}."
    return np.abs(added - theory).max() < 1, evidence


@claim
def momentum_escapes(saddle):
    """From every start off the line, momentum leaves the plateau in under 70% of the steps."""
    share = (saddle["momentum_time"][1:] / saddle["plain_time"][1:]).max()
    return share < 0.7, f"It needs at most {share:.0%}."


@claim
def stuck(saddle):
    """From a start on the line, both optimizers end at the saddle, with a loss of ½."""
    ends = np.array([saddle["plain"][0, -1], saddle["momentum"][0, -1]])
    solved = settling_time(saddle["plain"][-1], 1e-6)
    evidence = f"From the furthest start, the loss is below a millionth by step {solved:.0f}."
    return np.allclose(ends, 0.5) and solved < np.inf, evidence


@claim
def rate_matters_most(tuning):
    """From best to worst setting, η changes the loss most; β₁ under twofold, β₂ and ε under 15%."""
    spread = tuning["alone"].max(axis=1) / tuning["alone"].min(axis=1)
    ranked = spread[0] > 1.2 * spread[1:3].max() and spread[1:3].min() > 2 > spread[3]
    evidence = "The factors, from the top row down: " + ", ".join(f"{x:.2f}" for x in spread)
    return ranked and spread[4:].max() < 1.15, evidence


@claim
def stripe(tuning):
    """Over all values of β₂, the lowest loss that η can reach varies by under 15%."""
    lowest = tuning["map"].min(axis=1)
    spread = lowest.max() / lowest.min() - 1
    return spread < 0.15, f"It varies by {spread:.1%}."


def _closer(tuning, better, worse, quantile=0.5):
    low, high = np.quantile(excess(tuning)[[better, worse]], quantile, axis=1)
    return 1.5 * low < high, f"{low:.1%} against {high:.1%} above the best loss on the map"


@claim
def random_beats_grid(tuning):
    """The median random search ends under two thirds as far from the best as the median grid."""
    return _closer(tuning, 1, 0)


@claim
def log_beats_linear(tuning):
    """On a log scale, the median search ends under two thirds as far from the best."""
    return _closer(tuning, 1, 2)


@claim
def zooming_helps(tuning, search_gap):
    """Coarse to fine beats random at the median, and cuts the 90th-percentile gap by a third."""
    holds, evidence = _closer(tuning, 3, 1, quantile=0.9)
    return holds and search_gap["coarse_to_fine"] < search_gap["random"], evidence
