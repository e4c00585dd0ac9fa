"""How each of numpy's functions is recorded. Most are written in terms of the others."""

from collections.abc import Callable
from typing import Any

type Function = Callable[..., Any]

RULES: dict[Function, Function] = {}
# Those whose rule serves for constants too: it makes a view, writes in place or keeps them small.
ALWAYS: set[Function] = set()


def rule[F: Function](*functions: Function, always: bool = False) -> Callable[[F], F]:
    def register(recorder: F) -> F:
        RULES.update(dict.fromkeys(functions, recorder))
        ALWAYS.update(functions if always else ())
        return recorder

    return register
