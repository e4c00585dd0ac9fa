"""What the prose says about the solvable problem, checked."""

import numpy as np
from gaussian import BIAS2, KS, SCATTER
from problem import D, N

from ddcore.authoring import claim


@claim
def finds_smallest(descent):
    """From zero, the median distance to the minimum-norm fit shrinks over a thousandfold."""
    first, last = np.median(descent["distance"][[0, -1], 0], axis=1)
    return last < first / 1000, f"From {first:.2f} to {last:.6f}."


@claim
def start_remains(descent):
    """From a random start, the fit is exact, and its median distance is within 10% of theory."""
    left, predicted = np.median(descent["distance"][-1, 1]), np.sqrt(1 - N / D)
    exact = np.median(descent["train"][1]) < 1e-6
    return exact and abs(left / predicted - 1) < 0.1, f"{left:.3f} against {predicted:.3f}"


@claim
def start_costs(starts):
    """A random start makes the median test error over 1.5 times as large."""
    zero, random = starts["error_from_zero"], starts["error_from_random"]
    return random > 1.5 * zero, f"{random:.2f} against {zero:.2f}"


@claim
def collapses(spectrum):
    """The median smallest singular value is least at K = n: under 5% of its value at either end."""
    s = np.median(spectrum["smallest"], axis=0)
    holds = KS[s.argmin()] == N and s.min() < 0.05 * min(s[0], s[-1])
    return holds, f"{s[0]:.1f}, then {s.min():.2f} at K = {KS[s.argmin()]}, then {s[-1]:.1f}"


@claim
def norm_peaks(spectrum):
    """The median norm peaks within one feature of K = n, at over five times its final value."""
    norm = np.median(spectrum["norm"], axis=0)
    peak = KS[norm.argmax()]
    evidence = f"{norm.max():.1f} at K = {peak}, and {norm[-1]:.2f} at the end"
    return abs(peak - N) <= 1 and norm.max() > 5 * norm[-1], evidence


@claim
def both_sides(spectrum):
    """Five features either side of the threshold, the median norms are within 30% of each other."""
    under, over = np.median(spectrum["norm"], axis=0)[np.abs(KS - N) == 5]
    return max(under, over) < 1.3 * min(under, over), f"{under:.2f} and {over:.2f}"


@claim
def one_direction(singular_values):
    """At K = n, the weakest direction's median share of ‖w‖² is over ten times an equal share."""
    share = singular_values["weakest_share"]
    return share > 10 / N, f"{share:.0%} against {1 / N:.1%}"


@claim
def edge_matches(spectrum):
    """At every K, the median smallest singular value is within 1.3 of |√K − √n|."""
    gap = np.abs(np.median(spectrum["smallest"], axis=0) - np.abs(np.sqrt(KS) - np.sqrt(N)))
    return gap.max() < 1.3, f"The widest gap is {gap.max():.2f}."


@claim
def formulas_match(parts):
    """For both signals and every measured K, bias² is within 0.02 and variance 15% of theory."""
    bias = np.abs(parts["bias2"] - BIAS2[:, parts["k"] - 1]).max()
    variance = np.abs(parts["variance"] / SCATTER[:, parts["k"] - 1] - 1).max()
    return bias < 0.02 and variance < 0.15, f"At worst, {bias:.3f} and {variance:.1%}."


@claim
def peak_is_variance(parts):
    """At the measured sizes next to the threshold, variance is over five times the squared bias."""
    ratio = (parts["variance"] / parts["bias2"])[:, np.abs(parts["k"] - N) <= 4].min()
    return ratio > 5, f"It is at least {ratio:.0f} times."


@claim
def bias_has_no_peak(parts):
    """For both signals, bias² next to the threshold is below that of every model up to K = 4."""
    near = parts["bias2"][:, np.abs(parts["k"] - N) <= 4].max(axis=1)
    early = parts["bias2"][:, parts["k"] <= 4].min(axis=1)
    return (near < early).all(), "{:.2f} and {:.2f}, against {:.2f} and {:.2f}".format(
        *near, *early
    )


@claim
def big_wins(even_signal):
    """With an even signal, the largest model is at least 20% better than any below the peak."""
    big, small = even_signal["largest_error"], even_signal["best_small_error"]
    return big < 0.8 * small, f"{big:.2f} against {small:.2f}"


@claim
def small_wins(parts, front_loaded):
    """With a front-loaded signal, the best small model has under half the error of any big one."""
    big = (parts["bias2"] + parts["variance"])[1, parts["k"] > N].min()
    small = front_loaded["best_small_error"]
    return small < big / 2, f"{small:.2f} against {big:.2f}"


@claim
def bias_climbs(parts):
    """With a front-loaded signal, bias² rises at every measured size past the threshold."""
    bias2 = parts["bias2"][1, parts["k"] > N]
    return (np.diff(bias2) > 0).all(), f"From {bias2[0]:.2f} to {bias2[-1]:.2f}."
