"""Giving each article its states and its cover, drawn."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import msgpack
from msgspec.structs import replace

from ddcore.cache.digests import key_of
from ddcore.figures.steps import stage
from ddcore.model import Article, CompiledFigure, Drawing, FigureState, ParamSlot, View
from ddcore.pipeline.compiling import Catalogue
from ddcore.pipeline.runner import CachedRunner
from ddcore.problems import Problem
from ddcore.workers import Job

# Not JSON, which would escape every quote of megabytes of SVG.
_read = msgpack.Decoder(Drawing).decode


def illustrate(
    articles: list[Article], catalogue: Catalogue, runner: CachedRunner, problems: list[Problem]
) -> list[Article]:
    staged = {
        article.page.path: _staged(article, catalogue, problems)
        for article in articles
        if article.document.slots or article.page.cover
    }
    wanted = {_key(state): state for article in staged.values() for state in _to_draw(article)}
    drawings = _drawings(wanted, runner, problems)
    drawn = {path: _with_drawings(article, drawings) for path, article in staged.items()}
    return [drawn.get(article.page.path, article) for article in articles]


def _staged(article: Article, catalogue: Catalogue, problems: list[Problem]) -> Article:
    page, find = article.page, partial(catalogue.find, article.document.fences)
    article = replace(article, states=stage(article.document.slots, find, problems))
    named = find(page.cover, page.path, 1) if page.cover else None
    return replace(article, cover=_cover(article, named))


def _cover(article: Article, named: CompiledFigure | None) -> FigureState | None:
    """The figure where it is first shown; in a scroller, at its last and fullest step."""
    shown = [state for state in _pictured(article) if named is None or state.figure is named]
    if named and not shown:
        shown = [FigureState(named, View(named.prepared.defaults), "", article.page.path, 1)]
    shown = [state for state in shown if not state.figure.prepared.flows]  # A cover is an SVG.
    return next((state for state in reversed(shown) if state.host == shown[0].host), None)


def _pictured(article: Article) -> Iterator[FigureState]:
    for index, slot in enumerate(article.document.slots):
        if not isinstance(slot, ParamSlot):
            yield from article.states[index]


def _to_draw(article: Article) -> Iterator[FigureState]:
    yield from _pictured(article)
    yield from (state for group in article.states.values() for state in group if state.view.readout)
    if article.cover:
        yield article.cover


def _key(state: FigureState) -> str:
    return key_of(state.figure.key, state.view)


def _drawings(
    wanted: dict[str, FigureState], runner: CachedRunner, problems: list[Problem]
) -> dict[str, Drawing]:
    results = {key: runner.recall(key, _read) for key in wanted}
    missing = [state for key, state in wanted.items() if results[key] is None]
    for states, job in list(_jobs(missing, runner)):
        for state, drawing in zip(states, job.result(), strict=True):
            results[_key(state)] = runner.keep(_key(state), msgpack.encode(drawing), _read)
    drawings = {key: drawing for key, drawing in results.items() if drawing}
    for key, state in wanted.items():
        subject = f'figure "{state.figure.name}" '
        problems += (found.at(state.path, state.line, subject) for found in drawings[key].problems)
    return drawings


def _jobs(
    states: Iterable[FigureState], runner: CachedRunner
) -> Iterator[tuple[list[FigureState], Job]]:
    """One job for each figure, or several where that would leave a warm worker idle."""
    by_figure: dict[str, list[FigureState]] = {}
    for state in states:
        by_figure.setdefault(state.figure.key, []).append(state)
    for batch in by_figure.values():
        figure = batch[0].figure
        parts = min(len(batch), max(1, runner.engines // len(by_figure)))
        for part in range(parts):
            share = batch[part::parts]
            label = "" if part else f"{batch[0].path}: draw {figure.name}"
            work = "ddcore.figures.kinds:draw", figure.prepared, [s.view for s in share]
            yield share, runner.workers.submit(label, *work, urgent=True)


def _with_drawings(article: Article, drawings: dict[str, Drawing]) -> Article:
    def drawn(state: FigureState) -> FigureState:
        return replace(state, drawing=drawings.get(_key(state), state.drawing))

    states = {index: tuple(map(drawn, group)) for index, group in article.states.items()}
    return replace(article, states=states, cover=article.cover and drawn(article.cover))
