"""Keeps the workers busy with the files that have to run."""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from ddcore.compute.plan import FIGURES, Plan
from ddcore.compute.run import Run
from ddcore.compute.tracking.facts import Observer
from ddcore.workers.environment import worker_environment
from ddcore.workers.job import WAIT_SECONDS, Job
from ddcore.workers.queue import Workers


def run_all(
    plans: list[Plan], workers: Workers, observer: Observer, meanwhile: Callable[[], object]
) -> None:
    """Experiments go longest first, and a figures.py goes as soon as it has its results."""
    finished: SimpleQueue[Job] = SimpleQueue()
    running: dict[Job, Run] = {}

    def start(plan: Plan, file: str, observer: Observer) -> None:
        run = Run(plan, file, observer)
        running[job := run.job(finished.put)] = run
        workers.start(job, urgent=file == FIGURES)

    def ready_a_spare() -> None:
        if any(plan.missing() for plan in charted):
            workers.stock_spare()

    for plan in plans:
        plan.load_results()
    due = [(plan, file) for plan in plans for file in plan.missing()]
    due.sort(key=lambda pair: -pair[0].last_run(pair[1]).seconds)
    due += [(plan, FIGURES) for plan in plans if not plan.missing()]
    charted = [plan for plan in plans if _has_figures(plan.path(FIGURES))]
    try:
        for plan, file in due:
            start(plan, file, observer)
        ready_a_spare()
        meanwhile()
        while running:
            job = _wait(finished)
            run, now = running.pop(job), Observer(worker_environment())
            run.finish(job, now)
            plan = run.plan
            has_its_results = run.file != FIGURES and not plan.missing()
            if has_its_results and not plan.find_figures(now, plan.data(now)):
                start(plan, FIGURES, now)
            ready_a_spare()
    finally:
        for run in running.values():
            run.discard_journal()


def _has_figures(path: str) -> bool:
    with suppress(OSError), open(path, "rb") as file:
        return b"@figure" in file.read()
    return False


def _wait(finished: SimpleQueue[Job]) -> Job:
    while True:
        with suppress(Empty):
            return finished.get(timeout=WAIT_SECONDS)
