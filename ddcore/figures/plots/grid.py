"""A matplotlib figure's grid of plots, which wraps into fewer columns on a narrow page."""

import math
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec


def plots_of(figure: Figure) -> list[Axes]:
    return [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]


class Grid:
    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self.cells: dict[SubplotSpec, list[Axes]] = {}  # A twin or a colour bar is in its plot's.
        for axes in figure.axes:
            if spec := axes.get_subplotspec():
                self.cells.setdefault(spec.get_topmost_subplotspec(), []).append(axes)
        shapes = [spec.get_gridspec().get_geometry() for spec in self.cells]
        self.rows, self.columns = shapes[0] if shapes else (1, 1)

    def can_wrap(self) -> bool:
        """Not a grid of unequal cells, nor a matrix whose rows and columns share their axes."""
        shapes = {spec.get_gridspec().get_geometry() for spec in self.cells}
        equal = len(shapes) == 1 and all(spec.num1 == spec.num2 for spec in self.cells)
        sharing = {
            len({a.get_subplotspec() for a in axes.get_shared_x_axes().get_siblings(axes)})
            for axes in plots_of(self._figure)
        }
        is_matrix = self.rows > 1 and sharing - {1, len(self.cells)}
        return equal and len(self.cells) > 1 and not is_matrix and not self._figure.subfigs

    def wrap(self, most_columns: int) -> None:
        self.rows = math.ceil(len(self.cells) / most_columns)
        self.columns = math.ceil(len(self.cells) / self.rows)
        grid = self._figure.add_gridspec(self.rows, self.columns)
        ordered = sorted(self.cells, key=lambda spec: spec.num1)
        self.cells = {grid[index]: self.cells[spec] for index, spec in enumerate(ordered)}
        for cell, group in self.cells.items():
            inner: dict[Any, Any] = {}
            for axes in group:
                axes.set_subplotspec(self._moved(axes.get_subplotspec(), cell, inner))
                if cell.is_first_col():
                    _label_again(axes)

    def _moved(self, spec: Any, cell: SubplotSpec, inner: dict[Any, Any]) -> SubplotSpec:
        """The same place within another cell."""
        if spec.get_topmost_subplotspec() == spec:
            return cell
        if (old := spec.get_gridspec()) not in inner:
            gaps = old.get_subplot_params(self._figure)
            inner[old] = cell.subgridspec(
                *old.get_geometry(),
                width_ratios=old.get_width_ratios(),
                height_ratios=old.get_height_ratios(),
                wspace=gaps.wspace,
                hspace=gaps.hspace,
            )
        return SubplotSpec(inner[old], spec.num1, spec.num2)


def _label_again(axes: Axes) -> None:
    """A plot that relied on the labels of its left neighbour now starts a line."""
    siblings = axes.get_shared_y_axes().get_siblings(axes)
    labelled = [a for a in siblings if a.yaxis.get_tick_params().get("labelleft")]
    if labelled and axes not in labelled and axes.yaxis.get_visible():
        axes.yaxis.set_tick_params(labelleft=True)
        axes.set_ylabel(axes.get_ylabel() or labelled[0].get_ylabel(), visible=True)
