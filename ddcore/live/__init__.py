"""numpy that runs in the reader's browser.

A function is called once with arrays that record what is done to them (`array`, `rules`, `tape`).
The record becomes a program (`program`), which the scripts in this folder evaluate, and which the
build compares with numpy (`checking`).
"""

from ddcore.problems import CodeError


def refusal(what: str, way_out: str) -> CodeError:
    return CodeError(f"cannot be made live: {what}", way_out)
