"""What the cache already holds for one article, and so what has to run."""

import json
import os
import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ddcore.cache.digests import digest
from ddcore.cache.store import Store
from ddcore.cache.versions import code_version, success_version
from ddcore.compute.packing import unpack
from ddcore.compute.tracking.data import Scope, experiments, files_in
from ddcore.compute.tracking.facts import Observer
from ddcore.compute.tracking.record import Digests, Record, differences, load_records, locate_all
from ddcore.model import Computed
from ddcore.problems import Problem

FIGURES = "figures.py"


class Setting(NamedTuple):
    """What all the articles of one build share."""

    root: str
    seed: int
    export: str
    store: Store

    @property
    def cache(self) -> str:
        return os.path.realpath(self.store.folder)


class LastRun(NamedTuple):
    seconds: float = float("inf")  # a file that never ran may be the longest
    outputs: Sequence[str] = ()  # the places that it wrote


class Plan:
    """A *file* is "figures.py" or "experiments/NAME.py"."""

    def __init__(self, setting: Setting, name: str, observer: Observer) -> None:
        self.setting, self.name = setting, name
        self.folder = os.path.normpath(os.path.join(setting.root, name))
        self.experiments = [f"experiments/{file}" for file in experiments(self.folder)]
        self.has_figures = os.path.lexists(self.path(FIGURES))
        self.results: dict[str, str | None] = {}  # the key of each; None for a failure
        self.loaded: dict[str, bytes] = {}
        self.records: dict[str, Record] = {}  # what each file's outcome rests on, even a failure
        self.problems: dict[str, list[Problem]] = {}
        self.inputs: set[str] = set()
        self.computed = Computed()
        self._identity = digest(
            success_version(setting.store, "ddcore.compute.tracking.journal"),
            name,
            # A linked folder's neighbours are those of its target.
            os.path.realpath(self.folder).removeprefix(setting.root),
        )
        self._find_experiments(observer)

    def path(self, file: str) -> str:
        return os.path.normpath(os.path.join(self.folder, file))

    def label(self, file: str) -> str:
        return posixpath.join(self.name, file)

    def data(self, scope: Scope, observer: Observer) -> Digests:
        folder = self._home(scope)
        if (folder, scope) not in observer.data:
            files = files_in(folder, scope, self.setting.cache)
            observer.data[folder, scope] = {n: observer.state("content", p) for n, p in files}
        return observer.data[folder, scope]

    def changed_data(self, file: str, record: Record, observer: Observer) -> set[str]:
        """Those of the content's files that its native code may have read, and that differ now."""
        # figures.py comes after the experiments, so what it writes is no input of theirs.
        later = self.last_run(FIGURES).outputs if file != FIGURES else ()
        scopes = (scope for scope in record.data if scope != "article")
        outputs = [*record.outputs, *later]
        return {p for scope in scopes for p in self._changed(scope, record, outputs, observer)}

    def may_read(self, record: Record, path: str, observer: Observer) -> bool:
        """Whether its native code may."""
        name = path.removeprefix(os.path.join(self.setting.root, "")).replace(os.sep, "/")
        return any(name in self.data(s, observer) for s in record.data if s != "article")

    def key(self, file: str, observer: Observer) -> str:
        store, export = self.setting.store, self.setting.export
        parts = [str(self.setting.seed), observer.state("content", self.path(file))]
        if file == FIGURES:
            parts += [export, repr(sorted(self.results.items()))]
            # A spare process has loaded the exporter before anything was watched.
            code = ["ddcore.compute.worker.figures", export.partition(":")[0]]
            parts += (code_version(store, module) for module in code)
        else:
            parts.append(success_version(store, "ddcore.compute.worker.script"))
        return digest(self._identity, file, *parts)

    def missing(self) -> list[str]:
        return [file for file in self.experiments if file not in self.results]

    def find_figures(self, observer: Observer) -> bool:
        """Once every experiment has a result, take what figures.py makes of them from the cache."""
        if not self.has_figures:
            return True
        for record in self._holding(FIGURES, observer):
            if not self._changed("article", record, record.outputs, observer) and (
                packed := self.setting.store.get(record.result)
            ):
                self.computed, self.records[FIGURES] = unpack(packed), record
                return True
        return False

    def load_results(self) -> None:
        """Read the results that figures.py is to be given. A damaged one goes back to missing."""
        for file, key in list(self.results.items()):
            if key and file not in self.loaded:
                if (packed := self.setting.store.get(key)) is not None:
                    self.loaded[file] = packed
                else:
                    self.forget(file)

    def forget(self, file: str) -> None:
        """Its outcome, and what figures.py made of that."""
        for each in (file, FIGURES):
            for known in (self.results, self.loaded, self.records, self.problems):
                known.pop(each, None)

    def accept(self, file: str, packed: bytes | None) -> None:
        """Take the result of a run, which is None if it failed."""
        if file == FIGURES:
            self.computed = unpack(packed) if packed else Computed(broken=True)
        elif packed:
            self.results[file], self.loaded[file] = digest(packed), packed
        else:
            self.results[file] = None

    def outcome(self) -> Computed:
        problems = tuple(sorted(p for found in self.problems.values() for p in found))
        return replace(self.computed, problems=problems, inputs=frozenset(self.inputs))

    def _find_experiments(self, observer: Observer) -> None:
        holding = {file: list(self._holding(file, observer)) for file in self.experiments}
        # What the article's own code writes is not its data, or it would run for ever.
        outputs = set(self.last_run(FIGURES).outputs)
        for file, records in holding.items():
            outputs.update(records[0].outputs if records else self.last_run(file).outputs)
        for file, records in holding.items():
            for record in records:
                if not self._changed("article", record, [*outputs], observer):
                    self.results[file], self.records[file] = record.result, record
                    self.setting.store.keep(record.result)
                    break

    def _changed(
        self, scope: Scope, record: Record, outputs: Sequence[str], observer: Observer
    ) -> set[str]:
        ignored = set(locate_all(outputs, self.setting.root))
        now = self.data(scope, observer)
        return differences(record.data[scope], now, self._home(scope), ignored)

    def _home(self, scope: Scope) -> str:
        return self.folder if scope == "article" else self.setting.root

    def _holding(self, file: str, observer: Observer) -> Iterator[Record]:
        records = load_records(self.setting.store, self.key(file, observer))
        for record in records:
            holds = record.holds(self.setting.root, observer)
            if holds and not self.changed_data(file, record, observer):
                self.inputs.update(record.paths(self.setting.root))
                yield record

    def last_run(self, file: str) -> LastRun:
        return LastRun(*json.loads(self.setting.store.get(self._last_run_key(file)) or b"[]"))

    def remember(self, file: str, run: LastRun) -> None:
        self.setting.store.put(self._last_run_key(file), json.dumps(run).encode())

    def _last_run_key(self, file: str) -> str:
        return digest("last run", self.label(file))
