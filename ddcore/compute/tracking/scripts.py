"""Finds the paths that another program's script spells out, whatever its language."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_SUFFIXES = re.compile(r"(?i)(\.(\w{0,2}sh|bat|cmd|ps1|r|jl|m|pl|rb|lua|py|m?js|awk|sql|mk))?")
_LONGEST = 200_000
_VARIABLE = re.compile(r"\$\{[^{}\n]*\}|\$\w+|%~dp0|%\w+%")
_WORD = re.compile(r"""[^\s"'`;|&<>()=,]+""")
_QUOTED = re.compile(r"""(?<=["'])[^"'\n]+(?=["'])""")


def paths_in(script: str, *folders: str) -> Iterator[str]:
    """Each as it reads from the script's own folder, and from `folders`, where it may run."""
    if not os.access(script, os.R_OK) or os.path.getsize(script) > _LONGEST:
        return
    text = Path(script).read_text(errors="replace")
    if "\0" in text or not (text.startswith("#!") or _SUFFIXES.fullmatch(Path(script).suffix)):
        return
    text = _VARIABLE.sub("*", re.sub(r"\A#!.*", "", text))
    for word in {*_WORD.findall(text), *_QUOTED.findall(text)}:
        # What follows a variable or a command, as in "$(dirname $0)/../data", is relative.
        relative = word.lstrip("*/\\")
        if re.search(r"\w[./\\]|[./\\]\w", word) and not word.startswith(("/proc/", "/sys/")):
            yield from [word] if os.path.isabs(word) else []
            for folder in (os.path.dirname(script), *folders) if relative else ():
                yield os.path.join(folder, relative)
