"""Moving and removing files that another program may have open."""

import time
from collections.abc import Callable

# Windows' codes for "access is denied" and "being used by another process".
_HELD = (5, 32)
_PAUSES = tuple(0.01 * 2**n for n in range(9))  # in seconds, five in all


def when_free[*Paths](change: Callable[[*Paths], object], *paths: *Paths) -> None:
    """Windows refuses while a virus scanner or an indexer reads a file, as they do each new one."""
    for pause in _PAUSES:
        try:
            change(*paths)
            return
        except PermissionError as failure:
            if getattr(failure, "winerror", None) not in _HELD:
                raise
        time.sleep(pause)
    change(*paths)
