"""Turns what a `@table` returned into columns of text."""

from collections.abc import Mapping
from typing import Any

from ddcore.compute.worker.tables import cells
from ddcore.compute.worker.tables.frames import Series, columns_of
from ddcore.model import Column, Table
from ddcore.problems import BuildError, suggest


def as_table(result: Any, formats: Any) -> Table:
    columns = columns_of(result)
    if isinstance(formats, Mapping):
        _check_names(formats, columns)
    depth = max(len(column.heads) for column in columns)
    return tuple(_written(column, _format_of(column, formats), depth) for column in columns)


def _check_names(formats: Mapping[Any, Any], columns: list[Series]) -> None:
    known = [name for column in columns for name in column.names]
    for name in formats:
        if name not in known:
            hint = suggest(str(name), (each for each in known if isinstance(each, str)))
            raise BuildError(f"has a format for {name!r}, but no such column", hint)


def _format_of(column: Series, formats: Any) -> Any:
    if isinstance(formats, Mapping):
        return next((formats[name] for name in column.names if name in formats), None)
    has_floats = any(isinstance(value, float) for value in column.values)
    return formats if has_floats and not column.is_index else None


def _written(column: Series, form: Any, depth: int) -> Column:
    heads = ("",) * (depth - len(column.heads)) + column.heads
    try:
        texts = tuple(cells.written(column.values, form, column.is_index))
    except (TypeError, ValueError, LookupError) as failure:
        if callable(form):
            raise
        message = f'cannot write the column "{heads[-1]}" as {form!r}: {failure}'
        hint = 'use one of Python\'s formats, such as ".2f", ".1%" or "{:.0f} ms"'
        raise BuildError(message, hint) from None
    if column.is_index:
        return Column(heads, texts, "index")
    return Column(heads, texts, "number" if cells.are_numbers(column.values) else "text")
