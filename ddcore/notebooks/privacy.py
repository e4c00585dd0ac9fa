"""What outputs give away unasked: the author's home folder, and the code of removed cells."""

import re
from collections.abc import Sequence

from ddcore.model import Cell

# A name may hold spaces where more of a Windows path follows. A web address has no home folder.
_HOME = re.compile(
    r"""(?:(?<![\w./+~-])|(?<=file://)|(?<=[0-9]m)|(?<=\\n))
    (?: [A-Za-z]:[\\/]++[Uu]sers[\\/]++ (?: NAME(?:\ NAME){1,3}(?=\\) | NAME )
      | (?:/[\w.-]++){0,3}?/(?:home|Users)/NAME )
    """.replace("NAME", r"""[^\s\\/"'<>&,:;|()\[\]\x1b]++"""),
    re.VERBOSE,
)
_MARGIN = re.compile(r"[\s│❱]*+(?:-*> *)?[0-9]*+[\s│]*+")  # where a traceback numbers its lines


def without_home(text: str) -> str:
    return _HOME.sub("~", text) if "home/" in text or "sers" in text else text


class Removed:
    """Tracebacks and warnings quote the code that they come from, even from another cell."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        def lines(removed: bool) -> set[str]:
            chosen = (c for c in cells if c.is_code and (c.input == "removed") == removed)
            return {line.strip() for cell in chosen for line in cell.source.split("\n")}

        self._lines = lines(removed=True) - lines(removed=False) - {""}

    def quoted_in(self, line: str) -> bool:
        if not self._lines:
            return False
        return not self._lines.isdisjoint((line.strip(), _MARGIN.sub("", line, 1).rstrip(" │")))
