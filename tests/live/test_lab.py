"""The models that the articles teach, as they are, on dragged points."""

import numpy as np
import pytest

from ddcore.lab import (
    augmentation,
    averages,
    bias_variance,
    bounds,
    gradient_flow,
    landscapes,
    lasso,
    least_squares,
    linear_risk,
    nn,
    noisy_linear,
    polynomials,
    random_features,
    search,
    spheres,
    splines,
    toy_data,
    validation,
)
from ddcore.live.inputs import Input
from ddcore.live.program import gzipped
from tests.live.running import array_input, assert_matches

RNG = np.random.default_rng(0)
X, GRID = np.linspace(-1, 1, 12), np.linspace(-1, 1, 200)
POINTS = np.column_stack([X, np.sin(3 * X)]) + RNG.normal(0, 0.03, (12, 2))
KNOTS = random_features.spread_knots(RNG, 256, 36, 1)
TRAINED = nn.mlp([2, 5, 2], RNG, hidden=nn.Tanh)


def linear_models(points, lam):
    x, y = points[:, 0], points[:, 1:]
    phi, steps = polynomials.powers(x, 4), random_features.soft_steps(x, KNOTS[:40], 8)
    fit = polynomials.fit(phi, y, lam)
    smoother = least_squares.ridge(phi, np.eye(12), lam)
    return {
        "ridge": least_squares.ridge(steps, y, lam),
        "min_norm": least_squares.min_norm(steps, y),
        "sweep": least_squares.min_norm_sweep(steps[::3, :7], y[::3]),
        "fit": fit(polynomials.powers(GRID, 4)),
        "folds": validation.fold_errors(phi, y, lam, 3),
        "descend": gradient_flow.descend(phi, y[:, 0], np.zeros(4), lam / 50, 20),
        "flow": gradient_flow.flow(phi, y[:, 0], np.array([0.1, 1, 10])),
        "exact": bias_variance.exact(phi @ smoother, X, X, lam),
        "measured": bias_variance.measured(phi, X),
        "spline": splines.natural_spline(np.sort(x), y[:, 0], GRID[60:140]),
        "kinks": splines.fit_kinks(x, y[:, 0], KNOTS[:60])[1],
        "relus": random_features.random_relus(np.random.default_rng(0), points, 5),
    }


def sparse_models(points, lam):
    phi = polynomials.powers(points[:, 0], 9)
    wide = random_features.soft_steps(points[::2, 0], KNOTS[:10], 5)
    return {
        "correlated": lasso.lasso(phi, points[:, 1], lam / 20),
        "several": lasso.lasso(phi[:, :3], points[:, 1], lam * np.array([0, 0.1, 100])),
        "wide": lasso.lasso(wide, points[::2, 1], lam / 5),
    }


def formulas(points, lam):
    rng, x = np.random.default_rng(0), points[:, 0]
    noisy = noisy_linear.points(np.sign(x), points, 12)
    tried = search.grid_search(rng, 2, 3)
    return {
        "average": averages.moving_average(points, lam / 2, corrected=True),
        "gap": bounds.finite_class_gap(10, 100 * lam, 0.05),
        "complexity": bounds.spectral_complexity([points], [POINTS * 0], lam),
        "risk": linear_risk.ridge_risk(np.arange(1, 30), 10, lam, 0.5),
        "moments": linear_risk.min_norm_moments(3, 8, x, lam)[1],
        "draw": linear_risk.draw(rng, 2, 3, x, lam)[1],
        "noisy": noisy_linear.learn(noisy_linear.negate_noise(noisy), np.sign(x)),
        "errors": noisy_linear.predicted_errors(100 * lam, 1000),
        "search": search.coarse_to_fine(rng, tried, lambda t: np.sum((t - lam) ** 2, -1), lam / 2),
        "features": toy_data.features(points, list(toy_data.FEATURES)),
        "shift": augmentation.shift(points.reshape(4, 6), np.rint(lam).astype(int), 1),
        "boundary": spheres.boundary(TRAINED, spheres.circle_through(points[0], points[5], X)),
        "settling": landscapes.settling_time(points**2, lam, 3),
    }


def networks(points, lam):
    rng, labels = np.random.default_rng(0), nn.one_hot(points[:, 1] > 0, 2)
    net = nn.mlp([2, 4, 2], rng, batch_norm=True, keep=0.8, hidden=nn.Tanh, copies=2)
    rate = nn.warm_up(nn.cosine_decay(lam / 10, 20), 3)
    trainer = nn.Trainer(net, nn.softmax_cross_entropy, nn.Adam(rate), rng, 6, nn.L2(lam), 0.1)
    # One that was made outside starts afresh in each run.
    tuner = nn.Trainer(
        TRAINED, nn.logistic_loss, nn.Momentum(0.1, lam / 2), rng, penalty=nn.L1(0.01)
    )
    for _ in range(5):
        trainer.epoch(points, labels)
        tuner.step(points, labels)
    checked = nn.check_gradients(TRAINED, points, labels, nn.squared_error)
    return {"net": net(points), "tuned": TRAINED(points), "gradients": checked}


@pytest.mark.parametrize("model", [linear_models, sparse_models, formulas, networks])
def test_the_lab_gives_the_same_results_live(model):
    before = [array.copy() for array in TRAINED.parameters]
    points = Input("points", POINTS, [POINTS + 0.03 * np.cos(99 * POINTS)])
    made = assert_matches(model, points, Input("lam", 0.1, [1.0]), tolerance=1e-5)
    assert set(made.live) == set(made.results[0])
    assert len(made.results) == 7
    assert all(map(np.array_equal, before, TRAINED.parameters, strict=True))
    assert nn.optimizers.np is np
    assert "float" not in vars(nn.arrays)


def test_four_optimizers_for_200_steps_take_5_kb():
    def race(start):
        slope = landscapes.Ravine(20, 0.4).gradient
        racers = [nn.SGD(0.05), nn.Momentum(0.02), nn.RMSprop(0.01), nn.Adam(0.05)]
        return {"w": [landscapes.descend(each, slope, start[0], 200) for each in racers]}

    made = assert_matches(
        race, array_input("start", np.array([[-2.0, 1]]), count=1), tolerance=1e-4
    )
    assert made.operations > 8000
    assert gzipped(made.checked.code) < 5000


def test_a_large_constant_is_sent_as_the_way_to_make_it():
    def fit(points):
        w = least_squares.ridge(random_features.soft_steps(points[:, 0], KNOTS), points[:, 1:], 0.1)
        return {"y": random_features.soft_steps(GRID, KNOTS) @ w}

    made = assert_matches(fit, array_input("points", POINTS))
    assert gzipped(made.checked.code) < 5000  # The features alone are 51,200 numbers.
