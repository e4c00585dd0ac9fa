r"""A `math` fence with a name is a figure, and each `\term{id}{...}` in it is a part."""

import re
from html import escape
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from ddcore.markup import colours
from ddcore.markup.context import Atom, Context
from ddcore.markup.explainer import figures
from ddcore.markup.math import formulas
from ddcore.markup.parser.blocks import FencedText, Grammar, Reader

NAMED = re.compile(r"(?<![\w-])name=")
TERM = re.compile(r"\\term\s*\{([^{}]+)\}\s*\{")
# The converter passes no attribute through, so each term goes in as a shade of its own.
SHADE, SHADED = "#02{:04X}", re.compile(r' style="color:#02([0-9A-F]{4});?"')
ID = re.compile(r' id="[^"]*"')


class _Named(dict[int, tuple[Atom, list[str], Atom]]):
    """By the place of its fence: the formula, its terms, and where links to it lead."""


def _fence(reader: Reader, fence: FencedText) -> bool:
    if fence.language != "math" or not NAMED.search(fence.arguments):
        return False
    context, terms = reader.context, list[str]()

    def shaded(found: re.Match[str]) -> str:
        terms.append(found[1].strip())
        return "{" + colours.to_tex(SHADE.format(len(terms) - 1))

    formula = formulas.add(reader.file, TERM.sub(shaded, fence.code), fence.line, display=True)
    formula.text, anchors = fence.code, context.stash.add("", "")
    context.state(_Named)[len(context.fences)] = formula, terms, anchors
    figures.place_fence(reader, fence)
    fence.element.text = anchors.key + (fence.element.text or "")
    return True


def finish(context: Context, root: Element) -> None:
    """A scroller shows a formula many times, so its labels' ids stay where it was typed."""
    for at, (formula, terms, anchors) in context.state(_Named).items():
        anchors.html = "".join(f"<span{own}></span>" for own in ID.findall(formula.html))
        text = _with_parts(ID.sub("", formula.html), terms)
        context.fences[at] = replace(context.fences[at], text=text)


def _with_parts(mathml: str, terms: list[str]) -> str:
    def part(found: re.Match[str]) -> str:
        index = int(found[1], 16)
        return f' data-part="{escape(terms[index])}"' if index < len(terms) else found[0]

    return SHADED.sub(part, mathml)


def extend(grammar: Grammar) -> None:
    grammar.fences.append(_fence)
