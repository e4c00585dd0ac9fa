"""What a build does for notebooks once their charts are drawn."""

from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from ddcore.model import Article, Fence, FigureSlot, FigureState
from ddcore.problems import Problem, warning
from ddcore.sources import Library


def with_stand_ins(article: Article, problems: list[Problem]) -> Article:
    """A stored chart was not written for this site, so no flaw of one stops a build.

    One that cannot be drawn loses its state, and the page shows its stand-in.
    """
    stored = {fence.name: fence for fence in article.document.fences if fence.stand_in}
    if not stored:
        return article
    states = dict(article.states)
    for index, slot in enumerate(article.document.slots):
        if isinstance(slot, FigureSlot) and (fence := stored.get(slot.figure)):
            states[index] = tuple(filter(_is_drawn, states[index]))
            problems[:] = _softened(problems, fence, drawn=bool(states[index]))
    cover = article.cover if article.cover and _is_drawn(article.cover) else None
    return replace(article, states=states, cover=cover)


def _is_drawn(state: FigureState) -> bool:
    return all(problem.severity != "error" for problem in state.drawing.problems)


def _softened(problems: list[Problem], fence: Fence, drawn: bool) -> Iterator[Problem]:
    subject, shown = f'figure "{fence.name}"', drawn or "<img" in fence.stand_in
    for problem in problems:
        if problem.path == fence.path and problem.message.startswith(subject):
            message = "a stored chart" + problem.message.removeprefix(subject)
            problem = warning(fence.path, fence.line, message, problem.hint)
            problem = replace(problem, severity="notice") if shown else problem
        yield problem


def in_cell(problem: Problem, library: Library) -> Problem:
    """A problem at a line of a notebook's body, placed in its cell."""
    page = library.pages.get(problem.path)
    if not (page and page.cells and problem.line) or problem.cell:
        return problem
    cell = page.cells[bisect_right(page.cells, problem.line, key=lambda cell: cell.line) - 1]
    line = 0 if cell.is_code else problem.line - cell.line + cell.skipped + 1
    return replace(problem, cell=cell.number, line=line)
