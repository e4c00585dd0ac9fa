"""For charts that lay themselves out, once for a wide page and once for a phone."""

from collections.abc import Sequence
from typing import Any

import altair as alt

from ddcore.model import WHOLE

WIDE, NARROW = (width - 12 for width in WHOLE)  # less a figure's padding
# For marks that hold no data, which a download leaves out.
DECORATION: dict[str, Any] = {"style": "decoration", "clip": False}


def by_width(wide: float, narrow: float) -> str:
    return f"{wide:g}" if wide == narrow else f"(narrow ? {narrow:g} : {wide:g})"


def sized(
    chart: alt.LayerChart, wide: Sequence[float], narrow: Sequence[float], **usermeta: Any
) -> alt.LayerChart:
    """The build takes these sizes as they are, where it would squeeze another chart's."""
    usermeta["narrow"] = {"width": narrow[0], "height": narrow[1]}
    return chart.properties(width=wide[0], height=wide[1], usermeta=usermeta)
