"""Starts watching this process, and any Python that it starts."""

import json
import os
import sys
from pathlib import Path

from ddcore.compute.tracking.files import FileWatch
from ddcore.compute.tracking.imports import ImportWatch
from ddcore.compute.tracking.notes import Notes
from ddcore.compute.tracking.variables import watch_variables


def watch_run(journal: str) -> Notes:
    startup = str(Path(__file__).with_name("startup"))
    notes = Notes(journal)
    os.environ.update(
        DDCORE_RUN=json.dumps([sys.prefix, journal, notes.observer.libraries.folders]),
        PYTHONPATH=os.pathsep.join(filter(None, [startup, os.environ.get("PYTHONPATH")])),
        PYTHONDONTWRITEBYTECODE="1",
    )
    return _watch(notes)


def watch_descendant(journal: str, search_path: list[str]) -> None:
    notes = Notes(journal)
    notes.observer.libraries.folders = search_path
    _watch(notes)


def _watch(notes: Notes) -> Notes:
    watch_variables(notes)
    ImportWatch(notes).start()
    FileWatch(notes).start()
    return notes
