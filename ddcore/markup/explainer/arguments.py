"""The `NAME key=value` arguments of blocks, spans and fences."""

import json
import math
import re
from typing import NoReturn

import msgspec
from msgspec import Struct, field

from ddcore.markup import values
from ddcore.markup.context import SourceFile
from ddcore.model import Json

KEY = re.compile(r"([^\W\d][\w-]*)\s*=\s*")
QUOTED = re.compile(r"""'([^']*)'|[“"]([^”"]*)[”"]""")
WORD = re.compile(r"\S*")
SHORT_DECIMAL = re.compile(r"[-+]?\.[0-9]+")
# These hold text, in which a backslash is TeX's and a number is only a name.
TEXT_KEYS = ("alt", "caption", "title", "format", "color", "id", "name", "claim", "show")
# Names of parts, with or without a space after each comma, up to the next key.
PARTS = re.compile(r"[^\s,=\"'\[{]++(?:, *[^\s,=]++(?!=))+")


class Arguments(Struct):
    words: list[str] = field(default_factory=list)
    named: dict[str, Json] = field(default_factory=dict)

    def take(self, key: str, default: str = "") -> str:
        """Remove one of the block's own keys; what stays are a figure's parameters."""
        return str(self.named.pop(key, default))


def _not_finite(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


def _finite(text: str) -> float:
    return number if math.isfinite(number := float(text)) else _not_finite(text)


class _Decoder(json.JSONDecoder):
    def raw_decode(self, s: str, idx: int = 0) -> tuple[Json, int]:
        value, end = super().raw_decode(s, idx)
        msgspec.json.encode(value)  # which refuses half a character, such as "\ud83d"
        return value, end


JSON = _Decoder(parse_constant=_not_finite, parse_float=_finite)


def parse(file: SourceFile, text: str, line: int) -> Arguments:
    arguments, text = Arguments(), text.strip()
    while text:
        if key := KEY.match(text):
            try:
                arguments.named[key[1]], text = _value(file, key[1], text[key.end() :], line)
            except values.Unknown:
                text = text.partition("}}")[2]
        else:
            word, text = _word(text)
            arguments.words.append(word)
        text = text.lstrip(", \t\n")
    return arguments


def _word(text: str) -> tuple[str, str]:
    found = QUOTED.match(text) or WORD.match(text)
    assert found
    # A comma may part two arguments, but alone it is d3's format for thousands.
    word = found[found.lastindex] if found.lastindex else found[0].rstrip(",") or found[0]
    return word, text[found.end() :]


def _value(file: SourceFile, key: str, text: str, line: int) -> tuple[Json, str]:
    if key in TEXT_KEYS:
        found = re.match(r'"((?:[^"\\]|\\.)*)"', text) or values.VALUE.match(text)
        if not found:
            return _word(text)
        return found[1].replace('\\"', '"') if text[0] == '"' else found[0], text[found.end() :]
    if found := values.VALUE.match(text):
        return values.look_up(file, found[1], line), text[found.end() :]
    if key in ("highlight", "reveal") and (found := PARTS.match(text)):
        return found[0].replace(" ", ""), text[found.end() :]
    if text[:1] == "[":  # a list may hold values
        head, bracket, rest = text.rpartition("]")
        head = values.VALUE.sub(lambda m: json.dumps(values.look_up(file, m[1], line)), head)
        text = head + bracket + rest
    try:
        value, end = JSON.raw_decode(text)
        if text[end : end + 1] in ", \t\n":
            return value, text[end:]
    except ValueError, RecursionError:
        if text[:1] in tuple('[{"'):
            hint = 'write a number, a word, "two words", [0, 1] or {{ name }}'
            file.fail(line, f'the value of "{key}" is not valid JSON', hint)
    word, rest = _word(text)
    return float(word) if SHORT_DECIMAL.fullmatch(word) else word, rest
