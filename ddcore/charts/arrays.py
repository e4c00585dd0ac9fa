"""numpy arrays as chart data."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ddcore.charts.datasets import ARRAYS, named
from ddcore.charts.params import Params, listed, options_of


def data(**columns: ArrayLike) -> alt.NamedData:
    """Columns as chart data. They broadcast against each other, as in numpy, and are flattened.

    `data(x=xs, y=runs, run=np.arange(5)[:, None])` takes `runs` of shape (5, len(xs)).
    """
    arrays = {name: as_column(column) for name, column in columns.items()}
    shape = common_shape(arrays)
    cells = (np.broadcast_to(array, shape).ravel().tolist() for array in arrays.values())
    return named([dict(zip(arrays, row, strict=True)) for row in zip(*cells, strict=True)], ARRAYS)


def frames(params: Params, **columns: ArrayLike) -> alt.Chart:
    """A chart that shows one frame of its columns, chosen by a `slider` or `choice`, or several.

    The columns broadcast to (options of each parameter..., anything). With a slider over 256
    values, `frames(K, x=xs, y=fits)` takes `xs` of shape (200,) and `fits` of shape (256, 200).
    """
    controls = listed(params)
    options = [options_of(control) for control in controls]
    counts = tuple(map(len, options))
    arrays = {name: as_column(column) for name, column in columns.items()}
    shape = common_shape(arrays)
    if shape[: len(counts)] != counts:
        raise ValueError(f"frames(): the columns' shape is {shape}, and must start with {counts}")
    names = [control.name for control in controls]
    if clash := set(names) & set(columns):
        raise ValueError(f'frames(): "{clash.pop()}" names both a parameter and a column')
    cells = [
        np.broadcast_to(array, shape).reshape(int(np.prod(counts)), -1).tolist()
        for array in arrays.values()
    ]
    rows = [
        dict(zip([*names, *arrays], [*key, *frame], strict=True))
        for key, *frame in zip(product(*options), *cells, strict=True)
    ]
    # Filtering before flattening means that a move of the slider touches one frame's points.
    chosen = " && ".join(f"datum.{name} === {name}" for name in names)
    chart = alt.Chart(named(rows, ARRAYS)).transform_filter(chosen).transform_flatten(list(arrays))
    return chart.add_params(*controls)


def as_column(column: ArrayLike) -> NDArray[Any]:
    array = np.asarray(column)
    if np.ma.is_masked(column):
        array = np.ma.filled(np.ma.asarray(column, dtype=float), np.nan)
    if array.dtype.kind == "M":
        return np.where(np.isnat(array), np.array(None), np.datetime_as_string(array, unit="ms"))
    if array.dtype.kind == "m":
        return np.asarray(array / np.timedelta64(1, "s"))
    if array.dtype.kind != "f" or array.dtype == np.float64:
        return array
    # By way of text, so that a float32 0.1 does not become 0.10000000149.
    return np.where(array == np.round(array), array, array.astype(str).astype(float))


def common_shape(arrays: dict[str, NDArray[Any]]) -> Sequence[int]:
    try:
        return np.broadcast_shapes(*(array.shape for array in arrays.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
        raise ValueError(f"the columns' shapes do not broadcast together: {shapes}") from None
