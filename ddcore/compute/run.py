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
from ddcore.compute.tracking.facts import PATH_KINDS, Observer
from ddcore.compute.tracking.journal import Journal
from ddcore.compute.tracking.record import Record, add_records
from ddcore.problems import Problem
from ddcore.workers.job import Job


class Run:
    """One file's run: what was true before it, and what came of it."""

    def __init__(self, plan: Plan, file: str, before: Observer) -> None:
        self.plan, self.file, self._before = plan, file, before
        self._key = plan.key(file, before)
        self._data = plan.data(before)
        # Note the libraries now, in case they are upgraded during the run.
        _ = before.libraries.installed
        descriptor, self._journal = tempfile.mkstemp(prefix="ddcore-")
        os.close(descriptor)

    def job(self, on_done: Callable[[Job], None]) -> Job:
        plan, setting, label = self.plan, self.plan.setting, self.plan.label(self.file)
        request = Request(setting.root, plan.folder, self.file, setting.seed, self._journal)
        if self.file != FIGURES:
            return Job(label, "ddcore.compute.worker.experiment:run", (request,), "new", on_done)
        results = {fixture_name(file): plan.loaded.get(file) for file in plan.experiments}
        plan.loaded.clear()
        args = (request, results, setting.export)
        job = Job(label, "ddcore.compute.worker.figures:run", args, "spare", on_done)
        if self._shadows_a_library():
            job.process = "new"
        return job

    def finish(self, job: Job, after: Observer) -> None:
        plan = self.plan
        journal = Journal(self._journal, plan.setting.root, self._before, after)
        self.discard_journal()
        # From the journal, since a failure has no record, and its inputs may hold the fix.
        plan.inputs.update(filter(None, (note[1] for note in journal.of(*PATH_KINDS, "module"))))
        plan.remember(self.file, LastRun(job.seconds, journal.outputs(plan.folder)))
        packed, problems = (None, [self._crash(job, journal)]) if job.failure else job.value
        plan.problems += problems
        plan.accept(self.file, packed)
        records = []
        if packed and not problems and (record := self._record(digest(packed), journal, after)):
            plan.setting.store.put(record.result, packed)
            records.append(record)
        # Even with none: after --fresh, a failure must not leave the earlier success in place.
        add_records(plan.setting.store, self._key, records)

    def discard_journal(self) -> None:
        with suppress(OSError):
            os.unlink(self._journal)

    def _crash(self, job: Job, journal: Journal) -> Problem:
        entered = [(path, line) for _, path, line, _ in journal.of("at")]
        path, line = entered[-1] if entered else (self.plan.path(self.file), 0)
        return crash(job, self.plan.setting.root, path, line)

    def _record(self, result: str, journal: Journal, after: Observer) -> Record | None:
        """None if something changed during the run, which may then have seen either version."""
        plan = self.plan
        if journal.of("uncacheable") or self._key != plan.key(self.file, after):
            return None
        # A data file that changed will match nothing, unless it proves to be a sibling's output.
        changed = {name: "changed" for name, _ in self._data.items() ^ plan.data(after).items()}
        record = journal.record(result, plan.folder, self._data | changed)
        return record if record.holds(plan.setting.root, after) else None

    def _shadows_a_library(self) -> bool:
        """The spare may already have imported what a new process would find in the article."""
        own = self._before.modules(self.plan.folder, importable(self.plan.folder))
        locations = self._before.libraries.locations
        return any(name in sys.stdlib_module_names or locations(name) for name in own)
