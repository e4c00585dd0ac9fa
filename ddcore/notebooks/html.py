"""Stored HTML made safe: whole, with no script, nothing from another host, and styles that reach
no further than itself."""

import re
from collections.abc import Callable
from contextlib import suppress
from html import escape, unescape
from typing import NamedTuple

import nh3

from ddcore.model import Unreadable
from ddcore.notebooks import media
from ddcore.notebooks.media import File
from ddcore.pictures.scoping import Renaming

_TAGS = nh3.ALLOWED_TAGS - {"area", "map", "nav", "header", "footer", "aside"} | {
    *("style", "tfoot", "font", "big", "label", "input", "progress", "audio", "video", "source")
}
_DROPPED = {"script", "title", "button", "form", "iframe", "noscript", "svg", "select", "textarea"}
_ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | {
    "*": {"id", "class", "style", "title", "hidden", "lang", "dir", "align"},
    "font": {"color", "size"},
    "label": {"for"},
    "input": {"type", "checked", "disabled"},
    "progress": {"value", "max"},
    "details": {"open"},
    "audio": {"src", "controls", "loop"},
    "video": {"src", "controls", "loop", "width", "height"},
    "source": {"src", "type"},
}
# These match what the sanitiser wrote, which is regular.
_STYLE = re.compile(r"<style\b[^>]*>(.*?)</style>", re.S)
_TAG = re.compile(r"""<(/?)(\w+)((?: [\w-]+="[^"]*")*)>""")
_ATTRIBUTE = re.compile(r' ([\w-]+)="([^"]*)"')
_SVG_TAG = re.compile(r"<(/?)svg\b[^<>]*+>")


class Cleaned(NamedTuple):
    html: str  # empty if nothing would show
    text: str
    lost: bool  # It needed a script or another host.


class Cleaner:
    """For one output. `name` starts each of its ids and classes."""

    def __init__(
        self, name: str, publish: Callable[[File], str], find: Callable[[str], str]
    ) -> None:
        """Both give an href: one for a stored file, one for a picture beside the notebook."""
        self._name, self._publish, self._find = name, publish, find
        self._renaming = Renaming(self._own, self._own, f".{name}")
        self._coloured = self._lost = False
        self._files: dict[str, File] = {}

    def clean(self, stored: str) -> Cleaned:
        try:
            return self._cleaned(stored)
        except RecursionError:  # Its CSS nests too deep.
            return Cleaned("", "", lost=True)

    def _cleaned(self, stored: str) -> Cleaned:
        html = nh3.clean(
            self._without_drawings(stored),
            tags=_TAGS,
            clean_content_tags=_DROPPED,
            attributes=_ATTRIBUTES,
            url_schemes={"http", "https", "mailto", "data"},
        )
        css = "".join(_STYLE.findall(html))
        if "colab-df-container" in stored and 'id="T_' not in stored:
            css = ""  # of buttons that only work there
        css = self._renaming.stylesheet(css, self._declaration).replace("<", r"\3c ")
        html = _TAG.sub(self._tag, _STYLE.sub("", html)).strip()
        text = " ".join(unescape(_TAG.sub(" ", html)).split())
        lost = self._lost or bool(re.search(r"<(?:script|iframe|object|embed)\b", stored, re.I))
        if not text and not re.search(r"<(?:img|audio|video|hr|progress|table)\b", html):
            return Cleaned("", "", lost)
        # Its colours were chosen for Jupyter's white page, so it keeps that page in the dark.
        classes = f"stored-html {self._name}{' on-white' * self._coloured}"
        style = css and f"<style>{css}</style>"
        return Cleaned(f'<div class="{classes}" tabindex="0">{style}{html}</div>', text, lost)

    def _own(self, name: str) -> str:
        return f"{self._name}-{name}"

    def _without_drawings(self, html: str) -> str:
        """Each outermost <svg> becomes a picture. Icons, which have no size of their own, go."""
        pieces: list[str] = []
        depth = done = start = 0
        for tag in _SVG_TAG.finditer(html):
            start = start if depth else tag.start()
            depth = max(0, depth + (-1 if tag[1] else not tag[0].endswith("/>")))
            if tag[1] and not depth:
                with suppress(Unreadable):
                    if (file := media.from_bundle(media.SVG, html[start : tag.end()])).width > 32:
                        self._files[file.url] = file
                        pieces += html[done:start], f'<img src="{file.url}" alt="A drawing">'
                        done = tag.end()
        return "".join(pieces) + html[done:]

    def _attribute(self, name: str, value: str) -> str | None:
        if name == "style":
            return self._renaming.declarations(value, self._declaration) or None
        if name in ("id", "class", "for", "headers"):
            return " ".join(map(self._own, value.split()))
        if name == "href":  # A relative one names a file beside the kernel.
            return value if re.match("https?://|mailto:", value) else None
        self._coloured |= name == "color"
        return value

    def _declaration(self, name: str, value: str) -> str:
        self._coloured |= name == "color" or name.startswith("background")
        return value

    def _tag(self, found: re.Match[str]) -> str:
        # Not in the sanitiser's own filter, which keeps an attribute if that raises.
        closing, tag, given = found.groups()
        attributes = {
            name: escape(kept)
            for name, value in _ATTRIBUTE.findall(given)
            if (kept := self._attribute(name, unescape(value))) is not None
        }
        if tag == "h1":  # The title is the only one.
            tag = "h2"
        elif tag == "input" and attributes.get("type") != "checkbox":  # Some trees open by those.
            return ""
        elif not closing and tag in ("img", "audio", "video", "source"):
            return self._media(tag, attributes)
        return f"<{closing}{tag}{_written(attributes)}>"

    def _media(self, tag: str, attributes: dict[str, str]) -> str:
        size = ""
        if file := self._stored(address := unescape(attributes.pop("src", "")).strip()):
            attributes["src"], self._coloured = self._publish(file), self._coloured or tag == "img"
            if file.width and not attributes.get("width", "").endswith("%"):
                size = file.size(attributes.pop("width", ""), attributes.pop("height", ""))
        elif address and not re.match(r"\w+:|[/\\]{2}", address) and (href := self._find(address)):
            attributes["src"] = href
        elif address or tag in ("img", "source"):
            self._lost = True
            if tag in ("img", "source"):
                return attributes.get("alt", "")
        if tag == "img":
            attributes = {"alt": ""} | attributes | {"loading": "lazy"}
        return f"<{tag}{_written(attributes)}{size}>"

    def _stored(self, address: str) -> File | None:
        if address.startswith("data:"):
            with suppress(Unreadable):
                return media.from_data_url(address)
        return self._files.get(address)


def _written(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{value}"' for name, value in attributes.items())
