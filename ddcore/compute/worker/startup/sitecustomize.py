"""Python runs this first in each process that an author's code starts, so it is watched too."""

import json
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path


def _start() -> None:
    here = Path(__file__).parent
    sys.path[:] = [entry for entry in sys.path if entry != str(here)]
    if __name__ == "sitecustomize":
        ours = sys.modules.pop(__name__)
        with suppress(ImportError):
            import_module(__name__)  # the one that this file hides
        sys.modules.setdefault(__name__, ours)

    prefix, *run = json.loads(os.environ.get("DDCORE_RUN", "[0]"))
    if prefix == sys.prefix:
        sys.path.insert(0, str(here.parents[3]))
        import_module("ddcore")
        del sys.path[0]
        import_module("ddcore.compute.worker.surroundings").enter_descendant(*run)


_start()
