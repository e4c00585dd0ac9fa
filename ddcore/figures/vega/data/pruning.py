"""Leaving out the columns that a figure never uses, since they may be private."""

import re

from ddcore.figures.vega.spec import dicts_in, text_of
from ddcore.model import Json

# `datum` as a whole, or indexed by something other than a quoted name.
_ANY_FIELD = re.compile(r"""\bdatum\b(?!\.|\[['"][^'"]*['"]\])""")


def used_columns(specs: list[Json], datasets: dict[str, Json]) -> dict[str, Json]:
    """A column stays if its name appears anywhere in the specs, or if they may use all of a row."""
    # Escapes go, since a field's dots and quotes are written with them.
    text = text_of(specs).replace("\\", "")
    if _ANY_FIELD.search(text) or any(map(_takes_whole_rows, dicts_in(specs))):
        return datasets

    def is_named(column: str) -> bool:
        written = text_of(column)[1:-1].replace("\\", "")
        return bool(re.search(rf"""[."'\[]{re.escape(written)}(?![\w])""", text))

    def pruned(rows: Json) -> Json:
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            return rows
        unused = {name for name in {name for row in rows for name in row} if not is_named(name)}
        if not unused:
            return rows
        return [{name: cell for name, cell in row.items() if name not in unused} for row in rows]

    return {name: pruned(rows) for name, rows in datasets.items()}


def _takes_whole_rows(part: Json) -> bool:
    return (
        part.get("content") == "data"
        or "geoshape" in (part.get("mark"), part.get("type"))
        or ("lookup" in part and "fields" not in part.get("from", {}))
    )
