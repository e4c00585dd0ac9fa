import io
import random
import struct

import pytest
from PIL import Image, ImageCms, ImageOps, ImageSequence, PngImagePlugin

from ddcore.model import Unreadable
from ddcore.pictures.raster import strip
from tests.photos import XMP, photo, private_exif

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
SECOND = Image.new("RGB", (40, 20), "blue")
MOVING = {"save_all": True, "append_images": [SECOND], "duration": [70, 90], "loop": 3}
TEXTS = PngImagePlugin.PngInfo()
TEXTS.add_text("Author", "HIDDEN")
TEXTS.add_itxt("XML:com.adobe.xmp", XMP.decode())
TEXTS.add(b"prVt", b"HIDDEN")
FORMS = [
    ("JPEG", {"comment": "HIDDEN"}),
    ("JPEG", {"progressive": True, "restart_marker_blocks": 1}),
    ("PNG", {"pnginfo": TEXTS}),
    ("PNG", {"pnginfo": TEXTS, **MOVING}),
    ("GIF", {"comment": "HIDDEN", **MOVING}),
    ("WEBP", {}),
    ("WEBP", {"lossless": True}),
    ("WEBP", MOVING),
    ("AVIF", {}),
    ("AVIF", MOVING),
    ("TIFF", {}),
    ("TIFF", {"big_tiff": True}),
    ("TIFF", {"save_all": True, "append_images": [SECOND]}),
    ("TIFF", {"compression": "jpeg", "exif": b"", "description": "HIDDEN"}),
]


def seen(data):
    picture = Image.open(io.BytesIO(data))
    frames = [
        (ImageOps.exif_transpose(f).convert("RGB").tobytes(), f.info.get("duration"))
        for f in ImageSequence.Iterator(picture)
    ]
    return frames, picture.info.get("loop"), Image.open(io.BytesIO(data)).info.get("icc_profile")


@pytest.mark.parametrize(("kind", "options"), FORMS)
def test_metadata_goes_and_the_picture_stays(kind, options):
    data = photo(kind, 1, icc_profile=PROFILE, **options)
    assert b"HIDDEN" in data
    stripped = strip(data + b"\0\0HIDDEN trailer, such as a motion photo's film", f"a.{kind}")
    assert b"HIDDEN" not in stripped
    assert seen(stripped) == seen(data)
    assert not Image.open(io.BytesIO(stripped)).getexif().get_ifd(0x8825)
    assert strip(stripped, f"a.{kind}") == stripped


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF"])
@pytest.mark.parametrize("orientation", range(2, 9))
def test_it_stands_upright(kind, orientation):
    data = photo(kind, orientation, lossless=True, icc_profile=PROFILE)
    stripped = strip(data, f"a.{kind}")
    assert b"HIDDEN" not in stripped
    assert seen(stripped) == seen(data)


def test_a_webp_is_turned_since_chromium_would_not():
    assert Image.open(io.BytesIO(strip(photo("WEBP", 6), "a.webp"))).size == (20, 40)


def test_a_jpeg_loses_thumbnails_iptc_and_further_pictures():
    data = photo("MPO", 1, save_all=True, append_images=[SECOND])
    extras = [
        (0xE0, b"JFXX\0\x10" + photo("JPEG", 1)),
        (0xED, b"Photoshop 3.0\0HIDDEN"),
        (0xEB, b"JP\0HIDDEN"),
    ]
    segments = b"".join(struct.pack(">BBH", 255, k, len(body) + 2) + body for k, body in extras)
    stripped = strip(data[:2] + segments + data[2:], "named-wrongly.png")
    assert (stripped.count(b"\xff\xd8"), b"HIDDEN" in stripped) == (1, False)
    assert seen(stripped)[0] == seen(photo("JPEG", 1))[0]


def test_a_tiff_loses_its_thumbnail():
    small = Image.new("L", (6, 1))
    small.frombytes(b"HIDDEN")
    small.encoderinfo = {"tiffinfo": {254: 1}}
    saved = io.BytesIO()
    SECOND.copy().save(saved, "TIFF", save_all=True, append_images=[small, SECOND.copy()])
    data = saved.getvalue()
    assert b"HIDDEN" in data
    assert b"HIDDEN" not in strip(data, "a.tif")
    assert seen(strip(data, "a.tif"))[0] == seen(data)[0][::2]


def box(kind, *parts):
    return (8 + sum(map(len, parts))).to_bytes(4) + kind + b"".join(parts)


def test_a_heic_loses_its_thumbnail():
    full = bytes(4)
    items = [box(b"infe", b"\2\0\0\0", struct.pack(">HH", n, 0), b"hvc1\0") for n in (1, 2)]
    places = [struct.pack(">HHHHII", n, 1, 0, 1, 6 * (n - 1), 6) for n in (1, 2)]
    meta = (
        box(b"iinf", full, b"\0\2", *items),
        box(b"iref", full, box(b"thmb", struct.pack(">HHH", 2, 1, 1))),
        box(b"iloc", b"\1\0\0\0\x44\0\0\2", *places),
        box(b"idat", b"pixelsHIDDEN"),
    )
    stripped = strip(box(b"ftyp", b"heic") + box(b"meta", full, *meta), "a.heic")
    assert stripped.endswith(b"pixels" + bytes(6))
    assert stripped.count(b"hvc1") == 1


def test_a_film_loses_its_place_and_nothing_moves():
    notes = box(b"udta", box(b"\xa9xyz", b"HIDDEN")), box(b"meta", box(b"keys", b"HIDDEN"))
    data = (
        box(b"ftyp", b"qt  ") + box(b"moov", *notes, box(b"trak", *notes)) + box(b"mdat", b"film")
    )
    stripped = strip(data, "a.mov")
    assert b"HIDDEN" not in stripped
    assert stripped.index(b"film") == data.index(b"film")


@pytest.mark.parametrize("data", [b"", b"PNG", b"id,ftyp\n", b"RIFF\0\0\0\0WAVE", private_exif(1)])
def test_other_files_pass(data):
    assert strip(data, "a.bin") == data


@pytest.mark.filterwarnings("ignore::UserWarning")  # Pillow's, about the damage
@pytest.mark.parametrize(("kind", "options"), FORMS)
def test_damage_is_survived_or_named(kind, options):
    rng, data = random.Random(0), photo(kind, 6, **options)
    for _ in range(60):
        damaged = bytearray(data[: rng.choice([len(data), rng.randrange(1, len(data))])])
        damaged[rng.randrange(min(400, len(damaged)))] = rng.choice([0, 1, 127, 255])
        try:
            assert len(strip(bytes(damaged), f"a.{kind}")) < 3 * len(data)
        except Unreadable as failure:
            assert f'"a.{kind}" is damaged' in str(failure)
