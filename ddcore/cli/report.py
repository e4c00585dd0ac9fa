"""Progress and problems, as the author reads them."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from ddcore.problems import Problem
lazy from ddcore.workers import Progress


class ProgressDisplay:
    """A line for each finished job. On a terminal, a last line shows those still running."""

    def __init__(self) -> None:
        self._running: list[str] = []
        self._done = 0
        self._status = ""
        self._redraws = sys.stderr.isatty()

    def __call__(self, progress: Progress) -> None:
        self._clear()
        if progress.state == "started":
            self._running.append(progress.label)
        else:
            if progress.label in self._running:
                self._running.remove(progress.label)
            self._done += 1
            outcome = "failed" if progress.state == "failed" else f"{progress.seconds:.1f} s"
            printed = "".join(f"\n{'':8}| {line}" for line in progress.output.splitlines())
            print(f"{outcome:>7}  {progress.label}{printed}", file=sys.stderr)
        if self._redraws and self._running:
            status = f"{self._done} done; running {', '.join(self._running)}"
            self._status = status[: shutil.get_terminal_size().columns - 1]
            print(self._status, end="", file=sys.stderr, flush=True)

    def _clear(self) -> None:
        """With spaces, since an older Windows console would print an escape code as it is."""
        if self._status:
            print(f"\r{' ' * len(self._status)}\r", end="", file=sys.stderr, flush=True)
            self._status = ""


def describe(problem: Problem, content: Path) -> str:
    file = (content / problem.path).as_posix()
    place = f"{file}:{problem.line or 1}" if problem.path else file
    if problem.cell:
        place = f"{file}:cell {problem.cell}" + f":{problem.line}" * bool(problem.line)
    lines = [f"{place}: {problem.severity}: {problem.message}", *filter(None, [problem.hint])]
    return "\n".join(lines).replace("\n", "\n  ")


def print_problems(problems: Sequence[Problem], content: Path) -> None:
    for problem in problems:
        print(describe(problem, content), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def tally(problems: Sequence[Problem]) -> str:
    """Such as "2 errors and 1 warning"."""
    severities = [problem.severity for problem in problems if problem.severity != "notice"]
    return " and ".join(counted(severities.count(kind), kind) for kind in sorted(set(severities)))
