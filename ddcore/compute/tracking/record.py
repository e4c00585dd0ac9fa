"""What a run depended on, in a form that still holds when the project moves."""

import json
from typing import NamedTuple

from ddcore.cache.store import Store
from ddcore.compute.tracking.facts import PATH_KINDS, SEARCH_PATH, Observer
from ddcore.compute.tracking.places import locate

_VARIANTS = 4  # so that undoing an edit, or switching branches, finds the earlier result


class Record(NamedTuple):
    result: str  # its key in the store
    facts: list[tuple[str, str, str]]  # kind, subject (a place, if a path) and state
    imports: list[tuple[str, str, dict[str, str]]]  # place, names sought there, and those found
    data: dict[str, str]  # the article's data files
    outputs: list[str]  # those of them that the run wrote

    def holds(self, root: str, observer: Observer) -> bool:
        """Whether everything but the article's data is as it was."""
        return all(
            observer.state(kind, _subject(kind, subject, root)) == state
            for kind, subject, state in self.facts
        ) and all(
            observer.modules(_subject("modules", place, root), names.split("/")) == found
            for place, names, found in self.imports
        )

    def paths(self, root: str) -> list[str]:
        places = [subject for kind, subject, _ in self.facts if kind in PATH_KINDS]
        places += [place for place, _, _ in self.imports if place != SEARCH_PATH]
        return [locate(place, root) for place in places]

    def saw(self, data: dict[str, str], outputs: set[str]) -> bool:
        """Whether the data is as it was, apart from files that the article's own code writes."""
        return all(name in outputs for name, _ in self.data.items() ^ data.items())


def load_records(store: Store, key: str) -> list[Record]:
    return [Record(*fields) for fields in json.loads(store.get(key) or b"[]")]


def add_records(store: Store, key: str, records: list[Record]) -> None:
    store.put(key, json.dumps([*records, *load_records(store, key)][:_VARIANTS]).encode())


def _subject(kind: str, subject: str, root: str) -> str:
    is_a_name = kind in ("variable", "library") or subject == SEARCH_PATH
    return subject if is_a_name else locate(subject, root)
