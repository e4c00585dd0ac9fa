"""Mermaid's text as a drawing in the house style, or else as code with a warning."""

import json
import re
from html import escape
from xml.etree.ElementTree import Element, SubElement

import mmdr
from msgspec.structs import replace

from ddcore.charts.colors import BLUE, CATEGORIES, GOLD, INK, LIGHT, PAPER, QUIET, RULE
from ddcore.figures.diagrams.nodes import mark_parts
from ddcore.figures.drawings import frames, svg
from ddcore.figures.drawings.inlining import inlined, shorten, size_of
from ddcore.figures.drawings.palette import Palette
from ddcore.model import Prepared
from ddcore.problems import BuildError, warning

MOST_LINES = 500
_WIDEST = 900  # pixels, for a figure that reaches past the column of text
_COLOURS = {
    LIGHT[INK]: "textColor primaryTextColor titleColor signalTextColor noteTextColor",
    LIGHT[QUIET]: "lineColor signalColor actorLineColor labelBoxBorderColor",
    LIGHT[PAPER]: "background edgeLabelBackground labelBackgroundColor rowOdd rowEven",
    LIGHT[RULE]: "clusterBorder tertiaryBorderColor",
    LIGHT[BLUE]: "primaryBorderColor",
    LIGHT[GOLD]: "noteBorderColor",
    "#e9f0f9": "primaryColor",
    "#f6f4ee": "tertiaryColor clusterBkg labelBoxBkgColor",
    "#fbf2d9": "noteBkgColor secondaryColor",
}
_HOUSE = {
    "theme": "base",
    "look": "classic",
    "htmlLabels": False,  # HTML labels would be drawn apart from their nodes.
    "themeVariables": {name: value for value, names in _COLOURS.items() for name in names.split()}
    | {"fontSize": "15px", "useGradient": False, "dropShadow": "none"}
    | {f"pie{n}": LIGHT.get(colour, colour) for n, colour in enumerate(CATEGORIES, 1)}
    | {"pieOpacity": 1, "pieSectionTextColor": LIGHT[PAPER], "pieStrokeColor": LIGHT[PAPER]}
    | {"pieOuterStrokeWidth": "0px", "pieTitleTextSize": "20px"},
    "flowchart": {"minNodeWidth": 0, "padding": 10, "nodeSpacing": 30, "rankSpacing": 40},
    "state": {"minNodeWidth": 0},
    "sequence": {"mirrorActors": False, "width": 90, "height": 44, "actorMargin": 30}
    | {"diagramMarginX": 12},
}
_CSS = f"""text, tspan {{ font-family: var(--sans) !important }}
.edgeLabel .background {{ display: none }}
.edgeLabel text {{ stroke: {PAPER} !important; stroke-width: 8px; paint-order: stroke !important }}
.edgeLabel tspan {{ stroke-linejoin: round }}"""
_COMMENT = re.compile(r"^[ \t]*%%(?!\{).*", re.M)
_ACROSS = re.compile(r"^(\s*(?:flowchart|graph|direction)\s+)(?:LR|RL)\b", re.M)
_FORMULA = re.compile(r"\$\$.+\$\$")


def prepared(typed: str) -> Prepared:
    text = _COMMENT.sub("", typed)
    try:
        return frames.prepared([_frame(text)])
    except BuildError as cause:
        code = escape(re.sub(r"\n\n+", "\n", text).strip("\n"))
        shown = frames.flowing(f'<pre tabindex="0"><code>{code}</code></pre>')
        fault = cause.problem
        message = f"shown as code, since {fault.message}"
        return replace(shown, problems=(warning("", fault.line, message, fault.hint),))


def _frame(text: str) -> frames.Frame:
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise BuildError(f"it has over {MOST_LINES} lines", "split it into several diagrams")
    for number, line in enumerate(lines, 1):
        if _FORMULA.search(line):
            raise BuildError("a label holds a formula", "write it in Unicode, as x²", line=number)
    try:
        root = _drawn(text)
    except ValueError as cause:
        reason = str(cause).partition("): ")[2] or str(cause)
        number = _first_line_with(str(cause), lines)
        raise BuildError(f"it cannot be drawn: {reason}", line=number) from None
    wide, narrow = frames.rooms(None).values()
    roots = {"wide": root, "narrow": root}
    if svg.readable_size(root, narrow)[0] > narrow and _ACROSS.search(text):
        upright = min(root, _drawn(_ACROSS.sub(r"\1TB", text)), key=size_of)
        roots = {"wide": upright if svg.readable_size(root, wide)[0] > _WIDEST else root}
        roots["narrow"] = upright
    sizes = {v: svg.readable_size(roots[v], room) for v, room in frames.rooms(None).items()}
    if roots["narrow"] is roots["wide"]:
        del roots["narrow"]
    [parts, *_] = [mark_parts(each) for each in roots.values()]
    description = svg.description_of(root) or _labels(root)
    pictures = {variant: inlined(each, Palette()) for variant, each in roots.items()}
    return frames.Frame(pictures, sizes, parts, description)


def _render(text: str) -> str:
    return str(mmdr.render(f"{text}\n%%{{init: {json.dumps(_HOUSE)}}}%%\n").svg())


def _drawn(text: str) -> Element:
    root = svg.read(_render(text))
    SubElement(root, "style").text = _CSS
    used = {value.removeprefix("url(").strip("#)") for e in root.iter() for value in _pointers(e)}
    for parent in root.iter():
        shorten(parent)
        parent[:] = [e for e in parent if e.tag not in ("marker", "symbol") or e.get("id") in used]
    return root


def _pointers(element: Element) -> list[str]:
    return [value for key, value in element.items() if "marker" in key or "href" in key]


def _first_line_with(error: str, lines: list[str]) -> int:
    """Mermaid names no line. The fault is in the one whose removal changes the error."""
    for count in range(len(lines) - 1, 0, -1):
        try:
            _render("\n".join(lines[:count]))
        except ValueError as cause:
            if str(cause) == error:
                continue
        return count + 1
    return 1


def _labels(root: Element) -> str:
    rows = ([*text] or [text] for text in root.iter("text"))
    labels = (" ".join("".join(row.itertext()) for row in label).strip() for label in rows)
    return "A diagram: " + ", ".join(dict.fromkeys(filter(None, labels)))
