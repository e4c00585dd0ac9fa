"""Opens the templates of theme format 1, whose records had other fields."""

from operator import attrgetter
from typing import Any

import jinja2
from markupsafe import Markup

from ddcore.model import Article, CompiledFigure, Fence, FigureState, View

_RENAMED: dict[tuple[type, str], str] = {
    (Article, "scenes"): "states",
    (FigureState, "exhibit"): "figure",
    (CompiledFigure, "chart"): "prepared",
    (View, "state"): "params",
    (Fence, "spec"): "text",
}


class MigratingEnvironment(jinja2.Environment):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.globals["minutes"] = attrgetter("minutes")
        self.globals["picture"] = lambda state, *args: Markup(state.drawing.picture(*args))

    def getattr(self, obj: Any, attribute: str) -> Any:
        return super().getattr(obj, _RENAMED.get((type(obj), attribute), attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        is_name = isinstance(argument, str)
        return super().getitem(
            obj, _RENAMED.get((type(obj), argument), argument) if is_name else argument
        )
