r"""`{{ name }}` in prose and `\val{name}` in math: values that figures.py computed."""

import re
from collections.abc import Mapping

from msgspec import Struct, field

from ddcore.markup.context import Atom, SourceFile, without_controls
from ddcore.markup.parser.blocks import Grammar
from ddcore.markup.parser.inline import Scan
from ddcore.model import Json, ParamSlot
from ddcore.problems import suggest

_EXPRESSION = r"\s*([^\W\d]\w*(?:\.\w+|\[[^\[\]{}\n]+\])*)\s*(?::([^{}\n]*))?"
VALUE = re.compile(rf"\{{\{{{_EXPRESSION}\}}\}}")
IN_FORMULA = re.compile(rf"\\val\s*\{{{_EXPRESSION}\}}")
STEP = re.compile(r"\.(\w+)|\[\s*[\"']?(.*?)[\"']?\s*\]")
NUMBER = re.compile(r"([-+]?[0-9][0-9,.]*)(?:e([-+][0-9]+))?(%?)")
# A power of a negative number, or of one with an exponent, needs brackets.
COMPOUND, POWER = re.compile(r"-[0-9]|[0-9.,]+e[-+]"), re.compile(r"\s*\^(?!\{?\\circ)")
# Holds a read-out's place while its formula is converted.
READOUT = re.compile("\ue001([0-9]+)\ue001")


class Readouts(Struct):
    """Those in a page's formulas."""

    all: list[tuple[Atom, ParamSlot]] = field(default_factory=list)


class Unknown(Exception):
    """A value cannot be had. The problem has been reported."""


def named(file: SourceFile, kind: str, name: str, line: int) -> Json:
    """A value, a claim or a table of the note's figures.py."""
    if (computed := file.computed) is None:
        if not file.host:  # an embedded note answers for itself on its own page
            hint = f"define it with @{kind} in a figures.py beside this page"
            file.fail(line, f'unknown {kind} "{name}": this folder has no figures.py', hint)
        raise Unknown
    known: Mapping[str, Json] = getattr(computed, f"{kind}s")
    if name in known:
        return known[name]
    if not computed.broken and name not in computed.failed:
        hint = suggest(name, known, f"define it with @{kind} in figures.py")
        file.fail(line, f'unknown {kind} "{name}"', hint)
    raise Unknown


def look_up(file: SourceFile, expression: str, line: int) -> Json:
    name = re.split(r"[.\[]", expression)[0]
    value = named(file, "value", name, line)
    for step in STEP.finditer(expression, len(name)):
        key = step[1] or step[2]
        try:
            value = value[int(key)] if isinstance(value, list) else value[key]
        except LookupError, TypeError, ValueError:
            hint = suggest(key, value) if isinstance(value, dict) else ""
            hint = f"it has {len(value)} items, from 0" if isinstance(value, list) else hint
            file.fail(line, f'the value "{expression[: step.start()]}" has no "{key}"', hint)
            raise Unknown from None
    return value


def written(value: Json, spec: str = "") -> str:
    if isinstance(value, list):
        return ", ".join(written(item, spec) for item in value)
    if isinstance(value, dict):
        return ", ".join(f"{key}: {written(item, spec)}" for key, item in value.items())
    if spec or not isinstance(value, float):
        return format(value, spec)
    # Four significant digits, but never fewer than the whole part.
    return f"{value:.0f}" if 1000 <= abs(value) < 1e15 else f"{value + 0.0:.4g}"


def _format(found: re.Match[str]) -> str:
    return (found[2] or "").strip().replace("\\%", "%")


def _text(file: SourceFile, found: re.Match[str], line: int) -> str:
    value, spec = look_up(file, found[1], line), _format(found)
    try:
        if re.search("[0-9]{4}", spec):
            raise ValueError("it asks for too many digits")
        return without_controls(written(value, spec))
    except (ArithmeticError, TypeError, ValueError) as failure:
        message = f'the value "{found[1]}" cannot be written as "{spec}": {failure}'
        file.fail(line, message, "use one of Python's formats, such as .2f, .1% or ,d")
        raise Unknown from None


def _in_prose(scan: Scan, found: re.Match[str]) -> Atom | str | None:
    if scan.file.computed is None:
        return None
    try:
        text = _text(scan.file, found, scan.line)
    except Unknown:
        text = found[0]
    # A number stays in the text, where emphasis next to it works as beside any word.
    return text if NUMBER.fullmatch(text) else scan.stash.literal(text)


def fill(file: SourceFile, text: str, line: int) -> str:
    """Values in text that holds no other markup, such as an `alt`."""

    def one(found: re.Match[str]) -> str:
        try:
            return _text(file, found, line)
        except Unknown:
            return found[0]

    return VALUE.sub(one, text) if file.computed else text


def fill_formula(file: SourceFile, tex: str, line: int) -> str:
    def one(found: re.Match[str]) -> str:
        here = line + tex.count("\n", 0, found.start())
        if file.computed and found[1] in file.computed.readouts:
            filled, is_one_term = _readout(file, found, here, file.computed.values), False
        else:
            try:
                text = _text(file, found, here)
            except Unknown:
                return "?"
            filled, is_one_term = _as_tex(text), not COMPOUND.match(text)
        return filled if is_one_term or not POWER.match(tex, found.end()) else f"({filled})"

    if "\\val" not in tex or "val" in file.page.macros or "val" in file.context.config.macros:
        return tex
    return IN_FORMULA.sub(one, tex)


def _readout(file: SourceFile, found: re.Match[str], line: int, values: Mapping[str, Json]) -> str:
    if (name := found[1]) in values:
        file.fail(line, f'"{name}" is both a @value and a live number', "rename one of them")
    readouts = file.context.state(Readouts).all
    slot = ParamSlot("readout", "", file.path, line, name, _format(found))
    readouts.append((file.context.stash.add(""), slot))
    return f"\\text{{\ue001{len(readouts) - 1}\ue001}}"


def _as_tex(text: str) -> str:
    if number := NUMBER.fullmatch(text):
        power = rf"\times 10^{{{int(number[2])}}}" if number[2] else ""
        return "{" + number[1].replace(",", "{,}") + power + number[3].replace("%", r"\%") + "}"
    words = {"\\": "∖", "^": "ˆ", "~": "∼"}
    return r"\text{" + re.sub(r"[\\^~{}$&#_%]", lambda m: words.get(m[0], "\\" + m[0]), text) + "}"


def extend(grammar: Grammar) -> None:
    grammar.tokens.add("{", VALUE, _in_prose)
    grammar.html_tokens.add("{", VALUE, _in_prose)
