"""Reads the columns of a pandas or polars frame, a dict of columns or a list of rows."""

import sys
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from msgspec import Struct
lazy import narwhals.stable.v1 as nw

from ddcore.compute.errors import describe
from ddcore.compute.worker.tables.cells import label, plain
from ddcore.problems import BuildError

MOST_CELLS, MOST_COLUMNS = 100_000, 200


class Series(Struct):
    key: Any  # a tuple, for a column under several heads
    heads: tuple[str, ...]
    values: list[Any]
    is_index: bool = False

    @property
    def names(self) -> list[Any]:
        """What `formats` may call it, the most particular first."""
        return [self.key, *reversed(self.key)] if isinstance(self.key, tuple) else [self.key]


def columns_of(result: Any) -> list[Series]:
    if _is_pandas(result):
        return _from_pandas(result)
    if isinstance(result, Mapping):
        if result and all(_is_pandas(each) and each.ndim == 1 for each in result.values()):
            return _from_pandas(sys.modules["pandas"].DataFrame(dict(result)))  # which aligns them
        return _from_dict(result)
    if isinstance(result, list | tuple) and all(isinstance(row, Mapping) for row in result):
        keys = dict.fromkeys(key for row in result for key in row)
        _check_size(len(result), len(keys))
        return _from_dict({key: [row.get(key) for row in result] for key in keys})
    frame = nw.from_native(result, allow_series=True, pass_through=True)
    frame = frame.to_frame() if isinstance(frame, nw.Series) else frame
    if isinstance(frame, nw.DataFrame):
        _check_size(*frame.shape)
        return _from_dict({name: _listed(frame[name]) for name in frame.columns})
    hint = "return a pandas or polars frame, a dict of columns or a list of dicts"
    hint = "call .collect() on it" if isinstance(frame, nw.LazyFrame) else hint
    raise BuildError(f"returned {describe(result)}", hint)


def _is_pandas(thing: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(thing, pandas.DataFrame | pandas.Series)


def _listed(series: Any) -> Any:
    return series.to_numpy() if series.dtype == nw.Float32 else series.to_list()


def _check_size(rows: int, columns: int) -> None:
    if not columns:
        raise BuildError("has no columns", 'return some, as in {"name": [...]}')
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        limits = f"{MOST_COLUMNS} columns and {MOST_CELLS:,} cells"
        message = f"is {rows:,} rows by {columns:,} columns, past the limit of {limits}"
        raise BuildError(message, "show a part or a summary, and link to a CSV file")


def _from_dict(columns: Mapping[Any, Any]) -> list[Series]:
    for key, values in columns.items():
        is_list = isinstance(values, Collection) or hasattr(values, "to_list")
        if not is_list or isinstance(values, str | Mapping) or getattr(values, "ndim", 1) != 1:
            shape = f" of shape {values.shape}" if isinstance(values, np.ndarray) else ""
            message = f'has {describe(values)}{shape} as the column "{key}"'
            raise BuildError(message, "give each column as a list, or an array with one axis")
    lengths = {len(values): key for key, values in reversed(list(columns.items()))}
    if len(lengths) > 1:
        found = ", ".join(f'"{key}" has {length:,}' for length, key in lengths.items())
        raise BuildError(f"has columns of different lengths: {found}", "fill the gaps with None")
    _check_size(max(lengths, default=0), len(columns))
    return [Series(key, _heads(key), list(map(plain, values))) for key, values in columns.items()]


def _heads(key: Any, levels: Collection[Any] = ()) -> tuple[str, ...]:
    """A level's name, such as "width" in a pivot, goes above its labels."""
    parts = key if isinstance(key, tuple) else (key,)
    named = zip(levels if len(levels) == len(parts) else [None] * len(parts), parts, strict=True)
    heads = (label(head) for pair in named if label(pair[1]) for head in pair if head is not None)
    return tuple(heads) or ("",)


def _from_pandas(frame: Any) -> list[Series]:
    is_series = frame.ndim == 1
    if is_series:
        frame = frame.to_frame("" if frame.name is None else frame.name)
    _check_size(*frame.shape)
    index, levels = frame.index, frame.columns.names
    names = index.names if _says_something(index, frame.columns, is_series) else ()
    labels = [
        Series(name, (label(name),), _values(index.get_level_values(at)), is_index=True)
        for at, name in enumerate("" if name is None else name for name in names)
    ]
    return labels + [
        Series(key, _heads(key, levels), _values(column)) for key, column in frame.items()
    ]


def _says_something(index: Any, columns: Any, is_series: bool) -> bool:
    """Row numbers say nothing, even once sorted, except in a matrix or a ranking."""
    if index.name is not None or index.dtype.kind not in "iu":
        return True
    if is_series:
        return list(index) != list(range(len(index)))
    return bool(columns.dtype.kind in "iu" or not index.isin(range(len(index))).all())


def _values(column: Any) -> list[Any]:
    pairs = zip(column.array, column.isna(), strict=True)
    return [None if is_missing else plain(value) for value, is_missing in pairs]
