"""Brings an output folder up to date, and loses nothing that a build did not write."""

import os
from pathlib import Path

from ddcore.model import Files
from ddcore.problems import BuildError
from ddcore.publish.lock import locked_folder
from ddcore.publish.manifest import MANIFEST, STAGING, Manifest, is_inside, read_manifest
from ddcore.publish.staging import Staging
from ddcore.publish.update import HOST_FILES, Published, Update

__all__ = ["HOST_FILES", "Published", "check_output", "publish"]

# A folder with only these counts as empty.
HARMLESS = frozenset({STAGING, ".git", ".gitkeep", ".DS_Store"}) | HOST_FILES


def check_output(output: Path, content: Path, cache: Path) -> None:
    """Refuses, before any work is done, an output folder that `publish` should not touch."""
    way_out = "choose another folder with -o"
    for name, other in (("content", content), ("cache", cache)):
        if _holds(output, other):
            raise BuildError(f'the output "{output}" holds the {name} folder "{other}"; {way_out}')
        if _holds(other, output):
            raise BuildError(
                f'the output "{output}" is inside the {name} folder "{other}"; {way_out}'
            )
    try:
        _claim(output)
    except OSError as failure:
        raise _cannot_write(output, failure) from failure


def _holds(outer: Path, inner: Path) -> bool:
    outer, inner = Path(os.path.realpath(outer)), Path(os.path.realpath(inner))
    if not outer.exists():
        return inner.is_relative_to(outer)
    # By identity, since some disks ignore letter case.
    return any(path.exists() and path.samefile(outer) for path in (inner, *inner.parents))


def _claim(output: Path) -> Manifest:
    if not next(path for path in (output, *output.parents) if path.exists()).is_dir():
        raise BuildError(f'a file is in the way of the output "{output}"; choose a folder with -o')
    # Listed before the manifest is read, which another build writes before any other file.
    names = {path.name for path in output.iterdir()} - HARMLESS if output.exists() else set()
    manifest = read_manifest(output)
    if manifest is None and names:
        raise BuildError(
            f'the output "{output}" has files that no build wrote, such as "{min(names)}", and no '
            f"{MANIFEST}; empty it, or choose another folder with -o"
        )
    return manifest or {}


def publish(files: Files, output: Path, fresh: bool = False) -> Published:
    """`files` gives each url's bytes, and each is asked for at most once. Raises `BuildError`.

    With `fresh`, a file is made even if the one in place came from the same recipe.
    """
    if outside := [url for url in files if not is_inside(url)]:
        raise ValueError(f"not a url inside the site: {outside[0]!r}")
    output = Path(os.path.realpath(output))
    try:
        with locked_folder(output):
            old, staging = _claim(output), Staging(output)
            staging.clear()
            try:
                return Update(output, old, staging, {".nojekyll": bytes, **files}, fresh).run()
            finally:
                staging.clear()
    except OSError as failure:
        # An error about some other file comes from one of `files`, and is its maker's to explain.
        if failure.errno is None or not _concerns(failure, output):
            raise
        raise _cannot_write(output, failure) from failure


def _concerns(failure: OSError, output: Path) -> bool:
    name = str(failure.filename or output)
    return name.startswith(str(output)) or output.is_relative_to(name)


def _cannot_write(output: Path, failure: OSError) -> BuildError:
    return BuildError(
        f'cannot write "{failure.filename or output}": {failure.strerror}; '
        "put that right, or choose another folder with -o"
    )
