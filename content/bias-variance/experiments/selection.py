"""Choose the degree and λ by validation, then test the winner on fresh points."""

import numpy as np
from sine import DEGREES, GRID, LAMBDAS, N, X, measure, truth

from ddcore.lab.polynomials import fit, powers
from ddcore.lab.validation import fold_errors

SETS, FOLDS, SHOWN = 400, 5, 10


def run(seed):
    rng = np.random.default_rng(seed)
    order = rng.random((SETS, N)).argsort()  # each data set is shuffled its own way
    x, y = X[order], np.take_along_axis(measure(rng, X, SETS).T, order, axis=1)[..., None]
    y_test = measure(rng, GRID, SETS).T[..., None]
    lam = LAMBDAS[:, None, None, None]

    scores, tests = [], []
    for degree in DEGREES[1:]:
        folds = fold_errors(powers(x, degree), y, lam, FOLDS)
        scores.append([folds[0], folds.mean(axis=0)])  # hold-out, then k-fold
        tests.append(fit(powers(x, degree), y, lam).error(powers(GRID, degree), y_test))
    scores = np.array(scores)[..., 0].transpose(1, 3, 2, 0)  # (method, set, λ, degree)
    tests = np.array(tests)[..., 0].T.reshape(SETS, -1)  # (set, candidate)

    winner = scores.reshape(2, SETS, -1).argmin(axis=-1)  # the test error has no say in this
    noise = np.square(y[..., 0] - truth(x))  # the errors of the true curve, which fits no noise
    return {
        "folds": FOLDS,
        "maps": scores[:, :SHOWN],
        "winner": winner,
        "promised": scores.min(axis=(-2, -1)),
        "test": tests[np.arange(SETS), winner],
        "truth_held_out": noise[:, : N // FOLDS].mean(axis=1),
        "truth_test": np.square(y_test[..., 0] - truth(GRID)).mean(axis=1),
    }
