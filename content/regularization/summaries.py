"""What the charts, the values and the claims have in common."""

import numpy as np

SHIFTED = ["none", "half", "all"]  # of the training images


def middle(results, name, axis=1):
    """The median over runs."""
    return np.median(results[name], axis=axis)
