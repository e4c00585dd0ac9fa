"""Choosing one run of many to show, by a rule and not by eye."""

import numpy as np
from numpy.typing import ArrayLike


def typical(scores: ArrayLike, axis: int = -1, ranked: bool = False) -> int:
    """The run whose scores stay nearest the medians, in squared distance. `axis` counts the runs.

    Take the logarithm of scores that span powers of ten, or compare them `ranked`. A run with a
    NaN or an infinity has failed: it counts as the highest, and is not chosen if another can be.
    """
    runs = np.moveaxis(np.asarray(scores, dtype=float), axis, -1)
    runs = runs.reshape(-1, runs.shape[-1])  # (scores, runs)
    failed = ~np.isfinite(runs).all(axis=0)
    runs = np.nan_to_num(runs, nan=1e100, posinf=1e100, neginf=-1e100)
    if ranked:
        runs = runs.argsort(stable=True).argsort()
    distances = np.square(runs - np.median(runs, axis=1, keepdims=True)).sum(axis=0)
    return int(np.where(failed, np.inf, distances).argmin())
