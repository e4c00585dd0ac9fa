"""Reads the value of one front-matter entry. Scalars stay as typed, so `1.10` is not `1.1`."""

import re
from typing import Any
lazy import tomllib

lazy import yaml

Value = str | list[Any] | dict[str, Any]

LIMIT = 20_000  # characters
DEPTH = 3  # a list of authors, each a mapping, and a level to spare
NOTHING = frozenset({"", "~", "null", "Null", "NULL"})
# The forms that nearly all pages keep to. They spare the import of PyYAML and most of its time.
PLAIN = re.compile(r"""(?![\s"'\[{|>])(?:[^\n#]|(?<=\S)#|#(?=\d))+""")
QUOTED = re.compile(r""""([^"\\\n]*)"|'([^'\n]*)'""")
WORDS = r"\w[\w ./+-]*"
FLOW_LIST = re.compile(rf"\[ *(?:{WORDS}(?:,(?: *\n )? *{WORDS})*)?\]")
BLOCK_LIST = re.compile(rf" *\n( *- ){WORDS}(?:\n\1{WORDS})*")


def read_yaml(text: str) -> Value:
    """Raises ValueError. Words that are not YAML, such as `[WIP] Bias: a tour`, are text."""
    line = text.strip()
    if line in NOTHING:
        return ""
    if quoted := QUOTED.fullmatch(line):
        return quoted[1] or quoted[2] or ""
    if "\n" not in text and PLAIN.fullmatch(line):
        return line
    if FLOW_LIST.fullmatch(line):
        return [item.strip() for item in line[1:-1].split(",") if item.strip()]
    if BLOCK_LIST.fullmatch(text):
        return [item.strip()[2:].strip() for item in line.split("\n")]
    return _composed(text)


def _composed(text: str) -> Value:
    if len(text) > LIMIT:
        raise ValueError(f"it is longer than the limit of {LIMIT:,} characters")
    spaced = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text.lstrip(" \t"))
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        mapping: Any = yaml.compose(f"key: {spaced}", loader)
        return _plain(mapping.value[0][1], DEPTH, [LIMIT])
    except (yaml.YAMLError, RecursionError) as failure:
        if "\n" not in text or PLAIN.match(text.partition("\n")[0].strip()):
            return without_comment(text)
        raise ValueError(f"it is not valid YAML ({getattr(failure, 'problem', '')})") from failure


def without_comment(text: str) -> str:
    return re.sub(r"\s#\s.*", "", text).strip()


def _plain(node: Any, depth: int, budget: list[int]) -> Value:
    budget[0] -= 1  # aliases can repeat a node without end
    if budget[0] < 0:
        raise ValueError(f"it has more than {LIMIT:,} items")
    if isinstance(node.value, str):
        return "" if not node.style and node.value in NOTHING else node.value
    if not depth:
        return ""
    if node.id == "sequence":
        return [_plain(item, depth - 1, budget) for item in node.value]
    return {str(_plain(k, 0, budget)): _plain(v, depth - 1, budget) for k, v in node.value}


def read_toml(text: str) -> Value:
    try:
        return as_typed(tomllib.loads(f"key = {text}")["key"])
    except (tomllib.TOMLDecodeError, RecursionError) as failure:
        raise ValueError("it is not valid TOML") from failure


def as_typed(value: object) -> Value:
    """A TOML value, with text for each scalar, as front matter has."""
    if isinstance(value, list):
        return [as_typed(item) for item in value]
    if isinstance(value, dict):
        return {key: as_typed(item) for key, item in value.items()}
    return str(value)
