"""The house style as matplotlib's defaults. One point is one pixel of the page."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

import font_source_sans_pro
import matplotlib as mpl
from matplotlib import colors, font_manager
from matplotlib.rcsetup import cycler

from ddcore.charts.colors import CATEGORIES, INK, LIGHT, PAPER, QUIET, RULE

FONT = "Source Sans Pro"
STYLE: dict[Any, Any] = {
    "figure.figsize": (6.8, 4.0),
    "font.family": [FONT, "DejaVu Sans"],
    "font.size": 13,
    "text.color": INK,
    "mathtext.fontset": "custom",
    **{f"mathtext.{face}": FONT for face in ("rm", "sf", "cal")},
    "mathtext.it": f"{FONT}:italic",
    "mathtext.bf": f"{FONT}:bold",
    "mathtext.bfit": f"{FONT}:italic:bold",
    "mathtext.fallback": "stixsans",
    "axes.prop_cycle": cycler(color=[LIGHT.get(colour, colour) for colour in CATEGORIES]),
    "axes.facecolor": PAPER,
    "axes.edgecolor": QUIET,
    "axes.linewidth": 1,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.labelcolor": INK,
    "axes.labelsize": 14,
    "axes.labelweight": "bold",
    "axes.titlesize": 15,
    "axes.titleweight": "bold",
    "figure.titlesize": 16,
    "figure.titleweight": "bold",
    "grid.color": RULE,
    "grid.linewidth": 1,
    "xtick.color": QUIET,
    "ytick.color": QUIET,
    "lines.linewidth": 2.5,
    "lines.markersize": 7,
    "lines.solid_capstyle": "round",
    "patch.facecolor": "C0",
    "legend.facecolor": PAPER,
    "legend.edgecolor": "none",
    "legend.framealpha": 0.85,
}


@cache
def install() -> None:
    mpl.rcParams["backend"] = "agg"
    colors.get_named_colors_mapping().update(LIGHT)
    for face in ("Regular", "It", "Bold", "BoldIt"):
        path = files(font_source_sans_pro) / "files" / f"SourceSansPro-{face}.ttf"
        font_manager.fontManager.addfont(str(path))
    mpl.rcParams.update(STYLE)


@contextmanager
def contained() -> Iterator[None]:
    """One function's styles and open figures never reach the next."""
    install()
    with mpl.rc_context():
        _close_figures()
        yield
        _close_figures()


def _close_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
