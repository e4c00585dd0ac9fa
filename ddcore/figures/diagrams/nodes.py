"""A drawn diagram's nodes as parts, under the names that the author gave them."""

import base64
import json
import math
import re
from xml.etree.ElementTree import Element

_NODE = re.compile(r"merman-(?:flowchart|classId|state|entity)-(.+)-\d+")
_EDGE = re.compile(r"(?:L|id)_(.+)_\d+")
_TOUCHES = 12  # pixels, from the end of an arrow to its node


def mark_parts(root: Element) -> tuple[str, ...]:
    """An arrow and its label get the two parts that they join."""
    nodes = {element: name for element in root.iter() if (name := _name(element))}
    for element, name in nodes.items():
        element.set("data-part", name)
    # An arrow's id holds those of its ends, in one of two forms.
    known = {name: name for name in nodes.values()}
    known |= {e.get("id", "").removeprefix("merman-"): name for e, name in nodes.items()}
    joins = {}
    for group in root.iterfind(".//g[@class='root']"):
        near = {e: nodes[e] for e in group.iterfind("g[@class='nodes']/*") if e in nodes}
        for edge in group.iterfind("g/*[@data-et='edge']"):
            joins[edge.get("data-id")] = _named_ends(edge, known) or _touched(edge, near)
    for element in root.iter():
        _join(element, joins.get(element.get("data-id")))
    _join_messages(root)
    return tuple(dict.fromkeys(nodes.values()))


def _name(element: Element) -> str | None:
    classes, own = element.get("class", "").split(), element.get("id", "")
    if element.get("data-et") in ("participant", "life-line"):
        return element.get("data-id")
    if found := _NODE.fullmatch(own):
        return found[1]
    return own.removeprefix("merman-") if "cluster" in classes else None


def _named_ends(edge: Element, known: dict[str, str]) -> list[str] | None:
    both = found[1] if (found := _EDGE.fullmatch(edge.get("data-id", ""))) else ""
    splits = ((both[: bar.start()], both[bar.end() :]) for bar in re.finditer("_", both))
    return next(([known[a], known[b]] for a, b in splits if a in known and b in known), None)


def _touched(edge: Element, nodes: dict[Element, str]) -> list[str]:
    """A state diagram only numbers its arrows."""
    points = json.loads(base64.b64decode(edge.get("data-points", "")) or "[]")
    ends = points[:1] + points[-1:]
    return [name for node, name in nodes.items() if any(_gap(node, p) < _TOUCHES for p in ends)]


def _gap(node: Element, point: dict[str, float]) -> float:
    x, y, *_ = map(float, [*re.findall(r"-?[\d.]+", node.get("transform", "")), 0, 0])
    box = next(node.iter("rect"), node)
    across, down = (float(box.get(side, 0)) / 2 for side in ("width", "height"))
    return math.hypot(max(0, abs(point["x"] - x) - across), max(0, abs(point["y"] - y) - down))


def _join_messages(root: Element) -> None:
    """In a sequence diagram, a message's words come just before its arrow."""
    words = []
    for element in root:
        if element.get("class") == "messageText":
            words.append(element)
        elif element.get("data-et") == "message":
            for each in (*words, element):
                _join(each, [element.get("data-from", ""), element.get("data-to", "")])
            words = []


def _join(element: Element, parts: list[str] | None) -> None:
    if parts:
        element.set("data-joins", json.dumps(parts))
