"""The pictures that a notebook holds, which its page links as files."""

import re
from bisect import bisect_right
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from ddcore.addresses import href
from ddcore.markup.context import Context, SourceFile
from ddcore.model import Unreadable
lazy from ddcore.notebooks import format, media


class _Attached(dict[str, "media.File"]):
    """Those in Markdown cells, by href."""


def publish(context: Context, file: media.File) -> str:
    context.stored_files[file.url] = file.data
    return href(file.url, context.page.address)


def attachment(file: SourceFile, address: str, line: int) -> str | None:
    cells = file.page.cells
    cell = cells[bisect_right(cells, line, key=lambda cell: cell.line) - 1]
    try:
        if (address := cell.pasted.get(address, address)).startswith("data:"):
            picture = media.from_data_url(address)
        else:
            name = address.removeprefix("attachment:")
            known = {} if cell.is_code else format.attachments(cell.stored)
            if not (bundle := known.get(name) or known.get(unquote(name))):
                raise Unreadable(f'this cell has no attachment "{name}"', "paste it in again")
            kind = next((kind for kind in media.PICTURES if kind in bundle), min(bundle))
            picture = media.from_bundle(kind, format.joined(bundle[kind]))
    except Unreadable as failure:
        file.warn(line, failure.problem.message, failure.problem.hint)
        return None
    file.context.state(_Attached)[link := publish(file.context, picture)] = picture
    return link


def size_attachments(context: Context, root: Element) -> None:
    """So that nothing moves when they load."""
    if not (attached := context.state(_Attached)):
        return

    def sized(tag: re.Match[str]) -> str:
        if tag[1] not in attached or re.search(r"\b(?:width|height)\b", tag[0]):
            return tag[0]
        return f"<img{attached[tag[1]].size()}{tag[0][4:]}"

    for atom in context.stash.atoms:
        atom.html = re.sub(r'<img\b[^<>]*? src="([^"]*)"[^<>]*>', sized, atom.html)
