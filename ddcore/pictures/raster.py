"""Copies a picture without its metadata, and without decoding its pixels.

Each format lists the parts that showing it needs. Any other part goes, known to us or not, and so
does whatever follows the end. A file that is cut short keeps what it has.
"""

import base64
import io
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote_to_bytes

lazy from PIL import Image, ImageOps

from ddcore.model import Unreadable
from ddcore.pictures import boxes, tiff

JPEG_MARKER = re.compile(rb"\xff[^\0\x01\xd0-\xd8\xff]")  # those left out have no segment
JPEG_COLOUR = {0xE2: b"ICC_PROFILE\0", 0xEE: b"Adobe"}
PNG_CHUNKS = b"IHDR CgBI PLTE IDAT IEND tRNS bKGD sBIT pHYs acTL fcTL fdAT".split()
PNG_COLOUR = (b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP", b"mDCV", b"cLLI")
GIF_APPLICATIONS = (b"NETSCAPE2.0", b"ANIMEXTS1.0", b"ICCRGBG1012")
WEBP_CHUNKS = (b"VP8X", b"ICCP", b"ANIM", b"ANMF", b"ALPH", b"VP8 ", b"VP8L")
WEBP_EXIF, WEBP_XMP = 8, 4  # flags


def strip(data: bytes, name: str) -> bytes:
    """Goes by the content, since extensions lie. Other files pass. Raises `Unreadable`."""
    try:
        if data.startswith(b"\xff\xd8\xff"):
            return b"".join(_jpeg(data))
        if data.startswith(b"\x89PNG\r\n\x1a\n"):
            return b"".join(_png(data))
        if data.startswith((b"GIF87a", b"GIF89a")):
            return b"".join(_gif(data))
        if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
            return _webp(data)
        # A camera's raw files are TIFFs too, which cannot be developed without their tags.
        if data.startswith(tiff.SIGNATURES) and name.lower().endswith((".tif", ".tiff")):
            return tiff.strip(data)
        if data.startswith(b"\0\0") and data[4:8] in boxes.SIGNATURES:
            return data if name.lower().endswith(boxes.UNTOUCHED) else boxes.strip(data)
    except (ValueError, LookupError, OverflowError, OSError, SyntaxError, struct.error) as failure:
        message = f'"{name}" is damaged, so its metadata cannot be removed'
        raise Unreadable(message, "open it and save it again") from failure
    return data


def data_url(data: bytes, name: str) -> str:
    kind = name.rpartition(".")[2].lower()
    kind = {"jpg": "jpeg", "svg": "svg+xml"}.get(kind, kind)
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def read_data_url(url: str) -> bytes:
    """Raises ValueError."""
    head, _, body = url.partition(",")
    data = unquote_to_bytes(body)
    return base64.b64decode(data + b"==") if head.endswith(";base64") else data


def strip_data_url(url: str) -> str:
    """A `data:` address, without its picture's metadata. What is no picture stays as it is."""
    kind = url.partition(",")[0].removesuffix(";base64")
    with suppress(ValueError, Unreadable):
        stripped = strip(data := read_data_url(url), kind.replace("/", "."))
        return url if stripped == data else f"{kind};base64,{base64.b64encode(stripped).decode()}"
    return url


def _jpeg(data: bytes) -> Iterator[bytes | memoryview]:
    yield data[:2]
    at = 2
    while (found := JPEG_MARKER.search(data, at)) and found[0] != b"\xff\xd9":
        start, kind = found.start(), found[0][1]
        at = start + 2 + max(2, int.from_bytes(data[start + 2 : start + 4]))
        body = data[start + 4 : at]
        if kind == 0xDA:  # a scan, whose pixels run on to the next marker
            at = found.start() if (found := JPEG_MARKER.search(data, at)) else len(data)
        if kind == 0xE0 and body.startswith(b"JFIF\0"):
            yield _segment(kind, body[:12] + b"\0\0")  # with no thumbnail
        elif kind == 0xE1 and body.startswith(b"Exif\0") and (turn := tiff.orientation(body[6:])):
            yield _segment(kind, b"Exif\0\0" + turn)
        elif kind < 0xE0 or (kind in JPEG_COLOUR and body.startswith(JPEG_COLOUR[kind])):
            yield memoryview(data)[start:at]
    yield b"\xff\xd9"


def _segment(kind: int, body: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, kind, len(body) + 2) + body


def _png(data: bytes) -> Iterator[bytes | memoryview]:
    yield data[:8]
    at, kind = 8, b""
    while at + 8 <= len(data) and kind != b"IEND":
        size, kind = struct.unpack_from(">I4s", data, at)
        start, at = at, at + size + 12
        if kind in PNG_CHUNKS or kind in PNG_COLOUR:
            yield memoryview(data)[start:at]
        elif kind == b"eXIf" and (turn := tiff.orientation(data[start + 8 : at - 4])):
            yield len(turn).to_bytes(4) + kind + turn + zlib.crc32(kind + turn).to_bytes(4)


def _gif(data: bytes) -> Iterator[bytes]:
    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    at = 13 + palette(data[10])
    yield data[:at]
    while at + 10 < len(data) and data[at] != 0x3B:
        start = at
        if data[at] not in b",!":  # stray bytes between blocks, which viewers skip
            at += 1
            continue
        is_frame = data[at] == 0x2C
        at += 11 + palette(data[at + 9]) if is_frame else 2
        while at < len(data) and data[at]:
            at += data[at] + 1
        at += 1
        if is_frame or data[start + 1] == 0xF9 or data[start + 3 : start + 14] in GIF_APPLICATIONS:
            yield data[start:at]
    yield b";"


def _webp(data: bytes) -> bytes:
    chunks: list[tuple[bytes, bytes]] = []
    at, end, turn = 12, min(len(data), 8 + int.from_bytes(data[4:8], "little")), b""
    while at + 8 <= end:
        kind, size = struct.unpack_from("<4sI", data, at)
        body, at = data[at + 8 : at + 8 + size], at + 8 + size + size % 2
        if kind in WEBP_CHUNKS:
            chunks.append((kind, body))
        elif kind == b"EXIF":
            turn = tiff.orientation(body)
    kinds = [kind for kind, _ in chunks]
    if turn and b"ANIM" not in kinds:
        return _turned(data, lossless=b"VP8L" in kinds)
    if kinds[0] == b"VP8X":
        flags = chunks[0][1][0] & ~(WEBP_EXIF | WEBP_XMP) | (WEBP_EXIF if turn else 0)
        chunks[0] = b"VP8X", bytes([flags]) + chunks[0][1][1:]
        chunks += [(b"EXIF", turn)] if turn else []
    body = b"".join(struct.pack("<4sI", k, len(b)) + b + bytes(len(b) % 2) for k, b in chunks)
    return struct.pack("<4sI4s", b"RIFF", len(body) + 4, b"WEBP") + body


def _turned(data: bytes, lossless: bool) -> bytes:
    """Chromium ignores the orientation of a WebP, so its pixels have to move."""
    picture, saved = Image.open(io.BytesIO(data)), io.BytesIO()
    profile = picture.info.get("icc_profile")
    upright = ImageOps.exif_transpose(picture)
    upright.save(saved, "WEBP", lossless=lossless, quality=92, exact=True, icc_profile=profile)
    return saved.getvalue()
