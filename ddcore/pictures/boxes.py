"""Files made of ISO boxes: AVIF, HEIC, JPEG XL and JPEG 2000, and the MP4 and MOV of a camera.

They are full of offsets, so nothing moves: a private part is overwritten with zeros, and given a
type that readers skip. Damage raises ValueError.
"""

from collections.abc import Iterator
from typing import NamedTuple

SIGNATURES = (b"ftyp", b"JXL ", b"jP  ")
UNTOUCHED = (".m4a", ".m4b", ".cr3")  # sound with its credits, and a camera's raw file
NEEDED = (
    *SIGNATURES,
    *(b"meta", b"mini", b"moov", b"mdat", b"moof", b"mfra", b"sidx", b"styp"),
    *(b"jxll", b"jxli", b"jxlc", b"jxlp", b"jp2h", b"jp2c", b"rreq"),
)
PARENTS = (b"moov", b"trak", b"mdia", b"iprp", b"ipco")
NOTES = (b"udta", b"uuid", b"free", b"skip", b"xml ", b"udes", b"altt", b"crtt", b"mdft")
DATED = (b"mvhd", b"tkhd", b"mdhd")
METADATA_ITEMS = (b"Exif", b"mime", b"uri ")


class _Box(NamedTuple):
    kind: bytes
    start: int
    body: int
    end: int


class _Reader:
    def __init__(self, data: bytearray, box: _Box) -> None:
        """Of a box that opens with a version and flags."""
        self.data, self.version, self.at, self.end = data, data[box.body], box.body + 4, box.end

    def take(self, size: int) -> int:
        self.at += size
        if self.at > self.end:
            raise ValueError("a box is cut short")
        return int.from_bytes(self.data[self.at - size : self.at])


def strip(data: bytes) -> bytes:
    copy, end = bytearray(data), 0
    for box in _boxes(copy, 0, len(copy)):
        if box.kind in NEEDED:
            _clean(copy, box)
            end = box.end
        else:
            _blank(copy, box)
    return bytes(memoryview(copy)[:end])


def _boxes(data: bytearray, at: int, end: int) -> Iterator[_Box]:
    while at + 8 <= end:
        size, body = int.from_bytes(data[at : at + 4]) or end - at, at + 8
        if size == 1:
            size, body = int.from_bytes(data[body : body + 8]), body + 8
        if at + size < body or body > end:
            return
        yield _Box(bytes(data[at + 4 : at + 8]), at, body, min(at + size, end))
        at += size


def _clean(data: bytearray, box: _Box) -> None:
    if box.kind in PARENTS:
        for child in _boxes(data, box.body, box.end):
            _clean(data, child)
    elif box.kind == b"meta":
        _clean_items(data, box)
    elif box.kind in DATED:
        _zero(data, box.body + 4, box.body + (20 if data[box.body] else 12))
    elif box.kind in NOTES:
        _blank(data, box)


def _clean_items(data: bytearray, meta: _Box) -> None:
    """A still picture is an item in this box, and so are its EXIF, XMP and thumbnails."""
    parts = {box.kind: box for box in _boxes(data, meta.body + 4, meta.end)}
    if b"iinf" not in parts:  # a film's, which holds only notes
        _blank(data, meta)
        return
    private = _thumbnails(data, parts[b"iref"]) if b"iref" in parts else set()
    listing = _Reader(data, parts[b"iinf"])
    listing.take(4 if listing.version else 2)
    for box in _boxes(data, listing.at, listing.end):
        entry = _Reader(data, box)
        item = entry.take(4 if entry.version > 2 else 2)
        entry.take(2)
        if entry.take(4).to_bytes(4) in METADATA_ITEMS or item in private:
            private.add(item)
            data[entry.at - 4 : entry.at] = b"free"
        _zero(data, entry.at, entry.end)  # its name
    for item, start, end in _extents(data, parts):
        if item in private:
            _zero(data, start, end)
    for box in parts.values():
        _clean(data, box)


def _thumbnails(data: bytearray, iref: _Box) -> set[int]:
    """With the tiles that they are made of."""
    size = 4 if data[iref.body] else 2
    thumbnails, tiles = set(), {}
    for box in _boxes(data, iref.body + 4, iref.end):
        link = _Reader(data, box)
        link.at = box.body
        item = link.take(size)
        if box.kind == b"thmb":
            thumbnails.add(item)
        elif box.kind == b"dimg":
            tiles[item] = {link.take(size) for _ in range(link.take(2))}
    own = {tile for item in thumbnails for tile in tiles.pop(item, ())}
    return thumbnails | own.difference(*tiles.values())


def _extents(data: bytearray, parts: dict[bytes, _Box]) -> Iterator[tuple[int, int, int]]:
    """Each item's number, with the start and end of each piece of it."""
    table = _Reader(data, parts[b"iloc"])
    offset_size, length_size = divmod(table.take(1), 16)
    base_size, index_size = divmod(table.take(1), 16)
    number_size = 4 if table.version == 2 else 2
    for _ in range(table.take(number_size)):
        item = table.take(number_size)
        in_idat = table.version and table.take(2) & 15 == 1
        table.take(2)
        base = table.take(base_size) + (parts[b"idat"].body if in_idat else 0)
        for _ in range(table.take(2)):
            table.take(index_size if table.version else 0)
            start = base + table.take(offset_size)
            yield item, start, start + table.take(length_size)


def _blank(data: bytearray, box: _Box) -> None:
    data[box.start + 4 : box.start + 8] = b"free"
    _zero(data, box.body, box.end)


def _zero(data: bytearray, start: int, end: int) -> None:
    data[start:end] = bytes(len(data[start:end]))
