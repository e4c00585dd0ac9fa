"""Finds the parts of an SVG drawing that can never show, such as an editor's hidden layers."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import tinycss2

from ddcore.addresses import CSS_URL

INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
ADDRESSES = ("href", "xlink:href", "src")
SIMPLE_SELECTOR = re.compile(r"\*|[.#]?[\w-]+")
HIDING = {"display": ("none",), "visibility": ("hidden", "collapse"), "opacity": ("0", "0.0", "0%")}


def unseen_elements(root: Element) -> set[Element]:
    """Hidden elements, but for those that the rest refers to and the groups around these."""
    styles = _Styles(root)
    unseen: set[Element] = set()
    for element in root.iter():
        if element is not root and element not in unseen and styles.hide(element):
            unseen.update(element.iter())
    if not unseen:
        return unseen
    parents = {child: parent for parent in root.iter() for child in parent}
    by_id = {e.attrib["id"]: e for e in reversed(root.findall(".//*[@id]"))}
    needed = [e for e in unseen if e.tag in ("style", "symbol")]  # they work from anywhere
    needed += _referred_to((e for e in root.iter() if e not in unseen), by_id)
    done = set()
    while needed:
        if (element := needed.pop()) in done:
            continue
        done.add(element)
        back = [e for e in element.iter() if e in unseen]
        while (element := parents.get(element, root)) in unseen:
            back.append(element)
        unseen.difference_update(back)
        needed += _referred_to(back, by_id)
    return unseen


def _referred_to(elements: Iterable[Element], by_id: dict[str, Element]) -> Iterator[Element]:
    for element in elements:
        css = [*element.attrib.values(), element.text or "" if element.tag == "style" else ""]
        urls = [url for text in css for url in CSS_URL.findall(text)]
        for url in (*urls, *(element.get(key, "") for key in ADDRESSES)):
            if url.startswith("#") and (name := unquote(url[1:]).strip()) in by_id:
                yield by_id[name]


class _Styles:
    """Enough of the cascade to tell what can never show. What may show counts as shown."""

    def __init__(self, root: Element) -> None:
        self._rules: dict[str, list[tuple[int, dict[str, str]]]] = {}  # by selector, numbered
        # The properties that an animation, a script or a rule beyond us may change.
        self._changing = {element.get("attributeName") for element in root.iter()}
        handlers = (key for e in root.iterfind(".//*") for key in e.attrib if key[:2] == "on")
        if root.find(".//script") is not None or any(handlers):
            self._changing.update(HIDING)
        self._animated = {e for e in root.iter() if any("attributeName" in c.attrib for c in e)}
        css = "".join(style.text or "" for style in root.iter("style"))
        self._read(tinycss2.parse_stylesheet(css, skip_comments=True), always=True)

    def _read(self, rules: list[Any], always: bool) -> None:
        for number, rule in enumerate(rules):
            if not getattr(rule, "content", None):
                continue
            inside = tinycss2.parse_blocks_contents(rule.content, skip_comments=True)
            self._read(inside, always=False)
            values = _declared(inside)
            is_plain = always and rule.type == "qualified-rule"
            for selector in map(str.strip, tinycss2.serialize(rule.prelude).split(",")):
                if is_plain and SIMPLE_SELECTOR.fullmatch(selector):
                    self._rules.setdefault(selector, []).append((number, values))
                else:
                    self._changing.update(k for k, v in values.items() if v not in HIDING[k])

    def hide(self, element: Element) -> bool:
        values = self._values(element)
        hiding = {name for name, value in values.items() if value in HIDING[name]}
        if element.get(f"{{{INKSCAPE}}}groupmode") != "layer" or element in self._animated:
            hiding -= self._changing
        if "display" in hiding:
            return True
        if "visibility" in hiding and element.tag in ("g", "text", "image"):
            return all(self._values(e).get("visibility") != "visible" for e in element.iter())
        # A transparent shape may be there to be clicked, and a transparent word takes up room.
        return "opacity" in hiding and element.tag == "g"

    def _values(self, element: Element) -> dict[str, str]:
        values = {name: element.attrib[name].strip() for name in HIDING if name in element.attrib}
        classes = [f".{name}" for name in element.get("class", "").split()]
        for selectors in (["*"], [element.tag], classes, [f"#{element.get('id')}"]):
            rules = [rule for selector in selectors for rule in self._rules.get(selector, ())]
            for _, declared in sorted(rules, key=lambda rule: rule[0]):
                values |= declared
        return values | _inline(element.get("style", ""))


@lru_cache(maxsize=1024)
def _inline(style: str) -> dict[str, str]:
    if not any(name in style.lower() for name in HIDING):  # Plots have thousands of styles.
        return {}
    return _declared(tinycss2.parse_blocks_contents(style, skip_comments=True))


def _declared(nodes: list[Any]) -> dict[str, str]:
    found = (node for node in nodes if node.type == "declaration" and node.lower_name in HIDING)
    return {node.lower_name: tinycss2.serialize(node.value).strip().lower() for node in found}
