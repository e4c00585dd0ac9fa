"""New training images made from old ones."""

import numpy as np

from ddcore.lab.nn import Array


def shift(images: Array, down: int | Array, right: int | Array) -> Array:
    """Slide each image (..., rows, columns) by its own whole number of pixels, filling with 0."""
    rows, columns = images.shape[-2:]
    shifted: Array = _slide(rows, down).mT @ images @ _slide(columns, right)
    return shifted


def _slide(size: int, by: int | Array) -> Array:
    """The identity matrix with its ones moved `by` places to the right. -> (..., size, size)"""
    places = np.arange(size)
    return np.equal(places - places[:, None], np.asarray(by)[..., None, None])


def jitter(images: Array, rng: np.random.Generator) -> Array:
    """Slide each image at random by up to one pixel each way. One in nine stays where it is."""
    down, right = rng.integers(-1, 2, (2, *images.shape[:-2]))
    return shift(images, down, right)
