"""A page's key: a digest of as much of its context as its templates can read."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ddcore.cache.digests import key_of
from ddcore.model import Article, FigureState


class Uses(Struct, frozen=True):
    """What a template names, with those that it extends or includes. None means anything."""

    variables: list[str] | None
    attributes: list[str] | None


class PageKeys:
    def __init__(self, shared: str, uses: Mapping[str, Uses]) -> None:
        self._shared, self._uses = shared, uses
        self._seen: dict[tuple[str, int], tuple[object, str]] = {}
        self._readable: dict[tuple[str, type], list[str]] = {}

    def of(self, template: str, context: Mapping[str, Any], own: Article | None) -> str:
        """All of the page's `own` article counts."""
        variables = self._uses[template].variables
        names = [name for name in context if variables is None or name in variables]
        seen = [self._visible(context[name], template) for name in names]
        return key_of(self._shared, template, names, seen, own and _whole(own))

    def _visible(self, value: Any, template: str) -> object:
        if not (value and isinstance(value, Struct | list)):
            return value
        # Many pages share a neighbour, and all of them the list of articles.
        if (place := (template, id(value))) not in self._seen:
            self._seen[place] = value, key_of(self._parts(value, template))
        return self._seen[place][1]

    def _parts(self, value: Any, template: str) -> object:
        if isinstance(value, list):
            return [self._visible(item, template) for item in value]
        attributes = self._uses[template].attributes
        if attributes is None and isinstance(value, Article):
            return _whole(value)
        if (kind := (template, type(value))) not in self._readable:
            names = value.__struct_fields__ if attributes is None else attributes
            self._readable[kind] = [name for name in names if hasattr(value, name)]
        parts = [getattr(value, name) for name in self._readable[kind]]
        # A method may read any field.
        return value if any(map(callable, parts)) else [self._visible(p, template) for p in parts]


def _whole(article: Article) -> object:
    """Its key stands for its page and document, and a figure's key for its drawings."""

    def brief(state: FigureState | None) -> object:
        return state and _without(state, "drawing", figure=_without(state.figure, "prepared"))

    states = [list(map(brief, group)) for group in article.states.values()]
    return _without(article, "page", "document", "whole", states=states, cover=brief(article.cover))


def _without(record: Struct, *names: str, **changes: object) -> Struct:
    return replace(record, **dict.fromkeys(names), **changes)
