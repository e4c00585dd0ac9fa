"""New files wait in a folder inside the output, so that moving them in is only renaming."""

# ruff: noqa: PTH101, PTH102, PTH123 (pathlib would double the time per file)

import os
from pathlib import Path
lazy from shutil import rmtree

from ddcore.disk import when_free
from ddcore.publish.manifest import MANIFEST, STAGING, Manifest, manifest_bytes


class Staging:
    def __init__(self, output: Path) -> None:
        self._output = output
        self._root = output / STAGING
        self._folders: set[str] = set()

    def add(self, url: str, data: bytes) -> None:
        path = f"{self._root}/site/{url}"
        self._make_folder(path.rpartition("/")[0])
        _write(path, data)

    def move_in(self) -> None:
        if f"{self._root}/site" in self._folders:
            _merge(f"{self._root}/site", str(self._output))

    def write_manifest(self, files: Manifest) -> None:
        self._make_folder(str(self._root))
        _write(f"{self._root}/{MANIFEST}", manifest_bytes(files))
        when_free(os.replace, self._root / MANIFEST, self._output / MANIFEST)

    def clear(self) -> None:
        if self._root.is_symlink() or self._root.exists():
            when_free(rmtree, self._root)

    def _make_folder(self, folder: str) -> None:
        if folder not in self._folders:
            if folder != str(self._root):
                self._make_folder(folder.rpartition("/")[0])
            os.mkdir(folder)
            os.chmod(folder, 0o755)
            self._folders.add(folder)


def _write(path: str, data: bytes) -> None:
    with open(path, "xb") as file:
        file.write(data)
    os.chmod(path, 0o644)


def _merge(source: str, target: str) -> None:
    """A folder that is new moves whole. Assets go first, so that no page arrives without them."""
    for entry in sorted(os.scandir(source), key=lambda entry: entry.name != "_assets"):
        place = f"{target}/{entry.name}"
        if entry.is_dir() and Path(place).is_dir():
            _merge(entry.path, place)
        else:
            when_free(os.replace, entry.path, place)
