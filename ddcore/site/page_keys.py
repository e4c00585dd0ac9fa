"""A page's key: a digest of as much of its context as its templates can read."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ddcore.cache.digests import key_of
from ddcore.model import Article, FigureState

_NESTED = Struct, list


class Uses(Struct, frozen=True):
    """What a template names, with those that it extends or includes. None means anything."""

    variables: list[str] | None
    attributes: list[str] | None


class PageKeys:
    def __init__(self, shared: str, uses: Mapping[str, Uses]) -> None:
        self._shared, self._uses = shared, uses
        # One list for all templates, so that each article is read once.
        self._named = sorted({name for each in uses.values() for name in each.attributes or ()})
        self._seen: dict[tuple[bool, int], tuple[object, str]] = {}
        self._readable: dict[tuple[bool, type], list[str]] = {}

    def of(self, template: str, context: Mapping[str, Any], own: Article | None) -> str:
        """All of the page's `own` article counts."""
        uses = self._uses[template]
        names = [name for name in context if uses.variables is None or name in uses.variables]
        seen = [self._visible(context[name], uses.attributes is None) for name in names]
        return key_of(self._shared, template, names, seen, own and _whole(own))

    def _visible(self, value: Any, reads_all: bool) -> object:
        if not (value and isinstance(value, _NESTED)):
            return value
        # Many pages share a neighbour, and all of them the list of articles.
        if (place := (reads_all, id(value))) not in self._seen:
            self._seen[place] = value, key_of(self._parts(value, reads_all))
        return self._seen[place][1]

    def _parts(self, value: Any, reads_all: bool) -> object:
        if isinstance(value, list):
            return [self._visible(item, reads_all) for item in value]
        if reads_all and isinstance(value, Article):
            return _whole(value)
        if (kind := (reads_all, type(value))) not in self._readable:
            names = value.__struct_fields__ if reads_all else self._named
            self._readable[kind] = [name for name in names if hasattr(value, name)]
        parts = [getattr(value, name) for name in self._readable[kind]]
        if any(map(callable, parts)):  # A method may read any field.
            return value
        return [self._parts(p, reads_all) if p and isinstance(p, _NESTED) else p for p in parts]


def _whole(article: Article) -> object:
    """Its key stands for its page and document, and a figure's key for its drawings."""

    def brief(state: FigureState | None) -> object:
        return state and _without(state, "drawing", figure=_without(state.figure, "prepared"))

    states = [list(map(brief, group)) for group in article.states.values()]
    return _without(article, "page", "document", "whole", states=states, cover=brief(article.cover))


def _without(record: Struct, *names: str, **changes: object) -> Struct:
    return replace(record, **dict.fromkeys(names), **changes)
