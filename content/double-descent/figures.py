import altair as alt
import numpy as np
from cubic import GRID, NOISY, RUNS, N, X, truth

from ddcore.authoring import claim, figure, value
from ddcore.charts import (
    BIAS,
    DASHED,
    INK,
    MODEL,
    QUIET,
    TEST,
    TRAIN,
    TRUTH,
    VARIANCE,
    band,
    choice,
    data,
    frames,
    handles,
    label,
    live,
    median_band,
    readout,
    rule,
    slider,
    unbound,
    up_to,
    x_axis,
    y_axis,
)
from ddcore.lab.least_squares import ridge
from ddcore.lab.random_features import soft_steps

KS = np.arange(1, 257)
GAP_KS = np.r_[40:100:2, 100:200:5, 200:501:10]
MIDDLES = X + (X[1] - X[0]) / 2  # a knot in the middle of each gap, and one past the last point
DRAGGED = N // 2 - 1
ASTRAY = round(MIDDLES[DRAGGED + 1] - 0.015, 3)  # in the next gap, just short of its own knot
CLOSE_UP = np.linspace(-0.42, 0.42, 100)


def features_axis(low, high, ticks):
    return x_axis("k", "Number of features, K", (low, high), ticks=ticks, log=True)


def fits(sweep, ks, x):
    """The example run's curve for each number of features. -> (len(ks), len(x))"""
    return sweep["weights"][ks - 1] @ soft_steps(x, sweep["knots"]).T


def smallest_weights(knots, y, k):
    """Of the fits through every point that use the first k steps. The other steps get zero."""
    return ridge(soft_steps(X, knots) * (np.arange(len(knots)) < k), y, 0)


def moved(sweep, place, k):
    """The noiseless fit with k features, when one of the tidy knots is at `place`."""
    knots = np.concatenate([MIDDLES, sweep["knots"][N : KS[-1]]])
    knots[DRAGGED] = place
    w = smallest_weights(knots, truth(X), k)
    y = soft_steps(CLOSE_UP, knots) @ w
    return {"x": CLOSE_UP, "y": y, "at": knots, "w": w, "stray": np.abs(y - truth(CLOSE_UP)).max()}


def stems(refit, ends, reach):
    """One for each step in use."""
    shown = f"datum.w && inrange(datum.at, [{ends[0]}, {ends[1]}])"
    rows = refit.chart("at", "w").transform_filter(shown)
    y = y_axis("w", "The weight of each step, at its knot", (-reach, reach))
    return alt.layer(
        rows.mark_rule(color=MODEL, strokeWidth=2).encode(y2=alt.datum(0)),
        rows.mark_circle(color=MODEL, opacity=1, size=26),
    ).encode(x_axis("at", None, ends), y)


def scenery(y, x):
    """The true curve over `x`, and the training points in that range, whose targets are `y`."""
    seen = (x[0] <= X) & (x[-1] >= X)
    curve = alt.Chart(data(x=x, y=truth(x))).mark_line(color=TRUTH, **DASHED)
    points = alt.Chart(data(x=X[seen], y=y[seen])).mark_circle(color=TRAIN, opacity=1)
    return curve, points


@value
def classifier(digits):
    """The digit classifier's median errors, and the landmarks among them."""
    k, n, test = digits["k"], digits["n"], np.median(digits["test"], axis=0)
    places = {"first": 0, "best": test[k < n].argmin(), "peak": np.argmax(k == n), "last": -1}
    return {
        "examples": n,
        "test_images": digits["held_out"],
        "runs": len(digits["test"]),
        **{f"{name}_error": test[at] for name, at in places.items()},
        **{f"{name}_size": k[at] for name, at in places.items()},
    }


@value
def cubic(sweep):
    """The same for the cubic."""
    test, runs, classical = sweep["test"], sweep["tests"], KS < N
    return {
        "points": N,
        "noisy_points": NOISY,
        "runs": RUNS,
        "best_size": KS[test[classical].argmin()],
        "best_error": test[classical].min(),
        "peak_error": test[N - 1],
        "last_size": KS[-1],
        "last_error": test[-1],
        "share_won_by_largest": np.mean(runs[:, -1] < runs[:, classical].min(axis=1)),
        "polynomial_error": sweep["cubic"],
        "close_up_from": GAP_KS[0],
        "close_up_to": GAP_KS[-1],
        "astray": [[ASTRAY, 0]],
    }


