"""pandas and polars frames as chart data, with the column types that Altair turns down."""

import sys
from typing import Any

import altair as alt
import narwhals.stable.v1 as nw

from ddcore.charts.datasets import named
from ddcore.model import Json


def set_aside(table: Any) -> Json:
    """Take a frame of any length, and keep its rows away from the validator."""
    rows = alt.default_data_transformer(_plain(table), max_rows=sys.maxsize)["values"]
    return named(rows).to_dict()


def with_plain_frames(chart: Any) -> Any:
    """A copy of `chart`, from whose frames Altair can infer the type of any field."""
    if sys.modules.keys().isdisjoint(("pandas", "polars", "pyarrow")):
        return chart  # It holds no frame, and copying a layered chart is slow.
    chart = chart.copy(deep=False)
    for key in ("data", "spec", "layer", "concat", "hconcat", "vconcat"):
        if (part := getattr(chart, key, alt.Undefined)) is alt.Undefined:
            continue
        if key == "data":
            chart[key] = _plain(part)
        elif key == "spec" and isinstance(part, alt.SchemaBase):
            chart[key] = with_plain_frames(part)
        elif isinstance(part, list):
            chart[key] = [with_plain_frames(child) for child in part]
    return chart


def _plain(table: Any) -> Any:
    """Durations as seconds, periods as their first moment, and the bins of `pd.cut` as words.

    A float32 goes by way of text, so that its 0.1 does not become 0.10000000149.
    """
    if hasattr(table, "select_dtypes"):
        columns = {name: _plain_series(column) for name, column in table.items()}
        table = table.copy(deep=False)
        for name, column in columns.items():
            if column is not None:
                table[name] = column
        return table
    frame = nw.from_native(table, eager_only=True, pass_through=True)
    if not isinstance(frame, nw.DataFrame):
        return table
    kinds = frame.schema.items()
    changed = [nw.col(name).dt.total_microseconds() / 1e6 for name, k in kinds if k == nw.Duration]
    changed += [
        nw.col(name).cast(nw.String).cast(nw.Float64) for name, k in kinds if k == nw.Float32
    ]
    return frame.with_columns(*changed).to_native() if changed else table


def _plain_series(column: Any) -> Any:
    kind = str(column.dtype)
    if kind.startswith(("timedelta", "duration")):
        return column.dt.total_seconds()
    if kind == "float32":
        return column.astype(str).astype(float)
    if kind.startswith("period"):
        return column.dt.to_timestamp()
    if kind == "category" and str(column.cat.categories.dtype).startswith("interval"):
        return column.cat.rename_categories(str)
    return None
