"""Splits a page into front matter and body, and reads the front matter's entries.

Scalars stay as typed, so `1.10` is not `1.1`. Where the whole does not parse, each entry is read
alone, so that another tool's keys cannot spoil a page and every problem has a line.
"""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any, NamedTuple
lazy import tomllib

lazy import yaml

from ddcore.sources.drafts import flagged_header, flagged_line
from ddcore.sources.fields import Value, from_toml, plain_spaces

OPENING = re.compile(r"\s*(-{3,}|\+{3})[ \t]*\n")
CLOSING = re.compile(r"\n(?:-{3,}|\.{3}|\+{3})[ \t]*(?:\n|\Z)")
KEY = r"""["']?(\w[\w .-]{0,60}?)["']?[ \t]*"""
YAML_KEY, TOML_KEY = re.compile(KEY + ":(?!//)"), re.compile(KEY + "=")
HUGOS_TABLE = re.compile(r"(?im)^[ \t]*\[+ *(cascade|_?build)\b")
HASH_OF_TAG = re.compile(r"(?<=[ \[,])#(?=\w)")  # which to YAML would start a comment
LIMIT = 20_000  # characters; the parser recurses in C
DEPTH = 3  # a list of authors, each a mapping, and a level to spare
NOTHING = frozenset({"", "~", "null", "Null", "NULL"})


class Entry(NamedTuple):
    key: str  # in lower case; empty for a line that is not `key: value`
    line: int
    value: Value = ""  # of a known key only
    typed: str = ""  # the value's own text, if it is on one line
    flaw: str = ""


class Parts(NamedTuple):
    entries: list[Entry]
    body: str
    first_line: int = 1
    unclosed: bool = False
    flagged_line: int = 0  # one that seems to say "draft" but is no proper entry


# By path: a page's text up to the end of its front matter, and the entries in that. Kept from one
# build to the next, it spares the parser and its import.
Parsed = dict[str, tuple[str, list[Entry]]]


def split(path: str, text: str, known: Container[str], parsed: Parsed) -> Parts:
    opening = OPENING.match(text)
    if not opening:
        return Parts([], text, flagged_line=flagged_header(text, 1))
    start = opening.end()
    closing = CLOSING.search(text, start - 1)
    end, resume = closing.span() if closing else _first_gap(text, start)
    first = text.count("\n", 0, start) + 1
    block, is_toml = plain_spaces(text[start:end]), opening[1] == "+++"
    head, entries = parsed.get(path, ("", []))
    if head != text[:end]:
        entries = _toml_entries(block, first) if is_toml else yaml_entries(block, known, first)
        parsed[path] = text[:end], entries
    lines = block.split("\n")
    proper = {entry.line for entry in entries if entry.key in known}
    suspects = lines if closing else text[start:].split("\n", 100)[:100]
    if not _is_front_matter(entries, lines, bool(proper), bool(closing)):
        return Parts([], text, flagged_line=flagged_line(suspects, first))
    first_line = text.count("\n", 0, resume) + 1
    body, flagged = text[resume:], flagged_line(suspects, first, proper)
    if not flagged and (not entries or OPENING.match(body)):  # a doubled line, or a second block
        flagged = flagged_header(body, first_line)
    return Parts(entries, body, first_line, not closing, flagged)


def _first_gap(text: str, start: int) -> tuple[int, int]:
    gap = text.find("\n\n", start)
    return (len(text), len(text)) if gap < 0 else (gap, gap + 1)


def _is_front_matter(entries: list[Entry], lines: list[str], ours: bool, shut: bool) -> bool:
    """A page may also open with a horizontal rule, and have another further down."""
    if ours:
        return bool(entries[0].key or lines[0].strip())
    if not shut or not entries:
        return shut and not any(line.strip() for line in lines)
    return bool(lines[0].strip()) and all(entry.key for entry in entries)


def yaml_entries(text: str, known: Container[str], first: int = 1) -> list[Entry]:
    with suppress(ValueError):
        return list(_mapping(text, known, first))
    return [
        _alone(key, rest, line) if key in known else Entry(key, line)
        for key, rest, line in _pieces(text, first, YAML_KEY)
    ]


