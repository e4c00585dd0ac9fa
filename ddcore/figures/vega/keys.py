"""Marks that carry the `key` channel, by which they glide from one state to the next."""

from ddcore.figures.vega.repairs import encoding_of
from ddcore.figures.vega.spec import dicts_in
from ddcore.model import Json


def expose_keys(vega: Json) -> bool:
    """Put each mark's key on its items, for theme/lazy/glide/. Works in place; True if any has one.

    Vega itself would draw one item for each key, and so only one point of a keyed line.
    """
    marks = [mark for part in dicts_in(vega) for mark in part.get("marks", ()) if "key" in mark]
    for mark in marks:
        encoding_of(mark)["glideKey"] = {"field": mark.pop("key")}
    return bool(marks)
