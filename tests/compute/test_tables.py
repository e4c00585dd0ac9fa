"""What a `@table` may return, and how its cells are written."""

from datetime import datetime, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

from ddcore.authoring import table
from ddcore.compute.worker.tables import as_table
from ddcore.model import Column
from ddcore.problems import BuildError

COLUMNS = {"model": ["line", "cubic"], "error": [0.25, None], "n": [10, 20_000]}
ROWS = [{"model": "line", "error": 0.25, "n": 10}, {"model": "cubic", "n": 20_000}]


@pytest.mark.parametrize("result", [COLUMNS, ROWS, pd.DataFrame(COLUMNS), pl.DataFrame(COLUMNS)])
def test_every_kind_of_frame_gives_the_same_table(result):
    assert as_table(result, {"error": ".1%"}) == (
        Column(("model",), ("line", "cubic"), "text"),
        Column(("error",), ("25.0%", "–"), "number"),
        Column(("n",), ("10", "20,000"), "number"),
    )


@pytest.mark.parametrize(
    ("values", "form", "cells"),
    [
        ([0.5, 120.25], None, "0.50|120.25"),
        ([0.123456, -0.0, -0.9], None, "0.1235|0.0000|−0.9000"),
        ([0.99991, 0.99995], None, "0.99991|0.99995"),
        ([1e-9, 0.01, np.inf, np.nan], None, "10⁻⁹|0.01|∞|–"),
        (np.array([0.1, 0.2], np.float32), None, "0.1|0.2"),
        ([2019, 2024], None, "2019|2024"),
        ([2**63 + 1], None, "9,223,372,036,854,775,809"),
        ([Decimal("10.50"), True], None, "10.50|True"),
        ([datetime(2024, 3, 1), pd.NaT], None, "2024-03-01|–"),
        ([timedelta(seconds=-90.5)], None, "−0:01:30.5"),
        ([12.3, "diverged"], "{:.0f} ms", "12 ms|diverged"),
        ([1, 2], lambda n: "*" * n, "*|**"),
    ],
)
def test_cells(values, form, cells):
    assert "|".join(as_table({"a": values}, form and {"a": form})[0].cells) == cells


def test_one_format_is_for_the_floats():
    assert [c.cells for c in as_table({"n": [3], "x": [0.5]}, ".2f")] == [("3",), ("0.50",)]


def test_an_index_shows_unless_it_only_counts_rows():
    frame = pd.DataFrame({"opt": ["b", "a"], "width": [16, 64], "loss": [0.5, 0.25]})
    assert [c.kind for c in as_table(frame.sort_values("opt"), None)] == ["text", *["number"] * 2]
    assert as_table(frame.pivot(index="opt", columns="width", values="loss"), None) == (
        Column(("", "opt"), ("a", "b"), "index"),
        Column(("width", "16"), ("–", "0.5"), "number"),
        Column(("width", "64"), ("0.25", "–"), "number"),
    )


@pytest.mark.parametrize(
    ("result", "formats", "fragment"),
    [
        (3, None, "pandas or polars frame"),
        ({}, None, "no columns"),
        ({"a": [1], "b": [1, 2]}, None, '"b" has 2'),
        ({"a": np.eye(2)}, None, "(2, 2)"),
        ({"a": 1}, None, "as a list"),
        ({"a": range(100_001)}, None, "100,000 cells"),
        (pl.LazyFrame({"a": [1]}), None, ".collect()"),
        (COLUMNS, {"eror": ".1f"}, '"error"'),
        (COLUMNS, {"model": ".1f"}, 'the column "model"'),
    ],
)
def test_bad_tables(result, formats, fragment):
    with pytest.raises(BuildError) as caught:
        as_table(result, formats)
    assert fragment in f"{caught.value.problem.message} {caught.value.problem.hint}"


def test_formats_go_by_keyword():
    for misuse in (lambda: table({"a": ".1f"}), lambda: table(formats={"a": 2})):
        with pytest.raises(TypeError, match="formats="):
            misuse()
