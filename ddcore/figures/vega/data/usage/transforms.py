"""What each of Vega-Lite's transforms reads, and which fields come out of it."""

from msgspec.structs import replace

from ddcore.figures.vega.data.usage.reader import Named, Reader
from ddcore.figures.vega.data.usage.records import Field, Reading, Scope, Table
from ddcore.figures.vega.expressions import parse
from ddcore.figures.vega.spec import listed
from ddcore.model import Json

COUNTS = ("count", "distinct", "valid", "missing")
# These give one of the values as it is.
PICKS = ("min", "max", "first_value", "last_value", "nth_value", "lag", "lead")


def follow(step: Json, scope: Scope, reader: Reader) -> tuple[Table, dict[str, Field]]:
    """The fields that it passes on, and those that it computes."""
    table, outputs = scope.table, listed(step.get("as"))

    def read(key: str, reading: Reading) -> list[Named]:
        return reader.fields(step, key, reading, scope)

    groups = dict(read("groupby", "category"))
    for order in listed(step.get("sort")):
        reader.fields(order, "field", "any", scope)
    made = dict.fromkeys(outputs, Field())
    match step:
        case {"calculate": text}:
            reader.expression(tree := parse(text), scope, step)
            return table, {step["as"]: table.fields.get(tree.field or "", Field())}
        case {"filter": _} | {"sample": _}:
            reader.predicate(step.get("filter", {}), scope, step)
            return replace(table, whole=False), {}
        case {"aggregate": parts} | {"joinaggregate": parts} | {"window": parts}:
            made = {part["as"]: _summary(part, scope, reader) for part in parts}
            return Table(groups, True) if "aggregate" in step else replace(table, whole=False), made
        case {"bin": _} | {"timeUnit": _} | {"stack": _} | {"extent": str()}:
            for key in ("field", "stack", "extent"):
                read(key, "date" if "timeUnit" in step else "number")
            return table, made | {f"{name}_end": Field() for name in outputs[:1]}
        case {"density": _} | {"quantile": _}:
            usual = ("value", "density") if read("density", "number") else ("prob", "value")
            read("quantile", "number")
            return Table(groups, True), made or dict.fromkeys(usual, Field())
        case {"regression": _} | {"loess": _}:
            pair = [*read("on", "any"), *read("regression", "number"), *read("loess", "number")]
            along, fitted = _renamed(step, outputs, pair)
            return Table(groups, not step.get("params")), {along: pair[0][1], fitted: Field()}
        case {"flatten": _}:
            moved = _renamed(step, outputs, read("flatten", "moved"))
            return Table(table.fields | moved, table.complete), {}
        case {"fold": _}:
            key, value = outputs + ["key", "value"][len(outputs) :]
            origins = frozenset(c for _, found in read("fold", "moved") for c in found.origins)
            return replace(table, fields=table.fields | {key: Field(), value: Field(origins)}), {}
        case {"impute": _}:
            read("impute", "number")
            read("key", "any")
        case {"pivot": _}:
            read("pivot", "category")
            read("value", "any")
            return Table(groups), {}
        case {"lookup": _}:
            read("lookup", "category")
            return replace(table, whole=False), _looked_up(step, scope, reader)
    return table, made


def _renamed(step: Json, outputs: list[str], inputs: list[Named]) -> dict[str, Field]:
    """Names its outputs, since Vega-Lite would keep the escapes of its inputs' names."""
    step["as"] = [*outputs, *(name for name, _ in inputs[len(outputs) :])]
    return dict(zip(step["as"], (found for _, found in inputs), strict=False))


def _summary(summary: Json, scope: Scope, reader: Reader) -> Field:
    op = summary["op"]
    if op in ("argmin", "argmax", "values"):
        reader.fields(summary, "field", "any", scope)
        return Field(row=scope.table)
    reading: Reading = "category" if op in COUNTS else "any" if op in PICKS else "number"
    # For "rank()", Altair writes a field with no name.
    needs_none = op == "count" or summary.get("field") == ""
    found = [] if needs_none else reader.fields(summary, "field", reading, scope)
    return found[0][1] if found and op in PICKS else Field()


def _looked_up(step: Json, scope: Scope, reader: Reader) -> dict[str, Field]:
    source, outputs = step["from"], listed(step.get("as"))
    if "param" in source:
        other = replace(scope, table=reader.any_table())
    else:
        other = replace(scope, table=reader.tables.get(source["data"].get("name"), Table()))
    reader.fields(source, "key", "category", other)
    if "fields" in source:
        return _renamed(step, outputs, reader.fields(source, "fields", "moved", other))
    return dict.fromkeys(outputs or listed(source.get("param")), Field(row=other.table))
