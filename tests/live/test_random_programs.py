"""Programs drawn at random, each a chain of calls on earlier results, some of it in a loop."""

import random

import numpy as np
import pytest

from ddcore.live.checking import differences
from tests.live.running import array_input, evaluated


def axis(x, n):
    return n % x.ndim


def fitted(y, x):
    return np.resize(y, x.shape)


def square(x, n):
    side = 1 + n % 4
    return np.resize(x, (side, side)) + 6 * np.eye(side)


def written(x, y, n):
    z = x * 1.0
    view = z[:: 1 + n % 2].T
    view += fitted(y, view)
    z[y.argmin() % len(z)] = n
    z[z > 1] = -1
    return z


STEPS = [
    lambda x, y, n: x + fitted(y, x),
    lambda x, y, n: x * y.ravel()[n % y.size] - n / 7,
    lambda x, y, n: x[..., None] / (1 + y.ravel()[:3] ** 2),
    lambda x, y, n: np.where(x > fitted(y, x) + 0.01, np.sin(x), np.exp(-abs(x))),
    lambda x, y, n: np.clip(x, -1, abs(y).mean()),
    lambda x, y, n: x.sum(axis(x, n), keepdims=n % 2 == 0),
    lambda x, y, n: x.max(axis(x, n)) - x.var(axis(x, n)),
    lambda x, y, n: x.cumsum(axis(x, n)),
    lambda x, y, n: np.sort(x, axis(x, n)),
    lambda x, y, n: x.take(y.argmax() % x.shape[axis(x, n)], axis(x, n)),
    lambda x, y, n: np.moveaxis(x, axis(x, n), 0)[::-1],
    lambda x, y, n: np.roll(np.pad(x, (0, 1), constant_values=n), n),
    lambda x, y, n: np.concatenate([x, fitted(y, x), np.ones(x.shape)], axis(x, n)),
    lambda x, y, n: x @ np.resize(y, (x.shape[-1], 1 + n % 3)),
    lambda x, y, n: np.einsum("...i,i->...", x, np.resize(y, x.shape[-1])),
    lambda x, y, n: np.convolve(x.ravel(), y.ravel()[:4], ["full", "same", "valid"][n % 3]),
    lambda x, y, n: np.interp(x, np.arange(y.size) - 2, y.ravel()),
    lambda x, y, n: np.linalg.solve(square(x, n), np.resize(y, 1 + n % 4)),
    lambda x, y, n: np.linalg.eigvalsh(square(x, n)) + np.linalg.svdvals(square(y, n)),
    lambda x, y, n: np.linalg.qr(square(x, n)).R @ np.linalg.pinv(square(y, n)),
    lambda x, y, n: np.cos(np.arange(20)[:, None] * np.arange(n % 9 + 7)) @ np.resize(x, n % 9 + 7),
    written,
]


def program(seed):
    rng = random.Random(seed)
    plan = [(rng.choice(STEPS), *rng.choices(range(99), k=3)) for _ in range(rng.randint(4, 14))]
    rounds = rng.choice([1, 1, 5])

    def function(a, v):
        made = [a, v]
        for t in range(rounds):
            made = [np.tanh(a + made[-1].mean() + t / 3), v]
            for step, i, j, n in plan:
                z = np.atleast_1d(step(made[~(i % len(made))], made[j % len(made)], n))
                made.append(np.tanh(z if z.size < 200 and z.ndim < 4 else z.ravel()[:9]))
        return {str(at): array for at, array in enumerate(made)}

    return function


@pytest.mark.parametrize("seed", range(30))
def test_a_random_program_gives_numpys_results(seed):
    rng = np.random.default_rng(seed)
    shapes = {"a": rng.integers(1, 5, 2), "v": rng.integers(1, 7)}
    inputs = [array_input(name, rng.normal(size=shape), seed, 1) for name, shape in shapes.items()]
    made, found = evaluated(program(seed), *inputs)
    assert not list(differences(made.checked, found))
    # The build lets a tie fall either way, and that must not be why these agree.
    allowed = [
        np.frombuffer(b, np.float32) for t in made.checked.trials for b in t.allowed.values()
    ]
    assert np.mean(np.concatenate(allowed) < 1e-4) > 0.5
