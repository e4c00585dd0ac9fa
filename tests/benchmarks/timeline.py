"""Run as a script in a project: builds it, and prints when each stage and each kind of job ran."""

import json
import time
from contextlib import redirect_stdout
from io import StringIO

STARTED = time.perf_counter()
spans = {}


def watch(owner, method, name):
    original = getattr(owner, method)

    def watched(*args, **options):
        began = time.perf_counter() - STARTED
        try:
            return original(*args, **options)
        finally:
            spans.setdefault(name(*args), []).append((began, time.perf_counter() - STARTED))

    setattr(owner, method, watched)


if __name__ == "__main__":
    from ddcore.cli import main
    from ddcore.pipeline import builder
    from ddcore.workers.process import Process

    spans["imports"] = [(0, time.perf_counter() - STARTED)]
    watch(Process, "call", lambda _, function, *rest: function.removeprefix("ddcore."))
    for stage in ("discover", "render_all", "site_files", "publish"):
        watch(builder, stage, lambda *_, stage=stage: stage)
    with redirect_stdout(StringIO()):
        assert main(["build"]) == 0
    print(json.dumps(spans))
