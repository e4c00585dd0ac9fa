"""One build's changes to an output folder.

All files are made and checked before the site changes. While they move in, the manifest lists
both the old and the new, so the build after a kill still knows which are its own.
"""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from ddcore.disk import when_free
from ddcore.model import Files, Maker, Recipe
from ddcore.problems import BuildError
from ddcore.publish.manifest import Manifest, fingerprint
from ddcore.publish.staging import Staging
from ddcore.publish.survey import Survey

# A host reads these. An author or the host itself may have put a copy in the output.
HOST_FILES = frozenset({"CNAME", "robots.txt"})


class Published(Struct, frozen=True):
    written: int
    unchanged: int
    removed: int
    rescued: tuple[Path, ...] = ()  # copies of published files that had been changed by hand


class Update:
    def __init__(
        self, output: Path, old: Manifest, staging: Staging, files: Files, fresh: bool
    ) -> None:
        self._fresh = fresh
        self.output, self.old, self.staging, self.files = output, old, staging, files
        self.obsolete = sorted(old.keys() - files.keys())
        self.survey = Survey(output, self.obsolete)
        self.new: dict[str, str] = {}
        self.written: list[str] = []
        self.edited = [u for u in self.survey.leaving if self._is_edited(u, self.survey.read(u))]

    def run(self) -> Published:
        for url, make in self.files.items():
            self._stage(url, make)
        rescued = tuple(self._rescue(url) for url in self.edited)
        if self.written or self.new != self.old:
            self._commit()
        written = len(self.written)
        return Published(written, len(self.new) - written, len(self.survey.leaving), rescued)

    def _stage(self, url: str, make: Maker) -> None:
        status = self.survey.file(url) if url in self.old or url in HOST_FILES else None
        if not status and (obstacle := self.survey.obstacle(url)):
            raise BuildError(
                f'"{self.output / obstacle}" was not written by a build, and the site needs its '
                f'place for "{url}"; move it away'
            )
        present = self.survey.read(url) if status else b""
        readable = status is not None and status.st_mode & 0o044 == 0o044
        recipe = f"@{make.key}" if isinstance(make, Recipe) else ""
        self.new[url] = fingerprint(present) + recipe
        if recipe and readable and not self._fresh and self.new[url] == self.old.get(url):
            return
        data = make()
        self.new[url] = fingerprint(data) + recipe
        if status:
            if present == data and readable:
                return
            cut_short = data.startswith(present) and url not in HOST_FILES
            if not cut_short and self._is_edited(url, present):
                self.edited.append(url)
        self.staging.add(url, data)
        self.written.append(url)

    def _is_edited(self, url: str, present: bytes) -> bool:
        ours = [entry.partition("@")[0] for entry in self.old.get(url, "").split()]
        return bool(present) and fingerprint(present) not in ours

    def _rescue(self, url: str) -> Path:
        """An edit cannot be told from damage, so the site is put right and the edit is kept."""
        data, place = self.survey.read(url), Path(f"{self.output}-edited", url)
        place.parent.mkdir(parents=True, exist_ok=True)
        while place.is_symlink() or (place.exists() and place.read_bytes() != data):
            place = place.with_stem(f"{place.stem}-{fingerprint(data)}")
        place.write_bytes(data)
        return place

    def _commit(self) -> None:
        both = {url: f"{self.old.get(url, '')} {self.new[url]}" for url in self.written}
        self.staging.write_manifest({**self.old, **both})
        for url in self.survey.leaving:
            when_free(os.unlink, self.output / url)
        self._tidy()
        self.staging.move_in()
        self.staging.write_manifest(self.new)

    def _tidy(self) -> None:
        """Removes the folders that are left empty, and empty ones where a file is due."""
        due = [url for url in self.written if self.survey.is_folder(url)]
        for url in due:
            for folder, _, _ in os.walk(self.output / url, topdown=False):
                Path(folder).rmdir()
        for url in self.obsolete:
            with suppress(OSError):
                while url := url.rpartition("/")[0]:
                    if self.survey.is_folder(url):
                        (self.output / url).rmdir()
