import numpy as np

from ddcore import lab


def test_the_typical_run_is_nearest_the_medians():
    assert lab.typical([9, 1, 4]) == 2
    scores = np.array([[2, 3, 1], [50, 4, 3], [2, 3, 1]])
    assert lab.typical(scores) == lab.typical(scores.T, axis=0) == 1
    assert lab.typical(scores, ranked=True) == 0


def test_a_failed_run_counts_as_high_and_is_not_chosen():
    assert lab.typical([np.nan, 1, 2, 3, np.inf]) == 3
    assert lab.typical([np.nan, np.nan, 5]) == 2
