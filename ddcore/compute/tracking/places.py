"""Names a path so that it can be found again after the project has moved.

A *place* is relative to the content folder, relative to ddcore's own folder, or absolute.
"""

import os
from functools import cache
from pathlib import Path

from ddcore.cache.libraries import PACKAGE, is_inside

_IN_PACKAGE = "ddcore:"


class Places:
    """A path moves with the project, unless it is spelt out in `text`: what the run read."""

    def __init__(self, root: str, text: bytes) -> None:
        self._root, self._text = root, text

    def of(self, path: str, was_relative: bool = False) -> list[str]:
        """Both places if we cannot tell, and then a result is reused only if both are the same."""
        if is_inside(path, PACKAGE):
            return [_IN_PACKAGE + os.path.relpath(path, PACKAGE)]
        if Path(path).drive != Path(self._root).drive:
            return [path]
        moving = os.path.relpath(path, self._root)
        shared = Path(os.path.commonpath([path, self._root]))
        if was_relative:
            return [moving]
        if shared == shared.parent:
            return [path]
        if not self._is_spelt_out(shared):
            return [moving]
        branch = Path(*Path(path).parts[: len(shared.parts) + 1])
        is_fixed = not is_inside(path, self._root) and self._is_spelt_out(branch)
        return [path] if is_fixed else [path, moving]

    def _is_spelt_out(self, path: Path) -> bool:
        spellings = (str(path), path.as_posix(), str(path).replace("\\", "\\\\"))
        return any(os.fsencode(spelling) in self._text for spelling in spellings)


@cache
def locate(place: str, root: str) -> str:
    if place.startswith(_IN_PACKAGE):
        root, place = PACKAGE, place.removeprefix(_IN_PACKAGE)
    return os.path.normpath(os.path.join(root, place))