@figure(alt="Error on handwritten digits against model size: it falls, spikes, and falls again.")
def digit_errors(digits, classifier):
    ks = np.union1d(np.geomspace(5, 4000, 160).round(1), digits["k"])  # so that lines grow smoothly
    errors = {
        name: np.interp(np.log(ks), np.log(digits["k"]), np.median(digits[name], axis=0))
        for name in ("train", "test")
    }
    rows = data(k=ks, **errors, how=np.where(np.isin(ks, digits["k"]), "measured", "interpolated"))
    x = features_axis(5, 4000, [10, 30, 100, 300, 1000, 3000])
    so_far = up_to(alt.Chart(rows).encode(x, description="how:N"), "pow(10, reach)")
    y = y_axis("test", "Digits read wrongly", (0, 1), format="%")
    after = "clamp((reach - {}) * 8, 0, 1)".format
    threshold = classifier["examples"]
    best, peak, last = (classifier[f"{name}_error"] for name in ("best", "peak", "last"))
    return alt.layer(
        band(x=(5, threshold), color=QUIET, opacity="0.1 * left"),
        band(x=(threshold, 4000), color=MODEL, opacity="0.12 * right"),
        rule(x=threshold, opacity="left"),
        so_far.mark_line(color=TRAIN).encode(y="train:Q"),
        so_far.mark_line(color=TEST).encode(y),
        label("Test", 14, 0.47, TEST),
        label("Training", 5.4, 0.15, TRAIN),
        label(f"{best:.1%}", classifier["best_size"], 0.17, TEST, after(1.95), align="center"),
        label(f"{peak:.0%}", threshold, peak, TEST, after(2.35), dx=9),
        label(f"{last:.1%}", 3900, 0.11, TEST, after(3.4), align="right"),
        label("Classical regime", 5.6, 0.94, INK, "left"),
        label("Interpolation\nthreshold", threshold, 0.72, QUIET, "left", align="right", dx=-14),
        label("Interpolation\nregime", 3700, 0.6, MODEL, "right", align="right"),
    ).add_params(*unbound(reach=np.log10(4000), left=0, right=0))


@figure(alt="The example's fitted curve, above the test error for each number of features.")
def fit(sweep):
    k = slider("K", KS, "Features", value=2)
    curve, points = scenery(sweep["y"], GRID)
    model = frames(k, x=GRID, y=fits(sweep, KS, GRID)).mark_line(color=MODEL)
    top = alt.layer(
        curve,
        model,
        points,
        label("Truth", -1.4, -3.1, TRUTH),
        label("Training points", -0.7, -3.1, TRAIN),
        label("Fit with {K} feature{K > 1 ? 's' : ''}", 0, 3.2, MODEL, align="center"),
    ).encode(x_axis("x", None, [-2.05, 2.05]), y_axis("y", "The curve", [-4, 4]))

    x = features_axis(1, 256, [1, 2, 5, 10, 20, N, 100, 256])
    errors = alt.Chart(data(k=KS, example=sweep["example"])).encode(x)
    here = errors.transform_filter("datum.k == K").encode(y="example:Q")
    y = y_axis("y", "Test error", (0.1, 4), ticks=[0.1, 0.3, 1, 3], log=True)
    bottom = alt.layer(
        rule(x=N),
        up_to(errors, "max(K, seen)").mark_line(color=MODEL, strokeWidth=1.2).encode(y="example:Q"),
        up_to(median_band(KS, sweep["tests"], TEST), "max(K, seen)").encode(x, y),
        rule(y=sweep["test"][: N - 1].min(), color=TEST, opacity="compare", strokeWidth=1),
        here.mark_circle(color=MODEL, opacity=1, size=130),
        label(f"Median of {RUNS} runs", 1.05, 2.4, TEST),
        label("This run", 250, 2.4, MODEL, align="right"),
        label("Classical best", 1.05, 0.14, TEST, "compare"),
        label("Threshold", N, 2.9, QUIET, align="right", dx=-8),
    ).add_params(*unbound(seen=1, compare=0), readout("error", k, sweep["example"]))
    return [top.properties(height=250), bottom.properties(height=190)]


