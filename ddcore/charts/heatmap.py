"""A 2-D field as one image, which redraws some forty times faster than a rectangle per cell."""

import base64
import io
import json
import zlib
from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, PngImagePlugin

from ddcore.charts.arrays import data, frames
from ddcore.charts.datasets import named, plain
from ddcore.charts.params import Params

# Evenly spaced RGBA stops. The first two fade into the page, and so suit light and dark alike.
PALETTES = {
    "diverging": [(240, 125, 45, 200), (240, 125, 45, 0), (55, 135, 225, 0), (55, 135, 225, 200)],
    "sequential": [(150, 90, 205, 0), (150, 90, 205, 255)],
    "heat": [
        (30, 32, 84, 255),
        (112, 50, 140, 255),
        (212, 78, 92, 255),
        (250, 160, 60, 255),
        (253, 240, 170, 255),
    ],
}
SHADES = 64
# Up to these many cells, in a frame and in all, an image carries its values for the download.
# A smooth one shows no single cell, so all its frames together get only the first allowance.
MOST_CELLS, MOST_IN_ALL = 1024, 16_384
Palette = str | Sequence[tuple[int, int, int, int]]


def field(
    values: ArrayLike,
    x: tuple[float, float],
    y: tuple[float, float],
    params: Params = (),
    palette: Palette = "diverging",
    domain: tuple[float, float] | None = None,
    log: bool = False,
    legend: str | alt.Legend = "",
    smooth: bool = True,
    centres: Sequence[ArrayLike] = (),
) -> alt.LayerChart:
    """Colour the rectangle `x` by `y` with `values[..., row, column]`, row 0 at the bottom.

    Leading axes are frames, chosen by `params`. `domain` is the range that the palette spans.
    `legend` adds a colour bar. The axes' fields are "x" and "y": retitle them with `encode`.
    `centres` has each column's x and each row's y for the download, if they are not quite even.
    """
    grid = np.asarray(values, dtype=float)
    key = key_for(legend, domain or domain_of(grid, palette), log)
    colors = shades(palette)
    columns: dict[str, Any] = {"image": pngs(grid, key, colors, smooth, centres)}
    columns |= {"x": x[0], "x2": x[1], "y": y[0], "y2": y[1]}
    source = frames(params, **columns) if grid.ndim > 2 else alt.Chart(data(**columns))
    return layers(source, x, y, key, colors, legend, smooth)


def pngs(
    grid: NDArray[Any],
    key: dict[str, Any],
    colors: NDArray[np.uint8],
    smooth: bool,
    centres: Sequence[ArrayLike],
) -> NDArray[Any]:
    """An address for each frame."""
    (low, high), warp = key["domain"], np.log if key["log"] else np.asarray
    shares = (warp(np.clip(grid, low, high)) - warp(low)) / ((warp(high) - warp(low)) or 1)
    if len(centres):
        if tuple(map(np.size, centres)) != grid.shape[:-3:-1]:
            rows, across = grid.shape[-2:]
            raise ValueError(f"field(): centres needs {across} values of x, and {rows} of y")
        key = key | {"centres": centres}
    each = (-1, *grid.shape[-2:])
    few = grid.size <= (MOST_CELLS if smooth else MOST_IN_ALL) and each[1] * each[2] <= MOST_CELLS
    urls = [
        _png(frame, colors, key | {"values": _shortened(cells) if few else None})
        for frame, cells in zip(shares.reshape(each), grid.reshape(each), strict=True)
    ]
    return np.reshape(urls, grid.shape[:-2])


def key_for(legend: str | alt.Legend, domain: tuple[float, float], log: bool) -> dict[str, Any]:
    """What an image's shades mean."""
    title = legend if isinstance(legend, str) else legend.to_dict().get("title")
    return {"title": title or "value", "domain": domain, "log": log, "shades": SHADES}


