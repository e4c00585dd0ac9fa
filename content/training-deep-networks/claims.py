import numpy as np
from check_plots import SUSPECT

from ddcore.authoring import claim


def at(results, gain):
    return list(results["gains"]).index(gain)


@claim
def vanishes(signals):
    """With ReLUs and c = 1, the last layer's median signal is below a millionth."""
    size = signals["forward"][0, at(signals, 1), -1]
    return size < 1e-6, f"It is {size:.1e}."


@claim
def explodes(signals):
    """With ReLUs and c = 4, the last layer's median signal is above a million."""
    size = signals["forward"][0, at(signals, 4), -1]
    return size > 1e6, f"It is {size:.1e}."


@claim
def gradients_follow(signals):
    """At every gain, the ReLU gradient changes on the way down within tenfold of the signal."""
    forward, backward = signals["forward"][0], signals["backward"][0]
    gap = np.abs(np.log10(backward[:, 0] * forward[:, 0] / forward[:, -1])).max()
    return gap < 1, f"They differ by at most a factor of {10**gap:.1f}."


@claim
def he_holds(signals):
    """With ReLUs and c = 2, the median signal and gradient stay between 0.1 and 10 throughout."""
    sizes = np.array([signals[way][0, at(signals, 2)] for way in ("forward", "backward")])
    return sizes.min() > 0.1 and sizes.max() < 10, f"From {sizes.min():.2f} to {sizes.max():.2f}."


@claim
def factor_law(signals):
    """At every gain, the measured factor per ReLU layer is within 4% of √(c/2)."""
    factor = signals["forward"][0, :, -1] ** (1 / signals["forward"].shape[-1])
    miss = np.abs(factor / np.sqrt(signals["gains"] / 2) - 1).max()
    return miss < 0.04, f"The largest difference is {miss:.1%}."


@claim
def tanh_hides(signals):
    """With tanh and c = 6, the last signal is between 0.5 and 1 but the gradient passes 1,000."""
    signal, gradient = signals["forward"][1, at(signals, 6)], signals["backward"][1, at(signals, 6)]
    evidence = f"The signal is {signal[-1]:.2f} and the gradient {gradient[0]:,.0f}."
    return 0.5 < signal[-1] < 1 and gradient[0] > 1000, evidence


@claim
def glorot_holds(signals):
    """With tanh and c = 1, the median signal and gradient stay between 0.05 and 2 throughout."""
    sizes = np.array([signals[way][1, at(signals, 1)] for way in ("forward", "backward")])
    return sizes.min() > 0.05 and sizes.max() < 2, f"From {sizes.min():.2f} to {sizes.max():.2f}."


@claim
def narrow_window(digits):
    """The median error is under 25% at c = 2, and over 75% at c ≤ 0.5 and at c ≥ 8."""
    gains, errors = digits["gains"], digits["plain"]
    good, bad = errors[at(digits, 2)], errors[(gains <= 0.5) | (gains >= 8)].min()
    return good < 0.25 and bad > 0.75, f"{good:.1%}, against {bad:.1%} or more"


@claim
def norm_widens(digits):
    """With batch norm, the median error is under half the plain one wherever that is over 75%."""
    failed = digits["plain"] > 0.75
    holds = failed.any() and (2 * digits["normed"] < digits["plain"])[failed].all()
    return holds, f"It runs from {digits['normed'].min():.1%} to {digits['normed'].max():.1%}."


@claim
def raw_stalls(inputs):
    """One step removes over 90% of the median loss, and 100 more under a tenth of the rest."""
    first, later = np.interp([1, 101], inputs["steps"], inputs["loss"][0])
    return first < 0.1 and later > 0.9 * first, f"{first:.2%} is left, and then {later:.2%}."


@claim
def centring_helps(flats):
    """Centring cuts the steps that the median run needs at least fivefold."""
    raw, centred = flats["raw_steps"], flats["centred_steps"]
    return 5 * centred < raw, f"From {raw:,} to {centred:,}."


@claim
def scaling_helps(flats):
    """Scaling as well cuts them at least a further hundredfold."""
    centred, scaled = flats["centred_steps"], flats["scaled_steps"]
    return 100 * scaled < centred, f"From {centred:,} to {scaled:,}."


@claim
def own_statistics_hurt(flats):
    """Standardized by their own statistics, the large flats are mispriced over 5 times as much."""
    wrong, right = flats["price_error_by_own_statistics"], flats["price_error"]
    return wrong > 5 * right, f"{wrong:.1%} against {right:.1%}"


@claim
def bias_cancels(unit):
    """Across all the biases, no output changes by as much as a billionth."""
    change = np.ptp(unit["values"][..., -1, :], axis=0).max()
    return change < 1e-9, f"The largest change is {change:.0e}."


@claim
def scale_cancels(unit):
    """With weights ten times as large, no standardized value changes by as much as 0.001."""
    change = np.abs(unit["from_larger_weights"][1] - unit["values"][0, 0, 0, 1]).max()
    return change < 1e-3, f"The largest change is {change:.0e}."


@claim
def running_averages_work(digits):
    """Image by image, median error is under 15% by running averages, and over 80% without."""
    running, own = digits["running"][0], digits["own"][0]
    return running < 0.15 and own > 0.8, f"{running:.1%} against {own:.1%}"


@claim
def shift_hurts(shift):
    """At the largest shift, the median test error is over ten times that with no shift."""
    first, last = shift["errors"][[0, -1]]
    return last > 10 * first, f"{last:.2f} against {first:.2f}"


@claim
def orders(checks):
    """For ε from 0.0001 up, the two errors grow as ε and ε², with exponents right to 0.1."""
    large = checks["nudges"] > 9e-5
    one, two = np.polyfit(np.log(checks["nudges"][large]), np.log(checks["sided"].T[large]), 1)[0]
    return abs(one - 1) < 0.1 and abs(two - 2) < 0.1, f"The exponents are {one:.2f} and {two:.2f}."


@claim
def best_nudge(checks, gradient_check):
    """The two-sided check is best between 10⁻⁶ and 10⁻⁴, and 100 times the one-sided's best."""
    one, two = checks["sided"].min(axis=1)
    return 1e-6 < gradient_check[
        "best_nudge"
    ] < 1e-4 and 100 * two < one, f"{two:.0e} against {one:.0e}"


@claim
def bugs_found(checks):
    """Each bug fails the check by over 0.01 exactly where it should; the rest is below 10⁻⁷."""
    expected = np.zeros(checks["errors"].shape, dtype=bool)
    expected[1, :6] = expected[2, :2] = expected[3, 7] = True
    failed, passed = checks["errors"][expected].min(), checks["errors"][~expected].max()
    return failed > 0.01 and passed < SUSPECT, f"{failed:.2f} or more, against {passed:.0e} or less"


@claim
def bugs_still_train(checks):
    """With each bug in place, Adam still removes over 90% of the median network's loss."""
    left = checks["left"][1:].max()
    return left < 0.1, f"At most {left:.1%} of it is left."
