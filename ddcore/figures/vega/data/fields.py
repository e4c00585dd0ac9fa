"""Finding the fields that would leave a chart empty. Vega draws those without complaint.

Where a transform's output cannot be known, as after a pivot, nothing is checked.
"""

import re
from collections.abc import Iterator

from ddcore.figures.vega.spec import DATUM, dicts_in, subviews
from ddcore.model import Json
from ddcore.problems import Problem, flaw, suggest

# A field's values, or None for a computed one. None in place of the table: nothing is known.
Columns = dict[str, list[Json] | None] | None

_DEFAULT_OUTPUTS = {"fold": ("key", "value"), "density": ("value", "density")}
_DEFAULT_OUTPUTS |= {"quantile": ("prob", "value")}
_FIELD_KEYS = ("field", "groupby", "fold", "flatten", "density", "regression", "loess", "on")


def check_fields(spec: Json) -> list[Problem]:
    """Also escapes, in place, the punctuation of fields that are columns as written."""
    flaws: list[Problem] = []
    _visit(spec, None, spec["datasets"], flaws)
    return list(dict.fromkeys(flaws))


def _visit(view: Json, columns: Columns, datasets: Json, flaws: list[Problem]) -> Columns:
    if source := view.get("data"):
        if "name" in source and source["name"] not in datasets:
            flaws.append(flaw(f'there is no data named "{source["name"]}"'))
        columns = _columns(source, datasets)
    for transform in view.get("transform", ()):
        flaws += _check_transform(transform, columns)
        columns = _after(transform, columns)
    # A layer's encoding serves all its children, and may use what any of them has.
    below = [_visit(child, columns, datasets, flaws) for child in subviews(view)] or [columns]
    shared = below[0] if len(below) == 1 else _union(below)
    for channel in dicts_in([view.get("encoding"), view.get("facet")]):
        if isinstance(channel.get("field"), str) and "op" not in channel and shared is not None:
            flaws += _check_channel(channel, shared)
    if shared is not None and (repeat := view.get("repeat")):
        for names in [repeat] if isinstance(repeat, list) else repeat.values():
            flaws += [found for name in names for found in _check_name(name, shared)]
    return shared


def _columns(source: Json, datasets: Json) -> Columns:
    rows = datasets.get(source.get("name"))
    if source.get("format") or not rows or not isinstance(rows, list):
        return None
    if not all(isinstance(row, dict) for row in rows):
        return None
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: [row.get(name) for row in rows] for name in names}


def _union(tables: list[Columns]) -> Columns:
    if None in tables:
        return None
    return {name: None for table in tables for name in table or ()}


def _check_transform(transform: Json, columns: Columns) -> Iterator[Problem]:
    if columns is None:
        return
    for part in dicts_in({key: value for key, value in transform.items() if key != "from"}):
        for key in _FIELD_KEYS:
            names = [name for name in _listed(part.get(key)) if isinstance(name, str)]
            if names and part.get("op") != "count":
                escaped = [_escaped(name, columns) for name in names]
                part[key] = escaped if isinstance(part[key], list) else escaped[0]
                yield from (found for name in escaped for found in _check_name(name, columns))
    expression = transform.get("calculate", transform.get("filter"))
    for dotted, quoted in re.findall(DATUM, expression if isinstance(expression, str) else ""):
        if (dotted or quoted) not in columns:
            yield _unknown(dotted or quoted, columns)


def _after(transform: Json, columns: Columns) -> Columns:
    if columns is None or "pivot" in transform or "params" in transform:
        return None
    made = [name for part in dicts_in(transform) for name in _listed(part.get("as"))]
    made += [name for key, names in _DEFAULT_OUTPUTS.items() if key in transform for name in names]
    made += transform.get("from", {}).get("fields", [])
    if "bin" in transform or "stack" in transform or "timeUnit" in transform:
        made += [f"{name}_end" for name in made]
    if "lookup" in transform and not made:
        return None
    kept = transform.get("groupby", []) if "aggregate" in transform else columns
    return dict.fromkeys([*(name.replace("\\", "") for name in kept), *made])


def _check_channel(channel: Json, columns: dict[str, list[Json] | None]) -> Iterator[Problem]:
    name = channel["field"]
    channel["field"] = _escaped(name, columns)
    if channel["field"] != name and isinstance(how := channel.get("aggregate", ""), str):
        channel.setdefault("title", f"{how.capitalize()} of {name}" if how else name)
    if channel.get("aggregate") in ("count", "distinct", "valid", "missing"):
        return
    yield from _check_name(channel["field"], columns)
    values = columns.get(name)
    if values and channel.get("type") == "quantitative" and "timeUnit" not in channel:
        yield from _check_numbers(name, values, channel)


def _check_numbers(name: str, values: list[Json], channel: Json) -> Iterator[Problem]:
    numbers, words = [], []
    for value in values:
        try:
            numbers.append(float(value))
        except TypeError, ValueError:
            words += [value] * (value is not None)
    # Among numbers, "n/a" is a gap. "1,5" is a number that would be dropped without a word.
    lost = [word for word in words if not numbers or re.search(r"\d", str(word))]
    scale = channel.get("scale") or {}
    bounds = {"domain", "domainMin", "aggregate", "bin"} & {*scale, *channel}
    unbounded_log = scale.get("type") == "log" and not bounds
    if lost:
        hint = "write it as a plain number, such as 1234.5" if numbers else "is it nominal, :N?"
        yield flaw(f'field "{name}" is encoded as a number, but holds "{lost[0]}"', hint)
    elif unbounded_log and numbers and min(numbers) <= 0 <= max(numbers):
        message = f'field "{name}" is on a log scale, but holds {min(numbers):g}'
        yield flaw(message, 'give the scale a domain above zero, or use type="symlog"')


def _check_name(name: str, columns: dict[str, list[Json] | None]) -> Iterator[Problem]:
    """`name` may be a path into a nested value, such as "a.b" or "a[0]"."""
    head = re.split(r"(?<!\\)[.\[]", name)[0]
    root = head.replace("\\", "")
    if not head:
        return
    values = columns.get(root) if head != name else None
    has_no_parts = values and not any(isinstance(value, dict | list | str) for value in values)
    if root not in columns or has_no_parts:
        yield _unknown(name.replace("\\", ""), columns)


def _escaped(name: str, columns: dict[str, list[Json] | None]) -> str:
    return re.sub(r"""([.\[\]'"])""", r"\\\1", name) if name in columns else name


def _unknown(name: str, columns: dict[str, list[Json] | None]) -> Problem:
    return flaw(f'its data has no field "{name}"', suggest(name, columns))


def _listed(value: Json) -> list[Json]:
    return value if isinstance(value, list) else [] if value is None else [value]
