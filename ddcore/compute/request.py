"""What a worker is told about the author's file that it is to run."""

import re
from pathlib import Path
from typing import NamedTuple

Place = tuple[str, int]  # a file and a line


class Request(NamedTuple):
    root: str
    folder: str
    file: str  # relative to the folder
    seed: int
    cache: str
    journal: str  # the file in which to note what the run depends on

    @property
    def path(self) -> str:
        return str(Path(self.folder, self.file))

    @property
    def module(self) -> str:
        return self.file.removesuffix(".py").replace("/", ".")


def fixture_name(file: str) -> str:
    """The parameter that receives an experiment: `wide_net` for experiments/wide-net.py."""
    return re.sub(r"\W", "_", Path(file).stem)
