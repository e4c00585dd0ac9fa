"""Which files count for code whose reads cannot be seen."""

import os
from collections.abc import Iterator
from typing import Literal

from ddcore.cache.libraries import listing
from ddcore.compute.tracking.facts import walk

# The data files of one article; those of the whole content folder; the scripts, drawings or
# notebooks there.
type Scope = Literal["article", "data", "scripts", ".svg", ".ipynb"]

EDITED_OFTEN: tuple[Scope, ...] = (".svg", ".ipynb")  # so they count only for code that names them
_SCRIPTS = (".py", ".js")
# These count only for code that is seen to read them.
_NOT_DATA = (".md", ".markdown", ".bib", ".css", ".pyc", "~", ".swp", "#", *_SCRIPTS, *EDITED_OFTEN)
_NEVER = ("site.toml", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini")
_MARKS_OF_A_TOOL = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")


def experiments(folder: str) -> list[str]:
    """The file names in an article's experiments folder."""
    return list(filter(_is_experiment, listing(os.path.join(folder, "experiments"))))


def files_in(folder: str, scope: Scope, cache: str) -> Iterator[tuple[str, str]]:
    """The relative name and the path of each."""

    def skip(path: str, name: str) -> bool:
        if name.startswith(".") or name in _NEVER:
            return True
        if os.path.isdir(path):
            return (
                os.path.realpath(path) == cache
                or _holds(path, *_MARKS_OF_A_TOOL)
                or (scope == "article" and _is_article(path))
            )
        if scope in EDITED_OFTEN:
            return not name.lower().endswith(scope)
        if scope != "scripts":
            return name.lower().endswith(_NOT_DATA)
        is_run = os.path.basename(os.path.dirname(path)) == "experiments" and _is_experiment(name)
        return is_run or name == "figures.py" or not name.endswith(_SCRIPTS)

    return walk(folder, skip)


def stamp(path: str) -> str:
    """Differs once a file has been written, even with the same bytes. It never decides a reuse."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino}"


def _is_experiment(name: str) -> bool:
    return name.endswith(".py") and not name.startswith(("_", "."))


def _is_article(folder: str) -> bool:
    return _holds(folder, "figures.py", "index.md", "index.ipynb") or bool(experiments(folder))


def _holds(folder: str, *names: str) -> bool:
    return any(os.path.lexists(os.path.join(folder, name)) for name in names)
