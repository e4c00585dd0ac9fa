"""Brings every article's results up to date."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
lazy from queue import Empty, SimpleQueue

from ddcore.cache.libraries import is_inside
from ddcore.cache.store import Store
from ddcore.compute.plan import FIGURES, Plan, Setting
from ddcore.compute.tracking.facts import Observer
from ddcore.model import Computed
from ddcore.workers.environment import worker_environment
from ddcore.workers.job import WAIT_SECONDS, Job
from ddcore.workers.queue import Workers
lazy from ddcore.compute.errors import never_settles
lazy from ddcore.compute.run import Run

type Task = tuple[Plan, str]  # one file of one article


def compute(
    root: Path,
    folders: Sequence[str],
    seed: int,
    store: Store,
    workers: Workers,
    export: str,
    meanwhile: Callable[[], object] = lambda: None,
    on_written: Callable[[], object] = lambda: None,
) -> dict[str, Computed]:
    """Run each folder's experiments and then its figures.py, unless the cache has the result.

    `export` names the "module:function" that calls a figure's function and gives its `Source`.
    `meanwhile` is called once any runs are queued, so that its own jobs fill idle cores.
    `on_written` is called at the end if a run wrote a file.
    """
    setting, observer = Setting(str(root.resolve()), seed, export, store), _now()
    plans = [Plan(setting, folder, observer) for folder in folders]
    if unfinished := [p for p in plans if p.missing() or not p.find_figures(observer)]:
        with closing(Schedule(plans, workers)) as schedule:
            schedule.run(unfinished, observer, meanwhile)
            if schedule.writes:
                schedule.settle()
                on_written()
    return {plan.name: plan.outcome() for plan in plans}


class Schedule:
    """Nothing says beforehand which file reads what another writes, so all start at once, and
    those that prove to have read too early run again."""

    def __init__(self, plans: list[Plan], workers: Workers) -> None:
        self._plans, self._workers = plans, workers
        self._finished: SimpleQueue[Job] = SimpleQueue()
        self._running: dict[Job, Run] = {}
        self._latest: dict[Task, Run] = {}
        self._reruns: Counter[Task] = Counter()
        self.writes: list[Run] = []

    def run(
        self, plans: list[Plan], observer: Observer, meanwhile: Callable[[], object] = lambda: None
    ) -> None:
        """Experiments go longest first, and a figures.py goes as soon as it has its results."""
        for plan in plans:
            plan.load_results()
        due = [(plan, file) for plan in plans for file in plan.missing()]
        due.sort(key=lambda task: -task[0].last_run(task[1]).seconds)
        due += [(plan, FIGURES) for plan in plans if not plan.missing()]
        charted = [plan for plan in plans if _has_figures(plan.path(FIGURES))]

        def ready_a_spare() -> None:
            if any(plan.missing() for plan in charted):
                self._workers.stock_spare()

        for task in due:
            self._start(task, observer)
        ready_a_spare()
        meanwhile()
        while self._running:
            run, now = self._finish_one()
            if run.file != FIGURES and not run.plan.missing() and not run.plan.find_figures(now):
                self._start((run.plan, FIGURES), now)
            ready_a_spare()

    def settle(self) -> None:
        """Writers go one at a time, then all the other experiments, and each figures.py last."""
        while True:
            now = _now()
            tasks = [(plan, file) for plan in self._plans for file in sorted(plan.records)]
            outdated = [task for task in tasks if self._must_run(task, now)]
            if writers := [task for task in outdated if self._writes_files(task)]:
                for task in writers:
                    if self._must_run(task, _now()):
                        self._rerun([task])
            elif outdated:
                self._rerun(outdated)
            elif plan := next((p for p in self._plans if self._lacks_figures(p, now)), None):
                self.run([plan], now)
            else:
                break
        for task in tasks:
            (plan, file), causes = task, list(self._causes(task, now))
            if seen := [(writer.label, path) for writer, path, is_seen in causes if is_seen]:
                plan.problems[file] = [never_settles(plan.label(file), *seen[0], plan.setting.root)]
            elif causes and task in self._latest:
                self._latest[task].excuse({path for _, path, _ in causes}, now)

    def close(self) -> None:
        for run in self._running.values():
            run.discard_journal()

    def _lacks_figures(self, plan: Plan, now: Observer) -> bool:
        """One that is outdated itself has to run: what the cache holds may be that very run."""
        is_outdated = (plan, FIGURES) in self._reruns
        return FIGURES not in plan.records and (is_outdated or not plan.find_figures(now))

    def _must_run(self, task: Task, now: Observer) -> bool:
        """A chain of n writers is right after n rounds. What goes on past that is a circle, unless
        it is only that native code might read a file whose bytes are new on every run."""
        rounds, reruns = len({run.label for run in self.writes}), self._reruns[task]
        return any(reruns < rounds * (1 + is_seen) for _, _, is_seen in self._causes(task, now))

    def _causes(self, task: Task, now: Observer) -> Iterator[tuple[Run, str, bool]]:
        """Who wrote which file too late for a task, and whether the task was seen to use it."""
        plan, file = task
        if not (record := plan.records.get(file)):
            return
        own, root = self._latest.get(task), plan.setting.root
        began, ended = own.span if own else (-float("inf"),) * 2
        changed, read = set(record.changes(root, now)), set(record.read(root))
        changed_data = plan.changed_data(file, record, now)
        for writer in self.writes:
            if writer.label == plan.label(file) or writer.span[1] < began:
                continue
            # A file that ends as it began was still empty for a moment.
            overlaps = writer.span[0] < ended
            for path in sorted(self._paths_of(writer)):
                at_risk = overlaps and os.path.isfile(path)
                if any(is_inside(path, used) for used in (changed | read if at_risk else changed)):
                    yield writer, path, True
                elif path in changed_data or (at_risk and plan.may_read(record, path, now)):
                    yield writer, path, False

    def _paths_of(self, writer: Run) -> set[str]:
        return writer.written | writer.touched.difference(*(run.written for run in self.writes))

    def _writes_files(self, task: Task) -> bool:
        run = self._latest.get(task)
        return bool(self._paths_of(run) if run else task[0].records[task[1]].outputs)

    def _rerun(self, tasks: list[Task]) -> None:
        self._reruns.update(tasks)
        now = _now()
        for plan, file in tasks:
            plan.forget(file)
            self._latest.pop((plan, FIGURES), None)
            if file != FIGURES:  # That waits until nothing else is outdated.
                self._start((plan, file), now)
        while self._running:
            self._finish_one()

    def _start(self, task: Task, observer: Observer) -> None:
        self._latest[task] = run = Run(*task, observer)
        self._running[job := run.job(self._finished.put)] = run
        self._workers.start(job, urgent=run.file == FIGURES)

    def _finish_one(self) -> tuple[Run, Observer]:
        job = self._wait()
        run, now = self._running.pop(job), _now()
        run.finish(job, now)
        if run.written or run.touched:
            self.writes.append(run)
        return run, now

    def _wait(self) -> Job:
        while True:
            with suppress(Empty):
                return self._finished.get(timeout=WAIT_SECONDS)


def _now() -> Observer:
    return Observer(worker_environment())


def _has_figures(path: str) -> bool:
    with suppress(OSError), open(path, "rb") as file:
        return b"@figure" in file.read()
    return False