@figure(alt="A close-up of the fit between a few points, above the weight of each step there.")
def gap(sweep):
    k = slider("K", GAP_KS, "Features")
    # Zoom in on the five gaps where the first fit strays furthest, away from the ends.
    stray = np.abs(fits(sweep, GAP_KS[:1], GRID)[0] - np.interp(GRID, X, sweep["y"]))
    start = np.clip(stray[15:-15].argmax() // 5 + 1, 0, N - 6)
    left, right = X[start] - 0.02, X[start + 5] + 0.02
    x = np.linspace(left, right, 120)
    knots = sweep["knots"]
    inside = (left < knots) & (knots < right)

    @live(k)
    def refit(k):
        w = smallest_weights(knots, sweep["y"], k)
        curve = soft_steps(x, knots) @ w
        return {"x": x, "y": curve, "at": knots[inside], "w": w[inside], "norm": np.linalg.norm(w)}

    curve, points = scenery(sweep["y"], x)
    across, ends = x_axis("x", None, (left, right)), fits(sweep, GAP_KS[[0, -1]], x)
    top = alt.layer(curve, refit.chart("x", "y").mark_line(color=MODEL), points)
    top = top.encode(across, y_axis("y", "The fit, close up", (ends.min() - 0.2, ends.max() + 0.2)))
    reach = 1.1 * np.abs(refit(GAP_KS[0])["w"]).max()
    bottom = stems(refit, (left, right), reach)
    return [top.properties(height=230), bottom.properties(height=150)]


@figure(alt="A fit above its weights. Dragging one knot out of its gap makes two of them huge.")
def knot(sweep):
    place = handles("knot", x=MIDDLES[DRAGGED], y=0, move="x", label="The knot")
    k = choice("K", [N, int(KS[-1])], "Features")

    @live(place, k)
    def refit(place, k):
        return moved(sweep, place[0, 0], k)

    ends = CLOSE_UP[[0, -1]]
    curve, points = scenery(truth(X), CLOSE_UP)
    top = alt.layer(curve, refit.chart("x", "y").mark_line(color=MODEL), points)
    top = top.encode(x_axis("x", None, ends), y_axis("y", "The fit, close up", (-2, 2)))
    posts = alt.Chart(data(x=X[np.abs(X) < ends[1]])).mark_rule(color=TRAIN, opacity=0.3)
    grip = place.chart().mark_circle(color=INK, opacity=1).encode(x="x:Q", y="y:Q")
    bottom = alt.layer(stems(refit, ends, 2.2), posts.encode(x="x:Q"), grip)
    return [top.properties(height=230), bottom.properties(height=190)]


@figure(alt="Squared bias, variance and the size of the weights all spike at the threshold.")
def anatomy(sweep):
    lines = alt.Chart(data(k=KS, **{name: sweep[name] for name in ("bias2", "variance", "norm")}))
    lines = lines.encode(features_axis(1, 256, [1, 3, 10, N, 100, 256]))
    y = y_axis("bias2", "Parts of the squared error", (1e-4, 200), ticks=[0.001, 0.1, 10], log=True)
    size = y_axis("norm", "Size of the weights, ‖w‖", (0.1, 3000), ticks=[1, 30, 1000], log=True)
    top = alt.layer(
        rule(x=N),
        lines.mark_line(color=BIAS).encode(y),
        lines.mark_line(color=VARIANCE).encode(y="variance:Q"),
        label("Bias²", 1.05, 7, BIAS),
        label("Variance", 1.05, 0.001, VARIANCE),
    )
    bottom = alt.layer(rule(x=N), lines.mark_line(color=MODEL).encode(size))
    return [top, bottom.properties(height=150)]


@claim
def digits_u(classifier):
    """The median error at the bottom of the U is under a third of that at either end."""
    first, best, peak = (classifier[f"{name}_error"] for name in ("first", "best", "peak"))
    return 3 * best < min(first, peak), f"{first:.1%}, then {best:.1%}, then {peak:.1%}"


@claim
def digits_descend(digits):
    """In every run, the largest model beats every model before the threshold by over a point."""
    lead = digits["test"][:, digits["k"] < digits["n"]].min(axis=1) - digits["test"][:, -1]
    return lead.min() > 0.01, f"The smallest lead is {100 * lead.min():.1f} points."


@claim
def digits_peak(digits):
    """The median test error is highest where features and training images are equally many."""
    worst = digits["k"][np.median(digits["test"], axis=0).argmax()]
    return worst == digits["n"], f"It is highest at K = {worst}."


@claim
def digits_memorized(digits):
    """From the threshold on, no run misreads a single training image."""
    return digits["train"][:, digits["k"] >= digits["n"]].max() == 0


@claim
def interpolates(sweep):
    """From the threshold on, the median training error is below a billionth."""
    worst = sweep["train"][N - 1 :].max()
    return worst < 1e-9, f"It is zero to {int(-np.log10(worst))} decimal places."


@claim
def spike(cubic):
    """At the threshold, the median test error is over three times the classical best."""
    peak, best = cubic["peak_error"], cubic["best_error"]
    return peak > 3 * best, f"{peak:.2f} against {best:.2f}"


@claim
def second_descent(cubic):
    """The largest model's median test error is at least 15% below the classical best."""
    last, best = cubic["last_error"], cubic["best_error"]
    return last < 0.85 * best, f"{last:.3f} against {best:.3f}"


@claim
def settles(sweep):
    """The example's distance from a dot-to-dot drawing of the points falls by over two thirds."""
    strays = np.abs(fits(sweep, GAP_KS[[0, -1]], GRID) - np.interp(GRID, X, sweep["y"]))
    first, last = strays.mean(axis=1)
    return last < first / 3, f"From {first:.3f} to {last:.3f}, on average."


@claim
def steps_cancel(sweep):
    """The two steps that share a gap have opposite signs, and are each over five times as tall."""
    before = moved(sweep, MIDDLES[DRAGGED], N)["w"][DRAGGED]
    one, other = moved(sweep, ASTRAY, N)["w"][DRAGGED : DRAGGED + 2]
    grown = min(abs(one), abs(other)) > 5 * abs(before)
    return grown and one * other < 0, f"From {before:.2f} to {one:.2f} and {other:.2f}."


@claim
def drag_is_harmless(sweep):
    """Wherever the knot goes in the close-up, the largest fit moves by less than 0.03."""
    curves = [moved(sweep, place, KS[-1])["y"] for place in CLOSE_UP]
    shift = np.ptp(curves, axis=0).max()
    return shift < 0.03, f"By {shift:.3f} at most."


def parts(sweep, k):
    return np.array([sweep["bias2"][k - 1], sweep["variance"][k - 1]])


@claim
def classical_trade(sweep, cubic):
    """From two features to the classical best, bias² falls tenfold and variance grows fivefold."""
    bias2, variance = parts(sweep, cubic["best_size"]) / parts(sweep, 2)
    return bias2 < 0.1 and variance > 5, f"By {1 / bias2:.0f} and {variance:.0f} times."


@claim
def both_spike(sweep, cubic):
    """From the classical best to the threshold, variance grows 20-fold and bias² threefold."""
    bias2, variance = parts(sweep, N) / parts(sweep, cubic["best_size"])
    return variance > 20 and bias2 > 3, f"They are {variance:.0f} and {bias2:.0f} times."


@claim
def variance_remains(sweep):
    """In the largest model, the median variance is over 50 times the median squared bias."""
    bias2, variance = parts(sweep, KS[-1])
    return variance > 50 * bias2, f"{variance:.3f} against {bias2:.4f}"


@claim
def weights_shrink(sweep):
    """The median norm of the weights falls over a hundredfold from the threshold to the end."""
    norm = sweep["norm"]
    return norm[N - 1] > 100 * norm[-1], f"From {norm[N - 1]:.0f} to {norm[-1]:.1f}."


@claim
def lead_shrinks(sweep):
    """The largest model's lead over the classical best is under half as big in squared error."""
    plain, squared = (1 - e[-1] / e[KS < N].min() for e in (sweep["test"], sweep["squared"]))
    return squared < plain / 2, f"{squared:.0%} against {plain:.0%}"


@claim
def cubic_wins(sweep, cubic):
    """A plain cubic's median test error is at least 20% below that of every size of step model."""
    polynomial, steps = cubic["polynomial_error"], sweep["test"].min()
    return polynomial < 0.8 * steps, f"{polynomial:.3f} against {steps:.3f}"
