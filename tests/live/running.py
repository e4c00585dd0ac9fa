"""Recording a function and running its program, without a build."""

import numpy as np

from ddcore.figures.vega import programs
from ddcore.live.checking import as_numbers, differences
from ddcore.live.inputs import Input
from ddcore.live.recording import record


def array_input(name, start, seed=0, count=2):
    rng = np.random.default_rng(seed)
    return Input(name, start, [start + rng.normal(size=start.shape) / 2 for _ in range(count)])


def evaluated(function, *inputs):
    """The recording, and what its program gives at each setting."""
    made = record(function, inputs)
    return made, programs.results(made.checked)


def assert_matches(function, *inputs, tolerance=1e-8):
    """Stricter than the build: no difference is put down to rounding."""
    made, found = evaluated(function, *inputs)
    assert made.live
    assert not (problems := list(differences(made.checked, found))), problems
    for ours, numpys in zip(found, made.results, strict=True):
        for name in made.live:
            expected = as_numbers(numpys[name]).ravel()
            expected[np.isinf(expected)] = np.nan
            np.testing.assert_allclose(ours[name], expected, tolerance, tolerance, err_msg=name)
    return made
