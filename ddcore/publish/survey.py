"""Looks at what is in an output folder, never through a symbolic link or a junction."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path


class Survey:
    def __init__(self, output: Path, obsolete: Iterable[str]) -> None:
        self._root = f"{output}/"
        self._folders = {"": True}
        # The files that this build removes. On a disk that ignores case they have other names too.
        self.leaving = [url for url in obsolete if self.file(url)]
        self._leaving = {(url.casefold(), self._identity(url)) for url in self.leaving}

    def is_folder(self, url: str) -> bool:
        if url not in self._folders:
            found = self._status(url)
            is_folder = found is not None and stat.S_ISDIR(found.st_mode)
            self._folders[url] = is_folder and not os.path.isjunction(self._root + url)
        return self._folders[url]

    def file(self, url: str) -> os.stat_result | None:
        found = self._status(url)
        return found if found and stat.S_ISREG(found.st_mode) else None

    def read(self, url: str) -> bytes:
        with open(self._root + url, "rb", buffering=0) as file:  # noqa: PTH123 (twice as fast)
            return file.read()

    def obstacle(self, url: str) -> str | None:
        """What would be lost by writing a new file at `url`."""
        parent = url.rpartition("/")[0]
        if not self.is_folder(parent):
            return self.obstacle(parent)
        if self.is_folder(url):
            inside = [f"{url}/{entry.name}" for entry in os.scandir(self._root + url)]
            return next(filter(None, map(self.obstacle, inside)), None)
        identity = self._identity(url)
        return (
            url
            if identity is not None and (url.casefold(), identity) not in self._leaving
            else None
        )

    def _identity(self, url: str) -> int | None:
        found = self._status(url)
        return found.st_ino if found else None

    def _status(self, url: str) -> os.stat_result | None:
        try:
            return os.lstat(self._root + url) if self.is_folder(url.rpartition("/")[0]) else None
        except FileNotFoundError:
            return None
