"""A `Computed` as bytes: a line of JSON, then the source of each figure.

The sources are megabytes of text, so they are not quoted and parsed a second time.
"""

from msgspec import json
from msgspec.structs import replace

from ddcore.model import Computed, Figure


def pack(computed: Computed) -> bytes:
    bare = {name: _with_text(figure, "") for name, figure in computed.figures.items()}
    texts = [figure.source.text.encode() for figure in computed.figures.values()]
    head = json.encode((replace(computed, figures=bare), [len(text) for text in texts]))
    return b"\n".join([head, *texts, b""])


def unpack(data: bytes) -> Computed:
    end, figures = data.index(b"\n"), {}
    computed, sizes = json.decode(data[:end], type=tuple[Computed, list[int]])
    for (name, figure), size in zip(computed.figures.items(), sizes, strict=True):
        start, end = end + 1, end + 1 + size
        figures[name] = _with_text(figure, str(memoryview(data)[start:end], "utf-8"))
    return replace(computed, figures=figures)


def _with_text(figure: Figure, text: str) -> Figure:
    return replace(figure, source=replace(figure.source, text=text))
