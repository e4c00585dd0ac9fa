"""Turns the notes that a run's processes took into a `Record`.

A note is a line of JSON: a fact (kind, subject, state, whether its path was given as a relative
one), or one of "wrote", "appended", "at" and "uncacheable" in the same shape.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from ddcore.cache.libraries import PACKAGE, is_inside, is_installed
from ddcore.compute.tracking.facts import PATH_KINDS, SEARCH_PATH, Observer
from ddcore.compute.tracking.places import Places
from ddcore.compute.tracking.record import Record

_SMALL_FILE = 200_000


class Journal:
    def __init__(self, file: str, root: str, before: Observer, after: Observer) -> None:
        self._notes = [_parse(line) for line in Path(file).read_bytes().splitlines()]
        self._root, self._before, self._after = root, before, after
        self._places = Places(root, self._text())

    def of(self, *kinds: str) -> list[Any]:
        return [note for note in self._notes if note[0] in kinds]

    def record(self, result: str, folder: str, data: dict[str, str]) -> Record:
        facts = {*self._path_facts(), *self._output_facts(folder), *self._library_facts()}
        facts |= {(k, name, self._before.state(k, name)) for k, name, _, _ in self.of("variable")}
        return Record(result, sorted(facts), self._imports(), data, self.outputs(folder))

    def outputs(self, folder: str) -> list[str]:
        paths = {Path(path) for _, path, _, _ in self.of("wrote", "appended")}
        homes = {folder, os.path.realpath(folder)}
        inside = ((p, home) for p in paths for home in homes if p.is_relative_to(home))
        return sorted({path.relative_to(home).as_posix() for path, home in inside})

    def _path_facts(self) -> Iterator[tuple[str, str, str]]:
        made = {path for _, path, _, _ in self.of("wrote")}
        for kind, path, state, relative in self.of(*PATH_KINDS):
            # A process may have read a temporary file that another one of the run made.
            if (
                path not in made
                or state == "missing"
                or self._after.state("type", path) != "missing"
            ):
                yield from ((kind, place, state) for place in self._places.of(path, relative))

    def _output_facts(self, folder: str) -> Iterator[tuple[str, str, str]]:
        """A page or figures.py may use a file that the run wrote, so it has to still be there."""
        homes = (self._root, os.path.realpath(folder))
        for _, path, _, relative in self.of("wrote"):
            if any(is_inside(path, home) for home in homes):
                state = self._after.state("content", path)
                yield from (
                    (("content", place, state)) for place in self._places.of(path, relative)
                )

    def _library_facts(self) -> Iterator[tuple[str, str, str]]:
        libraries = self._before.libraries
        names = {note[2][0] for note in self.of("module") if note[1] == SEARCH_PATH}
        for name in names:
            if not (locations := libraries.locations(name)):
                continue
            # Only a namespace package has several owners, and finding them all is slow.
            is_namespace = self._before.modules(SEARCH_PATH, [name]).get(name, "").endswith("/")
            owners = list(islice(libraries.owners(name), None if is_namespace else 1))
            yield from (("library", owner, libraries.version(owner)) for owner in owners)
            for path in locations:
                if not is_installed(path):
                    rank = self._before.state("rank", path)
                    yield from (("rank", place, rank) for place in self._places.of(path))
                elif not owners:
                    yield "tree", path, self._after.state("tree", path)

    def _imports(self) -> list[tuple[str, str, dict[str, str]]]:
        sought: dict[str, dict[str, str]] = {}
        for _, folder, (name, found), relative in self.of("module"):
            for place in [folder] if folder == SEARCH_PATH else self._places.of(folder, relative):
                sought.setdefault(place, {}).setdefault(name, found)
        return [
            (place, "/".join(names), {name: found for name, found in names.items() if found})
            for place, names in sought.items()
        ]

    def _text(self) -> bytes:
        """The code, small files and variables from which the run could have taken a path."""
        files = {Path(path) for _, path, _, _ in self.of("content") if not is_inside(path, PACKAGE)}
        parts = [os.fsencode(self._before.environment.get(n[1], "")) for n in self.of("variable")]
        for file in files:
            with suppress(OSError):
                if file.is_file() and file.stat().st_size < _SMALL_FILE:
                    parts.append(file.read_bytes())
        return b"\0".join(parts)


def _parse(line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError:  # cut short by a kill or a full disk
        return ["uncacheable", "", "", False]
