"""Lets one build at a time into an output folder."""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
lazy import fcntl
lazy from tempfile import gettempdir

lazy from filelock import FileLock


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Makes the folder if need be, and takes it away again if it is left empty."""
    made: list[Path] = []
    with ExitStack() as lock:
        while not _enter(folder, made, lock):
            lock.close()
        try:
            yield
        finally:
            with suppress(OSError):
                for path in reversed(made):
                    path.rmdir()


def _enter(folder: Path, made: list[Path], lock: ExitStack) -> bool:
    """False if the build before us took the folder away while we waited."""
    for path in reversed([p for p in (folder, *folder.parents) if not p.exists()]):
        with suppress(FileExistsError):
            path.mkdir()
            path.chmod(0o755)
            made.append(path)
    try:
        if sys.platform != "win32":
            # The folder itself is the lock, so no file is left behind, even by a kill.
            descriptor = os.open(folder, os.O_RDONLY)
            lock.callback(os.close, descriptor)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            except OSError:
                pass  # network disks cannot lock a folder
            else:
                lock.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)  # forks share the descriptor
                return os.path.samestat(os.fstat(descriptor), folder.stat())
    except FileNotFoundError:
        return False
    _lock_elsewhere(folder, lock)
    return folder.is_dir()


def _lock_elsewhere(folder: Path, lock: ExitStack) -> None:
    name = f"ddcore-{zlib.crc32(os.fsencode(folder)):08x}.lock"
    lock.enter_context(FileLock(Path(gettempdir(), name)))
