"""Reads CSV and TSV files as spreadsheets and people write them."""

from ddcore.figures.vega.data.tables.columns import typed_column
from ddcore.figures.vega.data.tables.grid import read_grid
from ddcore.figures.vega.data.tables.numbers import custom_of
from ddcore.model import Json
from ddcore.problems import BuildError

__all__ = ["read_table"]


def read_table(text: str, name: str) -> list[dict[str, Json]]:
    """The rows of the file called `name`, typed by column. It raises rather than guess."""
    try:
        columns, delimiter = read_grid(text)
        custom = custom_of(columns, delimiter)
        values = [typed_column(column, custom) for column in columns]
    except BuildError as flaw:
        raise BuildError(f"{name}, {flaw}") from None
    names = [column.name for column in columns]
    return [dict(zip(names, row, strict=True)) for row in zip(*values, strict=True)]
