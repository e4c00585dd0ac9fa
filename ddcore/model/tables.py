"""A table that an author's Python made, with every cell already written out."""

from typing import Literal

from msgspec import Struct


class Column(Struct, frozen=True):
    heads: tuple[str, ...]  # from the top; neighbours share those that they start with alike
    cells: tuple[str, ...]
    kind: Literal["index", "number", "text"]  # those of the index come first, and name the rows


type Table = tuple[Column, ...]
