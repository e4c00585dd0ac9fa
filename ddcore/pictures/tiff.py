"""TIFF files, and EXIF, which is a TIFF without pixels. Damage raises what `struct` raises."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
SUBFILE_TYPE, ORIENTATION = 254, 274
PIXELS = {273: 279, 324: 325, 513: 514}  # the tag of their offsets, and that of their sizes
KEPT = frozenset(
    {
        *(254, 256, 257, 258, 259, 262, 266, 273, 274, 277, 278, 279, 280, 281, 282, 283, 284),
        *(292, 293, 296, 297, 317, 322, 323, 324, 325, 338, 339, 340, 341, 347, 32997, 50674),
        *(301, 318, 319, 320, 332, 334, 336, 342, 529, 530, 531, 532, 34675),  # colour
        *range(512, 522),  # the old kind of JPEG compression
        *(33550, 33922, 34264, 34735, 34736, 34737, 42113),  # a GeoTIFF's grid, which is its data
    }
)
# By type: how `struct` reads it, or skips it if it is no whole number.
TYPES = {3: "H", 4: "I", 16: "Q", 8: "h", 9: "i", 17: "q", 5: "8s", 10: "8s", 11: "4s", 12: "8s"}


class _Tag(NamedTuple):
    entry: bytes
    start: int  # of its values
    end: int
    code: str


class _Tiff:
    def __init__(self, data: bytes) -> None:
        self.data, self.order = data, "<" if data[:2] == b"II" else ">"
        big = b"+" in data[2:4]
        self.count, self.offset, self.word = ("Q", "Q", 8) if big else ("H", "I", 4)

    def read(self, code: str, at: int) -> int:
        return int(struct.unpack_from(self.order + code, self.data, at)[0])

    def numbers(self, tag: _Tag) -> list[int]:
        values = struct.iter_unpack(self.order + tag.code, self.data[tag.start : tag.end])
        return [int(value) for (value,) in values]

    def pages(self) -> Iterator[tuple[int, dict[int, _Tag]]]:
        """Where each directory starts, and those of its tags that are kept."""
        word, size, seen = self.word, 4 + 2 * self.word, set()
        start = self.read(self.offset, word)
        while start and start not in seen:
            seen.add(start)
            first = start + struct.calcsize(self.count)
            end, tags = first + self.read(self.count, start) * size, {}
            for at in range(first, end, size):
                if (number := self.read("H", at)) in KEPT:
                    code = TYPES.get(self.read("H", at + 2), "B")
                    length = struct.calcsize(code) * self.read(self.offset, at + 4)
                    place = at + 4 + word
                    place = place if length <= word else self.read(self.offset, place)
                    tags[number] = _Tag(self.data[at : at + size], place, place + length, code)
            yield start, tags
            start = self.read(self.offset, end)


def orientation(exif: bytes) -> bytes:
    """EXIF that says only which way is up, or nothing for a picture that is stored upright."""
    with suppress(LookupError, ValueError, OverflowError, StopIteration, struct.error):
        file = _Tiff(exif.removeprefix(b"Exif\0\0"))
        if 1 < (turn := file.numbers(next(file.pages())[1][ORIENTATION])[0]) <= 8:
            return struct.pack(">4sIHHHIHHI", b"MM\0*", 8, 1, ORIENTATION, 3, 1, turn, 0, 0)
    return b""


def strip(data: bytes) -> bytes:
    """What the pages need is copied to the same place in a file of zeros, so no offset changes."""
    file, copy = _Tiff(data), bytearray(len(data))
    length = 0

    def put(at: int, part: bytes) -> None:
        nonlocal length
        copy[at : at + len(part)] = part
        length = max(length, at + len(part))

    put(0, data[: file.word])
    link = file.word  # where the offset of the next directory goes
    for number, (start, tags) in enumerate(file.pages()):
        if number and SUBFILE_TYPE in tags and file.numbers(tags[SUBFILE_TYPE])[0] & 1:
            continue  # a thumbnail
        spans = [(tag.start, tag.end) for tag in tags.values() if tag.end - tag.start > file.word]
        for offsets in PIXELS.keys() & tags.keys():
            parts = file.numbers(tags[offsets]), file.numbers(tags[PIXELS[offsets]])
            spans += [(at, at + size) for at, size in zip(*parts, strict=True)]
        for at, end in spans:
            put(at, data[at:end])
        entries = b"".join(tag.entry for tag in tags.values())
        directory = struct.pack(file.order + file.count, len(tags)) + entries
        put(link, struct.pack(file.order + file.offset, start))
        put(start, directory + bytes(file.word))
        link = start + len(directory)
    return bytes(copy[:length])
