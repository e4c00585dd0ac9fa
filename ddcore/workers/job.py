"""One call to be made in a worker, and news of it."""

import threading
from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from ddcore.problems import BuildError

# Windows delivers Ctrl-C only between waits.
WAIT_SECONDS = 0.2


class Progress(Struct, frozen=True):
    label: str
    state: Literal["started", "finished", "failed"]
    seconds: float = 0.0
    output: str = ""  # what the job printed


class Job:
    """A call of "module:function" in a worker.

    A "shared" process lives long, and an "unwarmed" one is a shared one that has had no such job.
    A job has a "new" or "spare" one to itself, and returns whether it succeeded with its result.
    """

    def __init__(
        self,
        label: str,
        function: str,
        args: tuple[Any, ...],
        process: Literal["shared", "unwarmed", "new", "spare"] = "shared",
        on_done: Callable[[Job], None] | None = None,
    ) -> None:
        self.label, self.function, self.args, self.process = label, function, args, process
        self.value: Any = None
        self.failure = ""  # completes "The job ..."
        self.output = ""
        self.began = self.seconds = 0.0
        self._on_done = on_done
        self._done = threading.Event()

    def result(self) -> Any:
        while not self._done.wait(WAIT_SECONDS):
            pass
        if self.failure:
            raise BuildError(f"{self.label or self.function} {self.failure}")
        return self.value

    def settle(self) -> None:
        self.args = ()
        try:
            if self._on_done:  # First, since whoever waits for the result may then exit.
                self._on_done(self)
        finally:
            self._done.set()
