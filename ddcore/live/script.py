"""The evaluator's source, for the browser and for the build's own JavaScript engine."""

import re
from pathlib import Path

from ddcore import live

_FOLDER = Path(live.__file__).parent  # Importing the package makes its scripts part of our version.
_FUNCTIONS = "{ live: LIVE.evaluate, liveImage: LIVE.paint }"
_COMMENTS_AND_INDENTS = re.compile(r"^[ \t]*(?:/\*.*?\*/|//[^\n]*)?\n?", re.M | re.S)


def source() -> str:
    """It defines `FUNCTIONS`, by the names that Vega's expressions know them by."""
    paths = [_FOLDER / f"{name}.js" for name in ("kernels", "evaluator", "image")]
    text = _COMMENTS_AND_INDENTS.sub("", "".join(path.read_text("utf-8") for path in paths))
    return f"const LIVE = {{}};\n{text}const FUNCTIONS = {_FUNCTIONS};\n"
