"""The `ddcore` command. Nothing outside this package prints or exits."""

import gc
import sys
from collections.abc import Sequence

from ddcore.cli.arguments import parse
lazy from ddcore.cli import commands
lazy from ddcore.problems import BuildError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(argv)
    gc.set_threshold(200_000)  # A build makes many objects that last, and little garbage.
    try:
        status: int = getattr(commands, arguments.command)(arguments)
    except (BuildError, OSError) as refusal:
        print(f"error: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nInterrupted. The cache and the site are intact.", file=sys.stderr)
        return 130
    gc.freeze()  # Or Python would search them all once more on its way out.
    return status
