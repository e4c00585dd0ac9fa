"""The LaTeX of BibTeX fields, as text."""

import re
import unicodedata
from contextlib import suppress

lazy from latexcodec.codec import find_latex

SYMBOLS = {
    "textbackslash": "⧵",
    "textless": "<",
    "textgreater": ">",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
}
ESCAPED_MATH = re.compile(r"\\\$(?!\d+[ .,])(\S(?:[^$]*?\S)??)\\\$")
ESCAPES = {
    r"{\textbackslash}": "\\",
    r"{\textasciicircum}": "^",
    r"\textasciicircum{}": "^",
    r"\{": "{",
    r"\}": "}",
    r"\_": "_",
}
ESCAPE = re.compile("|".join(map(re.escape, ESCAPES)))


def with_math(title: str) -> str:
    """Zotero escapes the formulas in a title that it took from arXiv."""
    return ESCAPED_MATH.sub(lambda m: f"${ESCAPE.sub(lambda e: ESCAPES[e[0]], m[1])}$", title)


def _symbol(command: re.Match[str]) -> str:
    letter = command[1].removeprefix("text")
    case = "SMALL" if letter.islower() else "CAPITAL"
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK {case} LETTER {letter.replace('mbda', 'mda')}")
    return SYMBOLS.get(command[1], command[0])


def plain(latex: str) -> str:
    """Accents and symbols decoded; braces and other commands dropped."""
    if "\\" in latex:
        latex = re.sub(r"\\(\w+)\b(?:\{\})?", _symbol, latex)
        latex = re.sub(r"""(\\[`'^"~=.]|\\[cvuHkr](?= ?\{)) ?\{(\\?\w)\}""", r"{\1 \2}", latex)
        words = re.split(r"(?<!\\)(%)", latex)
        with suppress(ValueError):
            words = [w if w == "%" else _decoded(w) for w in words]
        latex = re.sub(r"\\[A-Za-z]+\s*|\\(.)", r"\1", "".join(words))
    latex = latex.replace("---", "—").replace("--", "–").replace("``", "“").replace("''", "”")
    return unicodedata.normalize("NFC", re.sub("[{}]", "", latex).replace("~", " "))


def _decoded(latex: str) -> str:
    core, codec = latex.strip(), find_latex("latex+utf8")
    assert codec
    return latex.replace(core, codec.decode(core.encode())[0]) if core else latex
