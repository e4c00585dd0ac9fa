"""MyST's directives and roles are not read. Each shows whole, so none is misread or lost."""

import re
from xml.etree.ElementTree import Element

from ddcore.markup.parser import highlight, quotes
from ddcore.markup.parser.blocks import Grammar, Reader
from ddcore.markup.parser.code import Fenced
from ddcore.markup.parser.inline import Scan

DIRECTIVE = re.compile(r"( *)(`{3,}+(?=[^`]*$)|~{3,}+|:{3,}+) *(\{([A-Za-z][\w:-]*)\}(.*))")
ROLE = re.compile(r"(?<![\w$\\{])\{([a-z][\w:+-]++)\}(?=`++[^`]++`)")
OPTION = re.compile(r"[ >]*:[\w-]+:")
# Besides the languages that Pygments knows.
QUARTO_CELLS = ("mermaid", "dot", "ojs", "d3", "tikz", "asis", "Rcpp")
INSTEAD = {
    "math": "$$ ... $$",
    "figure": "::: figure FILE",
    "image": "![words](FILE)",
    "include": "![[note]]",
    "literalinclude": "::: code FILE",
    **{name: f"::: {name}" for name in quotes.TONES},
}
INSTEAD_OF_ROLE = {
    "math": "$...$",
    "eq": "@eq:NAME",
    "ref": "@sec:ID",
    "numref": "@fig:NAME",
    "doc": "[words](FILE)",
    "download": "[words](FILE)",
    "cite": "[@KEY]",
}


def _hint(instead: str | None) -> str:
    return f'write "{instead}"' if instead else "write it in plain Markdown"


def _is_ours(reader: Reader, marker: str, name: str, argument: str) -> bool:
    """Braces also hold a callout's name after colons, and a language in Quarto's fences."""
    if name in reader.context.figure_languages:
        return True
    if argument.strip():
        return False
    if marker[0] == ":":
        following = "".join(reader.lines[reader.index + 1 : reader.index + 2])
        return name.removeprefix("callout-") in quotes.TONES and not OPTION.match(following)
    return name in QUARTO_CELLS or bool(reader.context.memo.call(highlight.lexer_name, name))


def _directive(reader: Reader, text: str) -> str | None:
    if not (found := DIRECTIVE.match(text)):
        return None
    indent, marker, head, name, argument = found.groups()
    if _is_ours(reader, marker, name, argument):
        return None
    message = f'"{{{name}}}" is a MyST directive, which is not read, so it shows as code'
    reader.file.warn(reader.line, message, _hint(INSTEAD.get(name)))
    leaf = Fenced(Element("div"), marker, len(indent), "", reader.line, [head + "\n"])
    reader.add(leaf.element, leaf)
    return ""


def _role(scan: Scan, found: re.Match[str]) -> None:
    message = f'"{found[0]}" is a MyST role, which is not read, so it shows as typed'
    scan.file.warn(scan.line, message, _hint(INSTEAD_OF_ROLE.get(found[1].partition(":")[0])))


def extend(grammar: Grammar) -> None:
    grammar.start("`~:", _directive)
    grammar.tokens.add("{", ROLE, _role)
