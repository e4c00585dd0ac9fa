"""A Pillow image or an array as a drawing."""

import io
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from ddcore.figures.drawings.frames import Frame, fitted, rooms
from ddcore.model import Widths
from ddcore.pictures.raster import data_url
from ddcore.problems import BuildError

SMALL = 280  # pixels. A smaller image is enlarged to this, with its pixels sharp.
TALLEST = 560
MOST_LOSSLESS = 100_000  # bytes


def frame(result: Any, widths: Widths | None) -> Frame:
    image = _from_array(result) if isinstance(result, np.ndarray) else _from_pillow(result)
    scale = min(max(1, SMALL / max(image.size)), TALLEST / image.height)
    natural = image.width * scale, image.height * scale
    sizes = {variant: fitted(*natural, room) for variant, room in rooms(widths).items()}
    width, height = (max(size[side] for size in sizes.values()) for side in (0, 1))
    crisp = ' style="image-rendering:pixelated"' * (width >= 2 * image.width)
    image.thumbnail((2 * width + 1, 2 * height + 1))  # for a screen with two dots to the pixel
    box = 'width="100%" height="100%" preserveAspectRatio="none"'
    return Frame({"wide": f'<image {box}{crisp} href="{encoded(image)}"/>'}, sizes)


def encoded(image: Image.Image) -> str:
    """A `data:` address. It is exact unless that is heavy, as a photograph would be."""
    profile = image.info.get("icc_profile")
    image.save(file := io.BytesIO(), "WEBP", lossless=True, method=2, icc_profile=profile)
    if file.tell() > MOST_LOSSLESS:
        image.save(file := io.BytesIO(), "WEBP", quality=85, alpha_quality=60, icc_profile=profile)
    return data_url(file.getvalue(), ".webp")


def _from_pillow(image: Image.Image) -> Image.Image:
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        return _from_array(np.asarray(image))
    if not image.mode.startswith(("RGB", "P")):
        image.info.pop("icc_profile", None)  # It describes other channels than these will be.
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _from_array(array: np.ndarray) -> Image.Image:
    """Grey runs from its least value to its greatest, unless they are bytes or within 0 to 1."""
    pixels = array[..., 0] if array.ndim == 3 and array.shape[2] == 1 else array
    in_colour = pixels.ndim == 3 and pixels.shape[2] in (3, 4)
    if not ((pixels.ndim == 2 or in_colour) and pixels.size and pixels.dtype.kind in "biuf"):
        raise BuildError(
            f"cannot be drawn: it returns an array of {array.dtype}, of shape {array.shape}",
            "an image holds numbers, in the shape (h, w) or (h, w, 3)",
        )
    if pixels.dtype == np.uint8:
        return _from_pillow(Image.fromarray(pixels))
    values = np.atleast_3d(np.ma.filled(pixels.astype(float), np.nan))
    known = np.isfinite(values)
    low, high = values.min(initial=np.inf, where=known), values.max(initial=-np.inf, where=known)
    if low >= 0 and high <= 1:
        low, high = 0, 1
    elif in_colour and low >= 0 and high <= 255 and (values[known] % 1 == 0).all():
        low, high = 0, 255
    elif in_colour:
        message = f"cannot be drawn: its colours run from {low:.3g} to {high:.3g}"
        raise BuildError(message, "scale or clip them to 0 to 1, or give whole numbers to 255")
    levels = np.where(known, (values - low) / (high - low or 1), 0)
    colours = np.broadcast_to(levels[..., :3], (*levels.shape[:2], 3))
    alpha = known.all(axis=2) * (levels[..., 3] if levels.shape[2] == 4 else 1)
    return Image.fromarray(np.rint(255 * np.dstack([colours, alpha])).astype(np.uint8))
