"""Vega's expressions, a small part of JavaScript, as trees."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from ddcore.problems import BuildError

_TOKEN = re.compile(
    r"""\s*(?:(?P<number>0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)"""
    r"""|(?P<text>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?P<name>[\w$]+)"""
    r"""|(?P<sign>[=!]==?|>>>|<<|>>|[<>]=|&&|\|\||\S)|(?P<end>$))""",
    re.DOTALL,
)
_PATTERN = re.compile(r"(?:[^/\\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/\w*")
_ESCAPE = re.compile(r"\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{([\da-fA-F]+)\}|(.))", re.DOTALL)
_CONTROLS = dict(zip("nrtbfv0\n", [*"\n\r\t\b\f\v\0", ""], strict=True))
_WORDS = {"true": True, "false": False, "null": None}

EQUALITIES = ("==", "===", "!=", "!==")
COMPARISONS = (*EQUALITIES, "<", ">", "<=", ">=")
_LEVELS = (
    *("||", "&&", "|", "^", "&", "== === != !==", "< > <= >= in instanceof"),
    *("<< >> >>>", "+ -", "* / %"),
)
_PRECEDENCE = {sign: rank for rank, level in enumerate(_LEVELS, 1) for sign in level.split()}


class Node(NamedTuple):
    """`kind` is an operator, "literal", "name", "member", "call", "list" or "?"."""

    kind: str
    value: Any = None  # of a literal; or the name of a signal or function
    parts: tuple[Node, ...] = ()

    def walk(self) -> Iterator[Node]:
        due = [self]
        while due:
            yield (node := due.pop())
            due += node.parts

    @property
    def field(self) -> str | None:
        """For `datum.x` or `datum["x"]`, "x"."""
        is_field = self.kind == "member" and self.parts[0] == DATUM
        return str(self.parts[1].value) if is_field and self.parts[1].kind == "literal" else None

    def chain(self) -> tuple[Node, list[Node]]:
        """For `a.b[c]`, `a` and the two keys."""
        base, keys = self, list[Node]()
        while base.kind == "member":
            base, keys = base.parts[0], [base.parts[1], *keys]
        return base, keys

    def names(self) -> set[str]:
        return {node.value for node in self.walk() if node.kind == "name"}

    def terms(self) -> list[Node]:
        """Those that `&&` joins."""
        return [t for part in self.parts for t in part.terms()] if self.kind == "&&" else [self]

    def equated(self) -> tuple[str, str] | None:
        """For `datum.k == K`, either way round, the field and the signal."""
        for one, other in (self.parts, self.parts[::-1]) if self.kind in ("==", "===") else ():
            if one.field is not None and other.kind == "name":
                return one.field, other.value
        return None


DATUM = Node("name", "datum")


@lru_cache(maxsize=1024)
def parse(text: str) -> Node:
    try:
        parser = _Parser(text)
        tree = parser.expression()
        parser.expect("")
    except ValueError, RecursionError:
        shown = text if len(text) < 80 else f"{text[:77]}..."
        raise BuildError(f'"{shown}" is not an expression', "check its expressions") from None
    return tree


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._kind = self._token = ""
        self._next()

    def _next(self) -> str:
        found = _TOKEN.match(self._text, self._at)
        assert found and found.lastgroup
        last, self._kind, self._at = self._token, found.lastgroup, found.end()
        self._token = found[self._kind]
        return last

    def _skip(self, token: str) -> bool:
        if found := self._token == token:
            self._next()
        return found

    def expect(self, token: str) -> None:
        if not self._skip(token):
            raise ValueError(token)

    def expression(self) -> Node:
        test = self._binary(1)
        if not self._skip("?"):
            return test
        then = self.expression()
        self.expect(":")
        return Node("?", None, (test, then, self.expression()))

    def _binary(self, least: int) -> Node:
        left = self._unary()
        while (rank := _PRECEDENCE.get(self._token, 0)) >= least:
            left = Node(self._next(), None, (left, self._binary(rank + 1)))
        return left

    def _unary(self) -> Node:
        if self._token in ("+", "-", "!", "~"):
            return Node(self._next(), None, (self._unary(),))
        node = self._atom()
        while self._token in (".", "[", "("):
            if self._skip("("):
                node = Node("call", node.value, self._items(")"))
            elif self._skip("."):
                node = Node("member", None, (node, Node("literal", self._next())))
            elif self._skip("["):
                node = Node("member", None, (node, self.expression()))
                self.expect("]")
        return node

    def _atom(self) -> Node:
        if self._token == "/" and (pattern := _PATTERN.match(self._text, self._at)):
            self._at = pattern.end()
            self._next()
            return Node("literal")
        kind, token = self._kind, self._next()
        if kind == "number":
            is_hex = token[1:2] in ("x", "X")
            return Node("literal", int(token, 16) if is_hex else _number(token))
        if kind == "text":
            return Node("literal", _ESCAPE.sub(_unescaped, token[1:-1]))
        if kind == "name":
            return Node("literal", _WORDS[token]) if token in _WORDS else Node("name", token)
        if token in ("[", "{"):
            return Node("list", None, self._items("]" if token == "[" else "}"))
        if token != "(":
            raise ValueError(token)
        inner = self.expression()
        self.expect(")")
        return inner

    def _items(self, end: str) -> tuple[Node, ...]:
        """Of an object, its values."""
        items = []
        while not self._skip(end):
            if end == "}":
                self._next()
                self.expect(":")
            items.append(self.expression())
            if self._token != end:
                self.expect(",")
        return tuple(items)


def _number(token: str) -> float:
    return int(token) if token.isdigit() else float(token)


def _unescaped(found: re.Match[str]) -> str:
    code = found[1] or found[2] or found[3]
    return chr(int(code, 16)) if code else _CONTROLS.get(found[4], found[4])
