"""Pictures as a camera saves them, with HIDDEN wherever it keeps something private."""

import io

from PIL import Image

XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/">HIDDEN</x:xmpmeta>'


def private_exif(orientation):
    exif = Image.Exif()
    exif.update({274: orientation, 271: "HIDDEN camera"})
    exif[0x8825] = {1: "N", 2: (48.0, 51.0, 30.0), 18: "HIDDEN place"}
    return exif.tobytes()


def photo(kind, orientation, **options):
    """40 by 20 as stored, and different in every turn."""
    picture, saved = Image.new("RGB", (40, 20), "white"), io.BytesIO()
    picture.paste("red", (0, 0, 16, 8))
    # Pillow leaves the settings of one format on the pictures that it has saved.
    options["append_images"] = [more.copy() for more in options.get("append_images", ())]
    picture.save(saved, kind, **{"exif": private_exif(orientation), "xmp": XMP} | options)
    return saved.getvalue()
