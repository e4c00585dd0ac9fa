"""Runs one of an author's files in a worker, and stores the result if it can be trusted."""

import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress

from ddcore.cache.digests import digest
from ddcore.cache.libraries import importable
from ddcore.compute.errors import crash
from ddcore.compute.plan import FIGURES, LastRun, Plan
from ddcore.compute.request import Request, fixture_name
from ddcore.compute.tracking.facts import Observer
from ddcore.compute.tracking.journal import Journal
from ddcore.compute.tracking.record import add_records
from ddcore.problems import Problem
from ddcore.workers.job import Job


class Run:
    """One file's run: what was true before it, and what came of it."""

    def __init__(self, plan: Plan, file: str, before: Observer) -> None:
        self.plan, self.file, self._before = plan, file, before
        self._key = plan.key(file, before)
        self._data = plan.data("article", before)
        # Note the libraries now, in case they are upgraded during the run.
        _ = before.libraries.installed
        descriptor, journal = tempfile.mkstemp(prefix="ddcore-")
        os.close(descriptor)
        setting = plan.setting
        self._request = Request(
            setting.root, plan.folder, file, setting.seed, setting.cache, journal
        )
        self.label = plan.label(file)
        self.span = 0.0, 0.0  # when it began and ended
        self.written: set[str] = set()  # the paths that it was seen to write
        self.touched: set[str] = set()  # those that its native code may have written
        self._is_stored = False

    def job(self, on_done: Callable[[Job], None]) -> Job:
        plan, request, label = self.plan, self._request, self.label
        if self.file != FIGURES:
            return Job(label, "ddcore.compute.worker.experiment:run", (request,), "new", on_done)
        results = {fixture_name(file): plan.loaded.get(file) for file in plan.experiments}
        args = (request, results, plan.setting.export)
        job = Job(label, "ddcore.compute.worker.figures:run", args, "spare", on_done)
        if self._shadows_a_library():
            job.process = "new"
        return job

    def finish(self, job: Job, after: Observer) -> None:
        plan, file, store = self.plan, self.file, self.plan.setting.store
        journal = Journal(self._request, self._before, after)
        self.discard_journal()
        self.span = job.began, job.began + job.seconds
        self.written = {path for path in journal.written if os.path.lexists(path)}
        self.touched = set(journal.touched())
        packed, problems = (None, [self._crash(job, journal)]) if job.failure else job.value
        # A data file that changed will match nothing, unless it proves to be a sibling's output.
        now = plan.data("article", after)
        changed = {name: "changed" for name, _ in self._data.items() ^ now.items()}
        record = journal.record(digest(packed or b""), self._data | changed)
        plan.accept(file, packed)
        plan.records[file], plan.problems[file] = record, problems
        plan.inputs.update(record.paths(plan.setting.root))  # A failure's may hold the fix.
        plan.remember(file, LastRun(job.seconds, record.outputs))
        # If something changed during the run, it may have seen either version.
        self._is_stored = bool(
            packed
            and not problems
            and not journal.of("uncacheable")
            and self._key == plan.key(file, after)
            and record.holds(plan.setting.root, after)
            and not plan.changed_data(file, record, after)
        )
        if packed and self._is_stored:
            store.put(record.result, packed)
        # Even with none: after --fresh, a failure must not leave the earlier success in place.
        add_records(store, self._key, [record] if self._is_stored else [])

    def excuse(self, paths: set[str], now: Observer) -> None:
        """Store the result as if the run had met these files as they are now."""
        plan, record = self.plan, self.plan.records[self.file]
        for scope in record.data.keys() - {"article"}:
            for name, state in plan.data(scope, now).items():
                if os.path.normpath(os.path.join(plan.setting.root, name)) in paths:
                    record.data[scope][name] = state
        if self._is_stored:
            add_records(plan.setting.store, self._key, [record])

    def discard_journal(self) -> None:
        with suppress(OSError):
            os.unlink(self._request.journal)

    def _crash(self, job: Job, journal: Journal) -> Problem:
        entered = [(path, line) for _, path, line, _ in journal.of("at")]
        path, line = entered[-1] if entered else (self.plan.path(self.file), 0)
        return crash(job, self.plan.setting.root, path, line)

    def _shadows_a_library(self) -> bool:
        """The spare may already have imported what a new process would find in the article."""
        own = self._before.modules(self.plan.folder, importable(self.plan.folder))
        locations = self._before.libraries.locations
        return any(name in sys.stdlib_module_names or locations(name) for name in own)