def layers(
    source: alt.Chart,
    x: tuple[float, float],
    y: tuple[float, float],
    key: dict[str, Any],
    colors: NDArray[np.uint8],
    legend: str | alt.Legend,
    smooth: bool,
) -> alt.LayerChart:
    """`source` has the fields `image`, `x`, `x2`, `y` and `y2`."""
    made = [source.mark_image(aspect=False, smooth=smooth).encode(url="image:N", x2="x2", y2="y2")]
    if legend:
        made.append(_color_bar(legend, key["domain"], key["log"], colors, x[0], y[0]))
    return alt.LayerChart(layer=made).encode(
        x=alt.X("x:Q", title=None, scale=alt.Scale(domain=list(x), nice=False, zero=False)),
        y=alt.Y("y:Q", title=None, scale=alt.Scale(domain=list(y), nice=False, zero=False)),
    )


def domain_of(grid: NDArray[Any], palette: Palette) -> tuple[float, float]:
    finite = grid[np.isfinite(grid)]
    reach = float(np.abs(finite).max())
    return (-reach, reach) if palette == "diverging" else (finite.min(), finite.max())


def shades(palette: Palette) -> NDArray[np.uint8]:
    if isinstance(palette, str) and palette not in PALETTES:
        raise ValueError(f'there is no palette "{palette}"; choose from: {", ".join(PALETTES)}')
    stops = np.array(PALETTES[palette] if isinstance(palette, str) else palette)
    places = [0, 0.499, 0.501, 1] if palette == "diverging" else np.linspace(0, 1, len(stops))
    channels = [np.interp(np.linspace(0, 1, SHADES), places, channel) for channel in stops.T]
    return np.stack(channels, axis=1).round().astype(np.uint8)


def _shortened(cells: NDArray[Any]) -> list[float]:
    """To four digits of each value, or of their spread if that is finer. Units always stay."""
    finite = cells[np.isfinite(cells)]
    spread = np.ptp(finite) if finite.size else 0
    with np.errstate(divide="ignore", invalid="ignore"):
        places = 3 - np.floor(np.log10(np.minimum(np.abs(cells), spread or np.inf)))
    places = np.nan_to_num(places, posinf=0, neginf=0).clip(0).astype(int)
    return list(map(round, cells.ravel().tolist(), places.ravel().tolist(), strict=True))


def _png(shares: NDArray[Any], colors: NDArray[np.uint8], key: dict[str, Any]) -> str:
    """`key` goes into a chunk of its own, from which theme/lazy/plotted-field.js reads values."""
    # A missing value takes one more, transparent, shade.
    indices = np.where(np.isnan(shares), SHADES, np.round(shares * (SHADES - 1)))
    image = Image.fromarray(indices[::-1].astype(np.uint8))
    image.putpalette(colors.tobytes() + bytes(4), rawmode="RGBA")
    encoded, chunks = io.BytesIO(), PngImagePlugin.PngInfo()
    chunks.add(b"ddFd", zlib.compress(json.dumps(plain(key), separators=(",", ":")).encode()))
    image.save(encoded, "PNG", optimize=True, pnginfo=chunks)
    return "data:image/png;base64," + base64.b64encode(encoded.getvalue()).decode()


def _color_bar(
    legend: str | alt.Legend,
    domain: tuple[float, float],
    log: bool,
    colors: NDArray[Any],
    x: float,
    y: float,
) -> alt.Chart:
    stops = [f"rgba({r},{g},{b},{a / 255:.2f})" for r, g, b, a in colors[::3]]
    scale = alt.Scale(
        domain=list(domain), range=stops, type="log" if log else "linear", interpolate="rgb"
    )
    asked = {"title": legend} if isinstance(legend, str) else legend.to_dict()
    bar = alt.Legend(**{"gradientLength": 200, "gradientThickness": 10, "tickCount": 4} | asked)
    anchor = alt.Chart(named([{"x": x, "y": y, "shade": domain[0]}]))
    return anchor.mark_square(size=0, opacity=1).encode(
        fill=alt.Fill("shade:Q", scale=scale, legend=bar)
    )
