"""Giving a drawing's ids, classes and styles a reach of their own, inside a page."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

import tinycss2
from tinycss2.serializer import serialize_identifier

type Rename = Callable[[str], str]
type Rewrite = Callable[[str, str], str | None]  # a property and its value; None drops it

_GROUPS = ("media", "supports", "container", "layer")
_PSEUDO_ELEMENTS = (":", "before", "after")  # after a colon
_TIMED = re.compile(r"(?<![\w.-])([A-Za-z_][\w-]*)(?=\.[a-z])")  # as in begin="fade.end + 1s"


class Renaming:
    """Addresses on other hosts go too, since a page is whole offline."""

    def __init__(
        self,
        ids: Rename,
        classes: Rename,
        scope: str,
        animations: Rename | None = None,
        encloses: bool = True,
    ) -> None:
        """`scope` is a selector for an element that `encloses` the drawing, or else for its own."""
        self._ids, self._classes, self._scope, self._encloses = ids, classes, scope, encloses
        self._animation = animations or classes
        self._animations: set[str] = set()

    def attribute(self, name: str, value: str) -> str:
        """Any but `style`."""
        if name == "id":
            return self._ids(value)
        if name == "class":
            return " ".join(map(self._classes, value.split()))
        if name in ("href", "xlink:href"):
            return f"#{self._ids(unquote(value[1:]))}" if value.startswith("#") else value
        if name in ("begin", "end"):
            return _TIMED.sub(lambda found: self._ids(found[1]), value)
        if "url(" in value.lower() and not name.startswith("data-"):
            return self._values(tinycss2.parse_component_value_list(value))
        return value

    def stylesheet(self, css: str, rewrite: Rewrite = lambda _, value: value) -> str:
        rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
        named = (rule for rule in rules if getattr(rule, "lower_at_keyword", "") == "keyframes")
        self._animations.update(tinycss2.serialize(rule.prelude).strip() for rule in named)
        return self._rules(rules, rewrite, self._scope)

    def declarations(self, css: str, rewrite: Rewrite = lambda _, value: value) -> str:
        return self._rules(_block(css), rewrite, "").removesuffix(";")

    def _rules(self, rules: list[Any], rewrite: Rewrite, scope: str) -> str:
        return "".join(text for rule in rules for text in self._rule(rule, rewrite, scope))

    def _rule(self, rule: Any, rewrite: Rewrite, scope: str) -> Iterator[str]:
        if rule.type == "declaration":
            value = self._values(rule.value, rule.lower_name.startswith("animation")).strip()
            if new := rewrite(rule.lower_name, value):
                yield f"{rule.name}:{new}{'!important' * rule.important};"
        elif rule.type == "qualified-rule":
            selectors = ",".join(self._selectors(rule.prelude, scope))
            yield f"{selectors}{{{self._rules(_block(rule.content), rewrite, '')}}}"
        elif rule.type == "at-rule" and rule.content is not None:
            kind, prelude = rule.lower_at_keyword, self._values(rule.prelude, animates=True)
            if kind in (*_GROUPS, "keyframes", "font-face"):
                inner = self._rules(_block(rule.content), rewrite, scope * (kind in _GROUPS))
                yield f"@{kind}{prelude}{{{inner}}}"

    def _selectors(self, tokens: list[Any], scope: str) -> Iterator[str]:
        commas = [at for at, token in enumerate(tokens) if token == ","]
        for start, end in zip([-1, *commas], [*commas, len(tokens)], strict=True):
            own = tokens[start + 1 : end]
            if self._encloses or not scope:
                # One that starts with "+" or "~" would reach the drawing's neighbours.
                yield f"{scope} {self._selector(own).strip().lstrip('+~')}".strip()
            else:
                yield self._narrowed(own, scope)

    def _narrowed(self, tokens: list[Any], scope: str) -> str:
        """Only its subject need be in the drawing, so it can ask for the page's theme."""
        pairs = enumerate(pairwise(tokens))
        starts = (at for at, (a, b) in pairs if a == ":" and b.serialize() in _PSEUDO_ELEMENTS)
        at = next(starts, len(tokens))
        subject = self._selector(tokens[:at]).strip()
        subject = "svg" if subject in (":root", "html", "body") else subject
        return subject + scope + self._selector(tokens[at:]).strip()

    def _selector(self, tokens: list[Any]) -> str:
        pieces: list[str] = []
        for token in tokens:
            after = pieces[-1] if pieces else ""
            if token.type == "hash":
                pieces.append(f"#{serialize_identifier(self._ids(token.value))}")
            elif token.type == "ident" and after == ".":
                pieces.append(serialize_identifier(self._classes(token.value)))
            elif token.type == "ident" and after == ":" and token.lower_value == "root":
                pieces.append("is(svg)" if self._encloses else "root")
            elif token.type == "function":
                pieces.append(f"{token.name}({self._selector(token.arguments)})")
            else:
                pieces.append(token.serialize())
        return "".join(pieces)

    def _values(self, tokens: list[Any], animates: bool = False) -> str:
        pieces = []
        for token in tokens:
            if token.type == "url":
                pieces.append(self._url(token.value))
            elif token.type == "function" and token.lower_name.endswith(
                ("url", "src", "image-set")
            ):
                texts = (part.value for part in token.arguments if part.type == "string")
                pieces.append(self._url(next(texts, "")))
            elif token.type == "function":
                pieces.append(f"{token.name}({self._values(token.arguments)})")
            elif animates and token.type == "ident" and token.value in self._animations:
                pieces.append(serialize_identifier(self._animation(token.value)))
            elif token.type != "error":
                pieces.append(token.serialize())
        return "".join(pieces)

    def _url(self, address: str) -> str:
        if address.startswith("#"):
            return f"url(#{serialize_identifier(self._ids(unquote(address[1:])))})"
        return f'url("{address.replace('"', "%22")}")' if address.startswith("data:") else "none"


def _block(css: Any) -> list[Any]:
    return list(tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True))
