"""MyST's directives are not read. Each shows as code, so that none is misread or lost."""

import re
from xml.etree.ElementTree import Element

from ddcore.markup.parser import highlight, quotes
from ddcore.markup.parser.blocks import Grammar, Reader
from ddcore.markup.parser.code import Fenced

DIRECTIVE = re.compile(r"( *)(`{3,}+(?=[^`]*$)|~{3,}+|:{3,}+) *(\{([A-Za-z][\w:-]*)\}(.*))")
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
    hint = f'write "{INSTEAD[name]}"' if name in INSTEAD else "write it in plain Markdown"
    message = f'"{{{name}}}" is a MyST directive, which is not read, so it shows as code'
    reader.file.warn(reader.line, message, hint)
    leaf = Fenced(Element("div"), marker, len(indent), "", reader.line, [head + "\n"])
    reader.add(leaf.element, leaf)
    return ""


def extend(grammar: Grammar) -> None:
    grammar.start("`~:", _directive)
