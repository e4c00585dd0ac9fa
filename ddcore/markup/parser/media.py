"""The HTML of links, images, sound and video."""

import posixpath
import re
from html import escape
from urllib.parse import unquote

from ddcore.addresses import IMAGES

SIZE = re.compile(r"(?:^|\|) *([0-9]+)(?:x([0-9]+))? *$")
DIMENSION = re.compile(r"""\b(width|height)=["']?([0-9.]+)(%|px|em|in|cm)?""")
PLAYERS = {
    **dict.fromkeys((".mp4", ".webm", ".mov", ".ogv"), "video"),
    **dict.fromkeys((".mp3", ".wav", ".ogg", ".m4a", ".flac"), "audio"),
}
SHOWN = (*IMAGES, *PLAYERS)
FROM_OUTSIDE = re.compile(r"file:|[A-Za-z]:[/\\]|(?:~\w*|\.\.|\$\w+|%\w+%)?[/\\]", re.I)


def attribute(text: str) -> str:
    return escape(text, quote=False).replace('"', "&quot;")


def suffix(address: str) -> str:
    return posixpath.splitext(re.split("[?#]", address)[0])[1].lower()


def without_folders(name: str) -> str:
    """A path that starts outside the page's folder may tell of the author's machine."""
    path = unquote(name)
    return re.split(r"[/\\]", path)[-1] if FROM_OUTSIDE.match(path) else name


def link(address: str | None, words: str, title: str = "") -> str:
    """`address` is None for a broken link, and `words` are HTML."""
    if address is None:
        return f'<span class="missing">{words}</span>'
    more = f' title="{attribute(title)}"' if title else ""
    return f'<a href="{attribute(address)}"{more}>{words}</a>'


def html(source: str | None, alt: str, name: str, title: str = "", attributes: str = "") -> str:
    """`source` is None for a missing file. Obsidian ends `alt` with a size, such as "|300"."""
    size = SIZE.search(alt) if "|" in alt else None
    alt, name = alt[: size.start()].strip() if size else alt, without_folders(name)
    # Word and some editors describe a picture by its path.
    alt, title = (without_folders(t) if suffix(t) in SHOWN else t for t in (alt, title))
    more = f' title="{attribute(title)}"' if title else ""
    if size:
        more += f' width="{size[1]}"' + (f' height="{size[2]}"' if size[2] else "")
    if source is None:
        return f'<span class="missing">{escape(alt or name)}</span>'
    if sizes := DIMENSION.findall(attributes):
        style = ";".join(f"{side}:{number}{unit or 'px'}" for side, number, unit in sizes)
        more += f' style="{style}"'
    if player := PLAYERS.get(suffix(name)):
        label = attribute(alt or name)
        start = f'<{player} src="{attribute(source)}" aria-label="{label}"{more}'
        return f'{start} controls preload="metadata"></{player}>'
    return f'<img src="{attribute(source)}" alt="{attribute(alt)}"{more} loading="lazy">'
