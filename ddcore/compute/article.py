"""Which files in an article's folder are experiments, and which are data."""

import os

from ddcore.cache.libraries import listing
from ddcore.cache.store import ENTRIES
from ddcore.compute.tracking.facts import Observer, walk

# These count only for code that really reads or imports them.
_NOT_DATA = (".md", ".markdown", ".bib", ".js", ".css", ".py", ".pyc", "~", ".swp", "#")
_NEVER_DATA = ("site.toml", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini")
_NOT_A_DATA_FOLDER = ("figures.py", "index.md", "pyvenv.cfg", ENTRIES)


def experiments(folder: str) -> list[str]:
    """The file names in its experiments folder."""
    names = listing(os.path.join(folder, "experiments"))
    return [name for name in names if name.endswith(".py") and not name.startswith(("_", "."))]


def data_files(folder: str, cache: str, observer: Observer) -> dict[str, str]:
    """A digest of each. Native code may read any of them without our seeing it."""

    def skip(path: str, name: str) -> bool:
        if name.startswith(".") or name in _NEVER_DATA or name == ENTRIES:
            return True
        if not os.path.isdir(path):
            return name.lower().endswith(_NOT_DATA)
        return os.path.realpath(path) == cache or _stands_alone(path)

    return {name: observer.state("content", path) for name, path in walk(folder, skip)}


def _stands_alone(folder: str) -> bool:
    """Whether it is another article, a virtual environment or a cache."""
    return any(name in _NOT_A_DATA_FOLDER for name in listing(folder)) or bool(experiments(folder))