def _mapping(text: str, known: Container[str], first: int) -> Iterator[Entry]:
    """Raises ValueError."""
    if len(text) > LIMIT:
        raise ValueError(f"it is longer than the limit of {LIMIT:,} characters")
    try:
        root: Any = yaml.compose(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError) as failure:
        raise ValueError(f"it is not valid YAML ({getattr(failure, 'problem', '')})") from failure
    if not isinstance(root, yaml.MappingNode) or any(
        name.id != "scalar" or ":" in name.value for name, _ in root.value
    ):
        raise ValueError('it is not "key: value"')
    ends = [name.start_mark.index for name, _ in root.value[1:]] + [len(text)]
    for (name, node), end in zip(root.value, ends, strict=False):
        key, line = name.value.lower(), first + name.start_mark.line
        if key not in known:
            yield Entry(key, line)
            continue
        rest = text[name.end_mark.index : end].partition(":")[2]
        if key in ("tag", "tags") and HASH_OF_TAG.search(rest):
            yield _alone(key, rest, line)
            continue
        on_one_line = node.end_mark.line == name.start_mark.line
        typed = _without_comment(rest.partition("\n")[0]) if on_one_line else ""
        value = _value(node, DEPTH, [LIMIT])
        # YAML would take the end of "Lecture #3" for a comment, and "!important" for a type.
        if re.match(r"!(?!!)|\s*#\d", typed.removeprefix(str(value))):
            value = typed
        yield Entry(key, line, value, typed)


def _value(node: Any, depth: int, budget: list[int]) -> Value:
    budget[0] -= 1  # aliases can repeat a node without end
    if budget[0] < 0:
        raise ValueError(f"it has more than {LIMIT:,} items")
    if node.id == "scalar":
        return "" if not node.style and node.value in NOTHING else node.value
    if not depth:
        return ""
    if node.id == "sequence":
        return [_value(item, depth - 1, budget) for item in node.value]
    return {str(_value(k, 0, budget)): _value(v, depth - 1, budget) for k, v in node.value}


def _alone(key: str, rest: str, line: int) -> Entry:
    """Words that are not YAML, such as `[WIP] Bias: a tour`, are text."""
    rest = HASH_OF_TAG.sub("", rest) if key in ("tag", "tags") else rest
    spaced = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), rest.lstrip(" \t"))
    try:
        return next(_mapping(f"{key}: {spaced}", {key}, line))
    except ValueError as flaw:
        if len(rest) < LIMIT and ("\n" not in rest or spaced[0] not in "\n\"'[{|>#"):
            return Entry(key, line, _without_comment(rest))
        return Entry(key, line, flaw=str(flaw))


def _without_comment(text: str) -> str:
    return re.sub(r"\s#\s.*", "", text).strip()


def _toml_entries(text: str, first: int) -> list[Entry]:
    pieces = list(_pieces(text, first, TOML_KEY))
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        if table := {key.lower(): from_toml(value) for key, value in tomllib.loads(text).items()}:
            own = [Entry(key, line, table[key]) for key, _, line in pieces if key in table]
            for header in HUGOS_TABLE.finditer(text):
                key, line = header[1].lower(), first + text.count("\n", 0, header.start())
                own += [Entry(key, line, table[key])] if key in table else []
            return own or [Entry("[table]", first)]  # The keys of a table are not the page's.
    entries = []
    for key, rest, line in pieces:
        try:
            entries.append(Entry(key, line, from_toml(tomllib.loads(f"key = {rest}")["key"])))
        except tomllib.TOMLDecodeError, RecursionError:
            entries.append(Entry(key, line, flaw="it is not valid TOML"))
    return entries


def _pieces(text: str, first: int, pattern: re.Pattern[str]) -> Iterator[tuple[str, str, int]]:
    """For each line at the margin: its key if it has one, all that follows that, and its number."""
    margin = next((len(s) - len(s.lstrip()) for s in text.split("\n") if s.strip()), 0)
    for piece in re.split(r"\n(?=[^-\s#\]}])", re.sub(rf"(?m)^[ \t]{{{margin}}}", "", text)):
        if piece[:1] == "[" and pattern is TOML_KEY:
            return
        if found := pattern.match(piece):
            yield found[1].lower(), piece[found.end() :].rstrip(), first
        elif piece[:1] not in " \t\n-#]}":
            yield "", piece, first
        first += piece.count("\n") + 1
