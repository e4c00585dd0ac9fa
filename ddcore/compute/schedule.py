"""Brings every article's results up to date."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ddcore.cache.store import Store
from ddcore.compute.plan import Plan, Setting
from ddcore.compute.tracking.facts import Observer
from ddcore.model import Computed
from ddcore.workers.environment import worker_environment
from ddcore.workers.queue import Workers
lazy from ddcore.compute.runs import run_all


def compute(
    root: Path,
    folders: Sequence[str],
    seed: int,
    store: Store,
    workers: Workers,
    export: str,
    meanwhile: Callable[[], object] = lambda: None,
) -> dict[str, Computed]:
    """Run each folder's experiments and then its figures.py, unless the cache has the result.

    `export` names the "module:function" that calls a figure's function and gives its `Source`.
    `meanwhile` is called once any runs are queued, so that its own jobs fill idle cores.
    """
    setting = Setting(str(root.resolve()), seed, export, store)
    observer = Observer(worker_environment())
    plans = [Plan(setting, folder, observer) for folder in folders]
    unfinished = [p for p in plans if p.missing() or not p.find_figures(observer, p.first_data)]
    if unfinished:
        run_all(unfinished, workers, observer, meanwhile)
    return {plan.name: plan.outcome() for plan in plans}
