"""What the walk of a spec carries along, and what it finds."""

from typing import Literal, NamedTuple

from msgspec import Struct, field

from ddcore.figures.vega.spec import listed
from ddcore.model import Json

type Origin = tuple[str, str]  # a dataset's name, and one of its columns
# "moved" is a fold, flatten or lookup, which hands the values on untouched.
type Reading = Literal["category", "number", "date", "any", "moved"]


class Field(NamedTuple):
    origins: frozenset[Origin] = frozenset()  # the columns whose values it holds
    row: Table | None = None  # if it holds a whole row, as after a lookup


class Table(Struct, frozen=True):
    fields: dict[str, Field] = field(default_factory=dict)
    complete: bool = False  # It has no other fields. After a pivot, for one, they are unknown.
    whole: bool = False  # Every row of its dataset is still there.


class Scope(Struct, frozen=True):
    """What a part of a spec inherits from those around it."""

    spec: Json  # the whole panel
    table: Table = Table()
    plot: Json = None  # the outermost layer, whose scales it shares
    mark: Json = None
    encoding: Json = field(default_factory=dict)
    repeated: Json = field(default_factory=dict)
    selections: tuple[Json, ...] = ()
    names: tuple[str, ...] = ()

    def styles(self) -> list[Json]:
        """The mark's options, and then those that the config gives it."""
        config, kind = self.spec.get("config", {}), self.mark["type"]
        named = map(config.get("style", {}).get, [*listed(self.mark.get("style")), kind])
        return list(filter(None, [self.mark, *named, config.get(kind), config.get("mark")]))


class Use(Struct, frozen=True):
    name: str
    origins: frozenset[Origin]
    reading: Reading
    scope: Scope
    channel: str = ""  # if an encoding reads it
    definition: Json = None  # of that channel, or the predicate that reads it
    operator: str = ""  # if an expression reads it
    key: str = ""  # if only this part of each value is read, as in "properties.name"


class Unknown(NamedTuple):
    name: str
    known: list[str]


def cells_of(use: Use, datasets: Json) -> list[Json]:
    return [row.get(name) for dataset, name in sorted(use.origins) for row in datasets[dataset]]
