"""What the cache already holds for one article, and so what has to run."""

import json
import os
import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ddcore.cache.digests import digest
from ddcore.cache.store import Store
from ddcore.cache.versions import code_version
from ddcore.compute.article import data_files, experiments
from ddcore.compute.packing import unpack
from ddcore.compute.tracking.facts import Observer
from ddcore.compute.tracking.record import Record, load_records
from ddcore.model import Computed
from ddcore.problems import Problem

FIGURES = "figures.py"


class Setting(NamedTuple):
    """What all the articles of one build share."""

    root: str
    seed: int
    export: str
    store: Store


class LastRun(NamedTuple):
    seconds: float = float("inf")  # a file that never ran may be the longest
    outputs: Sequence[str] = ()  # the files that it wrote in the article's folder


class Plan:
    """A *file* is "figures.py" or "experiments/NAME.py"."""

    def __init__(self, setting: Setting, name: str, observer: Observer) -> None:
        self.setting, self.name = setting, name
        self.folder = os.path.normpath(os.path.join(setting.root, name))
        self.experiments = [f"experiments/{file}" for file in experiments(self.folder)]
        self.has_figures = os.path.lexists(self.path(FIGURES))
        self.results: dict[str, str | None] = {}  # the key of each; None for a failure
        self.loaded: dict[str, bytes] = {}
        self.problems: list[Problem] = []
        self.inputs: set[str] = set()
        self.computed = Computed()
        self._identity = digest(
            code_version(setting.store, "ddcore.compute.tracking.journal"),
            name,
            # A linked folder's neighbours are those of its target.
            os.path.realpath(self.folder).removeprefix(setting.root),
        )
        self.first_data = self.data(observer)
        self._find_experiments(observer)

    def path(self, file: str) -> str:
        return os.path.normpath(os.path.join(self.folder, file))

    def label(self, file: str) -> str:
        return posixpath.join(self.name, file)

    def data(self, observer: Observer) -> dict[str, str]:
        return data_files(self.folder, os.path.realpath(self.setting.store.folder), observer)

    def key(self, file: str, observer: Observer) -> str:
        parts = [str(self.setting.seed), observer.state("content", self.path(file))]
        if file == FIGURES:
            parts += [self.setting.export, repr(sorted(self.results.items()))]
            # A spare process has loaded the exporter before anything was watched.
            code = ["ddcore.compute.worker.figures", self.setting.export.partition(":")[0]]
        else:
            code = ["ddcore.compute.worker.experiment"]
        parts += (code_version(self.setting.store, module) for module in code)
        return digest(self._identity, file, *parts)

    def missing(self) -> list[str]:
        return [file for file in self.experiments if file not in self.results]

    def find_figures(self, observer: Observer, data: dict[str, str]) -> bool:
        """Once every experiment has a result, take what figures.py makes of them from the cache."""
        if not self.has_figures:
            return True
        record = next(
            (r for r in self._holding(FIGURES, observer) if r.saw(data, {*r.outputs})), None
        )
        packed = self.setting.store.get(record.result) if record else None
        if packed is not None:
            self.computed = unpack(packed)
        return packed is not None

    def load_results(self) -> None:
        """Read the results that figures.py is to be given. A damaged one goes back to missing."""
        for file, key in list(self.results.items()):
            if key and (packed := self.setting.store.get(key)) is not None:
                self.loaded[file] = packed
            else:
                del self.results[file]

    def accept(self, file: str, packed: bytes | None) -> None:
        """Take the result of a run, which is None if it failed."""
        if file == FIGURES:
            self.computed = unpack(packed) if packed else Computed(broken=True)
        elif packed:
            self.results[file], self.loaded[file] = digest(packed), packed
        else:
            self.results[file] = None

    def outcome(self) -> Computed:
        problems = tuple(sorted(self.problems))
        return replace(self.computed, problems=problems, inputs=frozenset(self.inputs))

    def _find_experiments(self, observer: Observer) -> None:
        holding = {file: list(self._holding(file, observer)) for file in self.experiments}
        # What the article's own code writes is not its data, or it would run for ever.
        outputs = set(self.last_run(FIGURES).outputs)
        for file, records in holding.items():
            outputs.update(records[0].outputs if records else self.last_run(file).outputs)
        for file, records in holding.items():
            if record := next((r for r in records if r.saw(self.first_data, outputs)), None):
                self.results[file] = record.result
                self.setting.store.keep(record.result)

    def _holding(self, file: str, observer: Observer) -> Iterator[Record]:
        records = load_records(self.setting.store, self.key(file, observer))
        for record in records:
            if record.holds(self.setting.root, observer):
                self.inputs.update(record.paths(self.setting.root))
                yield record

    def last_run(self, file: str) -> LastRun:
        return LastRun(*json.loads(self.setting.store.get(self._last_run_key(file)) or b"[]"))

    def remember(self, file: str, run: LastRun) -> None:
        self.setting.store.put(self._last_run_key(file), json.dumps(run).encode())

    def _last_run_key(self, file: str) -> str:
        return digest("last run", self.label(file))
