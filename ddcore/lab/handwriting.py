"""Handwritten digits, small enough to train on in a second."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


def digits() -> tuple[NDArray[np.float64], NDArray[Any]]:
    """Images (1797, 8, 8), from 0 for paper to 1 for ink, and the digit that each shows (1797,).

    Optical Recognition of Handwritten Digits, by E. Alpaydin and C. Kaynak (1998), UCI Machine
    Learning Repository, doi:10.24432/C50P49. The licence, CC BY 4.0, asks you to credit them.
    """
    table = np.loadtxt(Path(__file__).with_name("digits.csv"), delimiter=",", dtype=int)
    return table[:, 1:].reshape(-1, 8, 8) / 16, table[:, 0]
