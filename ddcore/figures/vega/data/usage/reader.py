"""Recording what field names, predicates and expressions read."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ddcore.figures.vega.data.usage.records import Field, Reading, Scope, Table, Unknown, Use
from ddcore.figures.vega.expressions import COMPARISONS, DATUM, EQUALITIES, Node, parse
from ddcore.figures.vega.spec import (
    BOUNDS,
    dicts_in,
    escaped,
    expressions_in,
    listed,
    path_of,
    selections_in,
)
from ddcore.model import Json

type Named = tuple[str, Field]


class Reader:
    """Also escapes, in place, the punctuation of fields that are columns as written."""

    def __init__(self, specs: list[Json], columns: Mapping[str, Iterable[str]]) -> None:
        self.uses: list[Use] = []
        self.tables = {
            dataset: Table({n: Field(frozenset({(dataset, n)})) for n in names}, True, True)
            for dataset, names in columns.items()
        }
        # A layer's encoding serves all its children, and may use what any of them has.
        self._sought: dict[tuple[int, str], Unknown | None] = {}
        self._selected = _selected_fields(specs)
        self._options = {
            part.get("name"): bind["options"]
            for part in dicts_in(specs)
            if isinstance(bind := part.get("bind"), dict) and "options" in bind
        }

    def unknown(self) -> list[Unknown]:
        return list(filter(None, self._sought.values()))

    def any_table(self) -> Table:
        """For a dataset that could be any of them."""
        fields: dict[str, Field] = {}
        for table in self.tables.values():
            for name, found in table.fields.items():
                fields[name] = Field(fields.get(name, found).origins | found.origins)
        return Table(fields)

    def fields(self, holder: Json, key: str, reading: Reading, scope: Scope) -> list[Named]:
        """Under a key that names a field, or a list of them."""
        names = holder.get(key)
        if isinstance(names, dict):
            names = scope.repeated[names["repeat"]]
        if isinstance(names, list):
            places = (at for at, name in enumerate(names) if isinstance(name, str))
            return [self.field(names, at, reading, scope) for at in places]
        return [self.field(holder, key, reading, scope)] if isinstance(names, str) else []

    def field(
        self, holder: Json, key: str | int, reading: Reading, scope: Scope, **where: Json
    ) -> Named:
        if holder[key] in scope.table.fields:
            holder[key] = escaped(holder[key])
        name = ".".join(path := path_of(holder[key]) or [""])
        found = self.read(path, reading, scope, **where)
        self._seek(holder, name, found is not None, scope.table)
        return name, found or Field()

    def predicate(self, test: Json, scope: Scope, step: Json = None) -> None:
        if isinstance(test, str):
            self.expression(parse(test), scope, step)
        elif "field" in test:
            bounds = [bound for key in BOUNDS for bound in listed(test.get(key))]
            dated = "timeUnit" in test or any(type(b) is dict and "expr" not in b for b in bounds)
            reading = "date" if dated else _like(next(iter(bounds), None))
            lenient = scope if step else replace(scope, table=replace(scope.table, complete=False))
            self.field(test, "field", reading, lenient, definition=test)
            for tree in expressions_in(test):
                self.expression(tree, scope)
        else:
            for name in self._selected.get(test.get("param"), ()):
                self.read([name] if name in scope.table.fields else path_of(name), "any", scope)
            for part in (part for key in ("and", "or", "not") for part in listed(test.get(key))):
                self.predicate(part, scope, step)

    def expression(self, tree: Node, scope: Scope, step: Json = None) -> None:
        """In a `step` of the transforms, a field that is not there is a mistake."""
        due = [(tree, Node(""))]
        while due:
            node, parent = due.pop()
            base, keys = node.chain()
            if base != DATUM:
                due += ((part, node) for part in node.parts)
                continue
            due += ((key, node) for key in keys)
            inner = [str(key.value) for key in keys[1:2] if key.kind == "literal"]
            match keys:
                case [Node("literal", name), *_]:
                    reading, path = _expected(node, parent), [str(name), *inner]
                    operator = parent.value if parent.kind == "call" else parent.kind
                    found = self.read(path, reading, scope, operator=operator)
                    if step:
                        self._seek(step, path[0], found is not None, scope.table)
                case [Node("name", signal), *_] if signal in self._options:
                    for option in self._options[signal]:
                        self.read([str(option), *inner], "any", scope)
                case _:
                    self.row(scope)

    def datasets(self, tree: Node, scope: Scope) -> None:
        """An expression anywhere may reach into a dataset by its name."""

        def within(name: Node) -> Scope:
            # A selection's store holds only what was read already.
            other = Table() if str(name.value).endswith("_store") else self.any_table()
            return replace(scope, table=self.tables.get(name.value, other))

        due = [tree]
        while due:
            base, keys = (node := due.pop()).chain()
            match base, keys:
                case Node("call", "length", [Node("call", "data")]), _:
                    pass
                case Node("call", "data", [name]), [_, Node("literal", key), *_]:
                    self.read([str(key)], "any", within(name))
                case Node("call", "pluck", [Node("call", "data", [name]), Node("literal", key)]), _:
                    self.read([str(key)], "any", within(name))
                case Node("call", "indata", [name, Node("literal", key), _]), _:
                    self.read([str(key)], "any", within(name))
                case Node("call", "data" | "indata", [name, *_]), _:
                    self.row(within(name))
                case _:
                    due += node.parts

    def row(self, scope: Scope) -> None:
        self._record("", Field(row=scope.table), "any", scope)

    def read(self, path: list[str], reading: Reading, scope: Scope, **where: Json) -> Field | None:
        """None if there is no such field."""
        found = scope.table.fields.get(path[0])
        if found and found.row and path[1:]:
            return self.read(path[1:], reading, replace(scope, table=found.row), **where) or Field()
        if found and path[1:]:
            self._record(".".join(path), found, "any", scope, key=path[1])
            return Field()
        if found:
            self._record(path[0], found, reading, scope, **where)
        return found

    def _record(self, name: str, found: Field, how: Reading, scope: Scope, **where: Json) -> None:
        if found.row is None:
            self.uses.append(Use(name, found.origins, how, scope, **where))
        elif where.get("operator") not in ("?", "!", "&&", *EQUALITIES):  # These only ask for one.
            for inner, part in found.row.fields.items():
                self._record(inner, part, "any", scope)

    def _seek(self, holder: Json, name: str, found: bool, table: Table) -> None:
        if found or not table.complete:
            self._sought[id(holder), name] = None
        else:
            self._sought.setdefault((id(holder), name), Unknown(name, list(table.fields)))


def _selected_fields(specs: list[Json]) -> dict[str, list[str]]:
    """The fields that each selection compares, in any view that tests it."""
    parts = list(dicts_in(specs))
    repeats = [part["repeat"] for part in parts if {"spec", "repeat"} <= part.keys()]
    lists = [names for r in repeats for names in (r.values() if isinstance(r, dict) else [r])]
    selected = {}
    for part in (part for part in parts if isinstance(part.get("params"), list)):
        for name, selection in selections_in(part["params"]).items():
            select = selection["select"]
            usual = ("x", "y", "longitude", "latitude") if select["type"] == "interval" else ()
            channels = [
                view["encoding"].get(channel)
                for view in dicts_in(part)
                if isinstance(view.get("encoding"), dict)
                for channel in select.get("encodings", usual)
            ]
            fields = [*select.get("fields", ()), *(c.get("field") for c in dicts_in(channels))]
            # Without either, a selection takes the fields of its starting value.
            fields += [key for start in dicts_in(selection.get("value")) for key in start]
            if any(isinstance(found, dict) for found in fields):
                fields += [repeated for names in lists for repeated in names]
            selected[name] = [found for found in fields if isinstance(found, str)]
    return selected


def _expected(node: Node, parent: Node) -> Reading:
    """What an expression takes a field for."""
    if parent.kind in ("*", "/", "%") or (parent.kind == "-" and len(parent.parts) == 1):
        return "number"
    others = [part for part in parent.parts if part is not node and part.kind == "literal"]
    return _like(others[0].value) if parent.kind in COMPARISONS and others else "any"


def _like(value: Json) -> Reading:
    return "category" if isinstance(value, str) else "any"
