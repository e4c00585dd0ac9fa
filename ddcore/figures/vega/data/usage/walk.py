"""The walk itself, from a panel down to each mark and channel."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, MutableMapping

from msgspec.structs import replace

from ddcore.figures.vega.data.usage.reader import Reader
from ddcore.figures.vega.data.usage.records import Origin, Reading, Scope, Table, Use
from ddcore.figures.vega.data.usage.transforms import COUNTS, PICKS, follow
from ddcore.figures.vega.spec import expressions_in, listed, selections_in, subviews
from ddcore.model import Json

_GEOMETRY = ("type", "geometry", "geometries", "coordinates", "features")
# In the first four, `datum` is a tick and not a row.
_READ_APART = ("axis", "legend", "header", "scale", "condition", "test")
_NUMERIC_CHANNELS = ("latitude", "longitude", "xError", "yError")
_NUMERIC_SCALES = ("linear", "log", "sqrt", "pow", "symlog")


class Usage:
    def __init__(self, specs: list[Json], columns: Mapping[str, Iterable[str]]) -> None:
        """`columns` has those of each dataset that is a list of rows."""
        self.tables = {*columns}
        self.made: set[str] = set()  # by the author's transforms
        self.overwritten: set[str] = set()  # those of them that replace a field
        self._reader = Reader(specs, columns)
        for spec in specs:
            self._visit(spec, Scope(spec))
            for tree in expressions_in(spec):
                self._reader.datasets(tree, Scope(spec))
        self.uses, self.unknown = self._reader.uses, self._reader.unknown()
        self.by_column: dict[Origin, list[Use]] = {}
        for use in self.uses:
            for origin in sorted(use.origins):
                self.by_column.setdefault(origin, []).append(use)

    def _visit(self, part: Json, scope: Scope) -> None:
        if source := part.get("data"):
            scope = replace(scope, table=self._reader.tables.get(source.get("name"), Table()))
        for step in part.get("transform", ()):
            kept, made = follow(step, scope, self._reader)
            self.made |= made.keys()
            self.overwritten |= made.keys() & kept.fields.keys() if kept.complete else made.keys()
            scope = replace(scope, table=replace(kept, fields=kept.fields | made))
        repeat = part.get("repeat", {})
        scope = replace(
            scope,
            plot=scope.plot or (part if "layer" in part or "mark" in part else None),
            encoding=_inherited(part.get("encoding", {}), scope.encoding),
            repeated=scope.repeated | ({"repeat": repeat} if isinstance(repeat, list) else repeat),
            selections=(*scope.selections, *selections_in(part.get("params")).values()),
            names=(*scope.names, *listed(part.get("name"))),
        )
        facet = part.get("facet", {})
        for channel, definition in ({"facet": facet} if "field" in facet else facet).items():
            self._channel(channel, definition, scope)
        for child in subviews(part):
            self._visit(child, scope)
        if mark := part.get("mark"):
            self._mark(replace(scope, mark=mark if isinstance(mark, dict) else {"type": mark}))

    def _mark(self, scope: Scope) -> None:
        reader, styles = self._reader, scope.styles()
        for channel, definitions in scope.encoding.items():
            for definition in listed(definitions):
                self._channel(channel, definition, scope)
        for tree in expressions_in(styles):
            reader.expression(tree, scope)
        tip = next((style["tooltip"] for style in styles if "tooltip" in style), None)
        if tip == {"content": "data"} and "tooltip" not in scope.encoding:
            reader.row(scope)
        for name in _GEOMETRY if scope.mark["type"] == "geoshape" else ():
            reader.read([name], "any", scope)
        for selection in scope.selections:
            # Altair lifts a selection to the top, and a repeat puts words before its view's name.
            homes = listed(selection.get("views"))
            if not homes or any(home.endswith(scope.names) for home in homes):
                reader.predicate({"param": selection["name"]}, scope)

    def _channel(self, channel: str, definition: Json, scope: Scope) -> None:
        if not isinstance(definition, Mapping):
            return
        reader, name, how = self._reader, definition.get("field"), definition.get("aggregate")
        reading = _reading(channel, definition, scope.encoding)
        where = {"channel": channel, "definition": definition}
        if isinstance(name, dict):
            names = scope.repeated[name["repeat"]]
            for index in range(len(names)):
                reader.field(names, index, reading, scope, **where)
        elif how == "count":
            reader.uses.append(Use("count", frozenset(), "number", scope, channel, definition))
        elif name is not None:
            holder = next(m for m in getattr(definition, "maps", [definition]) if "field" in m)
            reader.field(holder, "field", reading, scope, **where)
            if holder["field"] != name and isinstance(how or "", str):
                holder.setdefault("title", f"{how.capitalize()} of {name}" if how else name)
        for key in how if isinstance(how, dict) else ():
            reader.field(how, key, "any", scope)
        if isinstance(order := definition.get("sort"), dict) and order.get("op") != "count":
            reader.fields(order, "field", "any", scope)
        for condition in listed(definition.get("condition")):
            reader.predicate(condition.get("test", {"param": condition.get("param")}), scope)
            self._channel(channel, condition, scope)
        for tree in expressions_in({k: v for k, v in definition.items() if k not in _READ_APART}):
            reader.expression(tree, scope)


def _inherited(own: Json, above: Json) -> Json:
    """As Vega-Lite merges a layer's encoding into a child's."""
    merged = dict(above)
    for channel, mine in own.items():
        theirs = above.get(channel)
        extends = isinstance(mine, dict) and isinstance(theirs, MutableMapping) and "field" in mine
        merged[channel] = ChainMap(mine, theirs) if extends else mine
    return {channel: part for channel, part in merged.items() if part}


def _reading(channel: str, definition: Json, encoding: Json) -> Reading:
    """As Vega-Lite takes it, where the type is left out."""
    how, scale = definition.get("aggregate"), definition.get("scale") or {}
    if "timeUnit" in definition or definition.get("formatType") == "time":
        return "date"
    if how in COUNTS:
        return "category"
    summed = isinstance(how, str) and how not in PICKS
    if summed or definition.get("bin") or channel.startswith(_NUMERIC_CHANNELS):
        return "number"
    primary = encoding.get(channel.removesuffix("2"))
    kind = definition.get("type", primary.get("type") if isinstance(primary, Mapping) else None)
    if kind == "temporal" or scale.get("type") in ("time", "utc"):
        return "date"
    if kind == "quantitative" or (not kind and scale.get("type") in _NUMERIC_SCALES):
        return "number"
    listing = [*listed(scale.get("domain")), *listed(definition.get("sort"))]
    # A format, an order or a domain of numbers asks for values, and not for their spelling.
    valued = how or definition.get("format") or channel == "order" or kind == "geojson"
    return "any" if valued or any(isinstance(item, int | float) for item in listing) else "category"
