"""Fitting a matplotlib figure to a width, with its text at the size that it was given."""

import math
import textwrap
from typing import cast

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from ddcore.figures.plots.grid import Grid, plots_of
from ddcore.model import WHOLE

POINTS = 72  # to the inch
PIXELS = 100  # to an inch of the author's `figsize`
LEAST_PLOT, LEAST_IMAGE = 190, 60  # wide, with its labels. One that cannot wrap gets half.
TALLEST = 620


class Layout:
    """Each fit starts from the last, so the widest comes first."""

    def __init__(self, figure: Figure) -> None:
        self._figure, self._grid = figure, Grid(figure)
        self._width = figure.get_figwidth() * PIXELS
        self._cell = figure.get_size_inches() * PIXELS / (self._grid.columns, self._grid.rows)
        plots = plots_of(figure)
        self._keeps_shape = all(axes.get_aspect() != "auto" for axes in plots)
        self._bare = not any(
            a.axison and (a.get_xticklabels() or a.get_yticklabels()) for a in plots
        )
        gap = 0.4 if self._bare else 0.9
        own = figure.get_layout_engine()
        usual = TightLayoutEngine(pad=0.3, h_pad=gap, w_pad=gap)
        self._engine = own if isinstance(own, ConstrainedLayoutEngine) else usual
        self._lowered: list[Legend] = []  # the author's, hidden
        self._below: list[Legend] = []  # ours, in their place
        figure.set_layout_engine("none")
        figure.set_dpi(POINTS)
        for title in (text for text in figure.texts if text.get_text() == figure.get_suptitle()):
            title.set(y=1, verticalalignment="top")

    def fit(self, room: int) -> Bbox:
        """The box of all that it shows, in inches."""
        while self._below:
            self._below.pop().remove()
        width, height = self._size(room)
        self._wrap_titles(width)
        box = self._measured(width, height)
        if self._lower_legends(width):
            box = self._measured(width, height)
        if (excess := box.width * POINTS - width) > 6:
            box = self._measured(max(width - excess, width * 0.6), height)
        for legend in self._lowered:
            box = Bbox.union([box, self._copy_below(legend, box)])
        return box.padded(2 / POINTS)

    def _size(self, room: int) -> tuple[float, float]:
        grid, least = self._grid, LEAST_IMAGE if self._bare else LEAST_PLOT
        width = min(room, max(self._width, least * grid.columns, WHOLE[1]))
        # In a grid of images, each row means something.
        if width < least * grid.columns and grid.can_wrap() and not (self._bare and grid.rows > 1):
            grid.wrap(max(1, int(width // least)))
        width = max(width, grid.columns * least // 2)  # Past its room, it scrolls.
        across, down = self._cell
        scale = width / grid.columns / across
        # A plot that narrows keeps most of its height, as our own charts do.
        height = down * scale
        if not self._keeps_shape:
            height = max(height, min(0.7 * down, 260), min(down, 170))
        return width - 4, height * grid.rows if grid.rows > 1 else min(height, TALLEST)

    def _measured(self, width: float, height: float) -> Bbox:
        self._figure.set_size_inches(width / POINTS, height / POINTS)
        if self._grid.cells:
            self._engine.execute(self._figure)
        return self._figure.get_tightbbox()

    def _wrap_titles(self, width: float) -> None:
        for text in self._figure.texts:
            _wrap(text, width)
        for axes in self._figure.axes:
            spec = axes.get_subplotspec()
            share = len(spec.get_topmost_subplotspec().colspan) / self._grid.columns if spec else 1
            titles = [t for t in axes.get_children() if type(t) is Text and t not in axes.texts]
            for text in (*titles, axes.xaxis.label):
                _wrap(text, width * share - 50 * (not self._bare))

    def _lower_legends(self, width: float) -> bool:
        """One beside the plots goes below them, if it would cover them or take much room."""
        figure = self._figure
        plots = Bbox.union([axes.get_window_extent() for axes in figure.axes] or [figure.bbox])

        def crowds(legend: Legend) -> bool:
            box = legend.get_window_extent()
            if legend in figure.legends:  # A layout leaves no room for it.
                return bool(box.overlaps(plots) or box.x1 > plots.x1)
            return bool(box.x1 > plots.x1 + 5 and box.width > width / 4)

        legends = [*figure.legends, *filter(None, (axes.get_legend() for axes in figure.axes))]
        beside = [legend for legend in legends if legend.get_visible() and crowds(legend)]
        for legend in beside:
            legend.set_visible(False)
        self._lowered += beside
        return bool(beside)

    def _copy_below(self, legend: Legend, box: Bbox) -> Bbox:
        figure, labels = self._figure, [text.get_text() for text in legend.get_texts()]
        entry = 50 + 7 * max(map(len, labels), default=0)
        rows = math.ceil(len(labels) / max(1, box.width * POINTS // entry))
        copy = figure.legend(
            cast(list[Artist], legend.legend_handles),
            labels,
            title=legend.get_title().get_text(),
            ncols=math.ceil(len(labels) / (rows or 1)) or 1,
            loc="upper center",
            bbox_to_anchor=(
                (box.x0 + box.x1) / 2 / figure.get_figwidth(),
                box.y0 / figure.get_figheight(),
            ),
            borderaxespad=0,
            columnspacing=1,
            frameon=False,
            labelcolor=[text.get_color() for text in legend.get_texts()],
        )
        self._below.append(copy)
        return copy.get_window_extent().transformed(figure.dpi_scale_trans.inverted())


def _wrap(text: Text, room: float) -> None:
    words = text.get_text()
    if words and "$" not in words and (width := text.get_window_extent().width) > room > 0:
        letters = int(max(map(len, words.splitlines())) * room / width)
        lines = (
            textwrap.fill(line, max(8, letters), break_long_words=False)
            for line in words.splitlines()
        )
        text.set_text("\n".join(lines))
