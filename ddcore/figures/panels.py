"""Figures of any kinds, in rows, as one figure. They share their parameters by name."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Raw, Struct, json

from ddcore.figures import Kind, Remake
from ddcore.model import (
    ID_PREFIX,
    VARIANTS,
    WHOLE,
    Drawing,
    Number,
    Prepared,
    Source,
    View,
    Widths,
)
from ddcore.problems import BuildError, Problem
lazy from ddcore.figures import kinds
lazy from ddcore.figures.drawings.frames import DOWNLOADS

GAP = 16
type Box = tuple[float, float, Number, Number]  # left, top, width, height


class _Panel(Struct):
    figure: Prepared
    boxes: dict[str, Box]  # by variant


class Panels(Kind):
    name = "panels"
    returns = "a list of those, in which a list is a row"

    def accepts(self, result: Any) -> bool:
        return isinstance(result, list | tuple)

    def export(self, result: Any, widths: Widths | None, remake: Remake) -> Source:
        rows = [_row(entry) for entry in result]
        if not rows or not all(rows):
            raise BuildError("cannot be drawn: it returns an empty list")
        places = [(kinds.kind_of(one), one, _share(row)) for row in rows for one in row]
        made = {
            kind: iter(kind.export_all([(o, w) for k, o, w in places if k is kind], remake))
            for kind in dict.fromkeys(kind for kind, *_ in places)
        }
        sources = [[next(made[kinds.kind_of(one)]) for one in row] for row in rows]
        files = dict.fromkeys(name for row in sources for source in row for name in source.files)
        readouts = tuple(name for row in sources for source in row for name in source.readouts)
        return Source(self.name, json.encode(sources).decode(), tuple(files), readouts=readouts)

    def prepare(self, source: Source, files: Mapping[str, str]) -> Prepared | list[Problem]:
        rows: list[list[_Panel]] = []
        for row in json.decode(source.text, type=list[list[Source]]):
            rows.append([])
            for one in row:
                if isinstance(made := kinds.prepare(one, files), list):
                    return made
                rows[-1].append(_Panel(made, {}))
        sizes = {
            name: _arrange(rows, name, room) for name, room in zip(VARIANTS, WHOLE, strict=True)
        }
        panels = [panel for row in rows for panel in row]
        figures = [panel.figure for panel in panels]
        runtimes = tuple(dict.fromkeys(name for f in figures for name in f.runtimes))
        return Prepared(
            kind=self.name,
            sizes=sizes,
            payload=json.encode({"sizes": sizes, "panels": [*map(_for_browser, panels)]}).decode(),
            unpublished=json.encode(panels).decode(),
            runtimes=(self.name, *runtimes) if runtimes else (),
            defaults={name: v for f in reversed(figures) for name, v in f.defaults.items()},
            derived=tuple(dict.fromkeys(name for f in figures for name in f.derived)),
            formats={name: spec for f in figures for name, spec in f.formats.items()},
            arrays=tuple(name for f in figures for name in f.arrays),
            controls=tuple({c.name: c for f in figures for c in f.controls}.values()),
            picks={name: pick for f in figures for name, pick in f.picks.items()},
            parts=tuple(dict.fromkeys(part for f in figures for part in f.parts)),
            problems=tuple(problem for f in figures for problem in f.problems),
            downloads={k: v for f in figures for k, v in f.downloads.items() if k == "csv"}
            | DOWNLOADS,
        )

    def draw(self, figure: Prepared, views: Sequence[View]) -> list[Drawing]:
        panels = json.decode(figure.unpublished, type=list[_Panel])
        pictured = [view for view in views if not view.readout]
        by_view = zip(*(kinds.draw(panel.figure, pictured) for panel in panels), strict=True)

        def drawing(view: View) -> Drawing:
            if view.readout:
                owner = next(p.figure for p in panels if view.readout in _names(p.figure))
                return kinds.draw(owner, [view])[0]
            drawn = next(by_view)
            problems = tuple(problem for each in drawn for problem in each.problems)
            if not all(each.pictures for each in drawn):
                return Drawing({}, problems=problems)
            return Drawing({v: _joined(panels, drawn, v) for v in VARIANTS}, problems=problems)

        return [drawing(view) for view in views]


def _row(entry: Any) -> list[Any]:
    if not isinstance(entry, list | tuple):
        return [entry]
    if any(isinstance(kinds.kind_of(one), Panels) for one in entry):
        raise BuildError("cannot be drawn: a row holds another list", "write [top, [left, right]]")
    return list(entry)


def _share(row: list[Any]) -> Widths:
    """Side by side while each can be read, and then in lines of equal length."""
    least = max(kinds.kind_of(one).least_width for one in row)

    def share(room: int) -> int:
        lines = -(-len(row) // max(1, (room + GAP) // (least + GAP)))
        return (room + GAP) // -(-len(row) // lines) - GAP

    return share(WHOLE[0]), share(WHOLE[1])


def _arrange(rows: list[list[_Panel]], variant: str, room: int) -> tuple[Number, Number]:
    """Gives each panel its box, in centred lines, and returns the size of the whole."""

    def size(panel: _Panel) -> tuple[Number, Number]:
        return panel.figure.sizes.get(variant) or panel.figure.sizes["wide"]

    def length(line: list[_Panel]) -> float:
        return sum(size(panel)[0] + GAP for panel in line) - GAP

    lines: list[list[_Panel]] = []
    for row in rows:
        lines.append([])
        for panel in row:
            if lines[-1] and length([*lines[-1], panel]) > room * 1.03:
                lines.append([])
            lines[-1].append(panel)
    width, top = max(WHOLE[1], *map(length, lines)), 0.0
    for line in lines:
        left, height = (width - length(line)) / 2, max(size(panel)[1] for panel in line)
        for panel in line:
            panel.boxes[variant] = left, top + (height - size(panel)[1]) / 2, *size(panel)
            left += size(panel)[0] + GAP
        top += height + GAP
    return width, top - GAP


def _names(figure: Prepared) -> list[str]:
    return [*figure.defaults, *figure.derived]


def _for_browser(panel: _Panel) -> dict[str, Any]:
    figure = panel.figure
    live = {"kind": figure.kind, "chart": Raw(figure.payload)} if figure.runtimes else {}
    return {"boxes": panel.boxes, "names": _names(figure)} | live


def _joined(panels: list[_Panel], drawn: Sequence[Drawing], variant: str) -> str:
    pieces = []
    for index, (panel, drawing) in enumerate(zip(panels, drawn, strict=True)):
        left, top, width, height = panel.boxes[variant]
        place = f'x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}"'
        picture = drawing.body(variant).replace(ID_PREFIX, f"{ID_PREFIX}p{index}-")
        view = f'viewBox="0 0 {width:g} {height:g}" overflow="visible"'
        pieces.append(f"<svg {place} {view}>{picture}</svg>")
    return "".join(pieces)
