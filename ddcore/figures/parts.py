"""The named parts of a figure, which steps reveal and highlight."""

from collections.abc import Mapping

from ddcore.model import CompiledFigure, Json
from ddcore.problems import BuildError, suggest

AT_REST: Mapping[str, Json] = frozendict(highlight=[], hidden=[])
SETTERS = ("highlight", "reveal")


def names(value: Json) -> list[str]:
    """As in `highlight=a,b`."""
    written = value if isinstance(value, list) else ("" if value is None else str(value)).split(",")
    return list(filter(None, (str(name).strip() for name in written)))


def checked(figure: CompiledFigure, setter: str, value: Json, state: Json) -> dict[str, Json]:
    """The change that it makes to `state`. An error is worded as those of `params.checked`."""
    known = figure.prepared.parts
    named = [name for name in names(value) if name != "none" or name in known]
    for name in (name for name in named if name not in known):
        hint = suggest(name, known, f"it has {', '.join(known[:8])} and more")
        raise BuildError(f'{setter}={name}, but figure "{figure.name}" has no such part', hint)
    if setter == "reveal":
        return {"hidden": [part for part in state["hidden"] if part not in named]}
    return {setter: named}
