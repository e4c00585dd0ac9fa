"""Code as HTML, coloured with the few classes that the stylesheet knows."""

import builtins
import io
import keyword
import re
import warnings
from functools import cache
from html import escape
from itertools import accumulate
lazy import tokenize

lazy from pygments.lexer import Lexer
lazy from pygments.lexers import get_all_lexers, get_lexer_by_name

from ddcore.markup import limits

ALIASES = {"ipython": "python", "ipython3": "python", "jsonc": "json"}
CLASSES = {
    "Comment": "c",
    "Comment.Preproc": "k",
    "Keyword": "k",
    "Keyword.Constant": "m",
    "Operator.Word": "k",
    "Literal.String": "s",
    "Literal.Number": "m",
    "Name.Function": "f",
    "Name.Class": "f",
    "Name.Decorator": "f",
    "Name.Tag": "f",
    "Name.Attribute": "b",
    "Name.Builtin": "b",
    "Name.Variable": "b",
    "Generic.Prompt": "c",
    "Generic.Heading": "f",
    "Generic.Subheading": "f",
    "Generic.Inserted": "s",
    "Generic.Deleted": "d",
}
PYTHON = ("python", "python3", "py")
_TOKENS = {"COMMENT": "c", "NUMBER": "m", "STRING": "s", "FSTRING": "s", "TSTRING": "s"}
_WORDS = {
    **{name: "b" for name in (*vars(builtins), "self", "cls") if name.islower() and name != "_"},
    **dict.fromkeys(keyword.kwlist, "k"),
    **dict.fromkeys(("True", "False", "None"), "m"),
}
_SOFT_KEYWORDS = frozenset(keyword.softkwlist)
_SOFT_STATEMENT = re.compile(r"\s*((?:match|case) [^=].*:|type \w.*=|lazy (?:import|from) )")

type Runs = list[tuple[str, str]]  # a class, or none, and its text


def code_html(code: str, language: str = "") -> str:
    named = f' class="language-{escape(language)}"' if language else ""
    return (
        f'<div class="code"><pre tabindex="0"><code{named}>{_coloured(code, language)}'
        "</code></pre></div>"
    )


def _coloured(code: str, language: str) -> str:
    # Some lexers take quadratic time on a long line.
    fits = len(code) <= limits.HIGHLIGHTED_CHARACTERS
    fits = fits and max(map(len, code.split("\n"))) <= limits.HIGHLIGHTED_LINE
    if not fits or language in ("", "text"):
        return escape(code, quote=False)
    runs = _python(code) if ALIASES.get(language, language) in PYTHON else None
    runs = runs or _lexed(code, language)
    # There is no lexer, or it is one for shell sessions, which can drop a line.
    if sum(len(text) for _, text in runs) != len(code):
        return escape(code, quote=False)
    parts, current = [], ""
    for name, text in runs:
        if name != current:
            # Control characters stand for the brackets of tags until the code is escaped.
            parts.append(
                ("\x02/span\x03" if current else "") + (name and f'\x02span class="{name}"\x03')
            )
            current = name
        parts.append(text)
    html = escape("".join(parts), quote=False) + ("</span>" if current else "")
    return html.replace("\x02", "<").replace("\x03", ">")


def _lexed(code: str, language: str) -> Runs:
    tokens = lexer.get_tokens_unprocessed(code) if (lexer := _lexer(language)) else ()
    return [(_class(kind), text) for _, kind, text in tokens]


def _python(code: str) -> Runs | None:
    """By Python's own tokenizer, which is several times faster. None for a fragment."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about the code's escapes
            tokens = list(tokenize.generate_tokens(io.StringIO(code).readline))
    except tokenize.TokenError, SyntaxError, UnicodeError:
        return None
    starts = [0, 0, *accumulate(len(line) + 1 for line in code.split("\n"))]  # by line number
    runs: Runs = []
    done, before = 0, ""
    for token in tokens:
        if name := _python_class(token, before):
            start = starts[token.start[0]] + token.start[1]
            if start > done:
                runs.append(("", code[done:start]))
            runs.append((name, code[start : (done := starts[token.end[0]] + token.end[1])]))
        before = token.string
    return [*runs, ("", code[done:])]


def _python_class(token: tokenize.TokenInfo, before: str) -> str:
    word = token.string
    if "@" in (word, before) and token.line[: token.start[1]].strip() in ("", "@"):
        return "f"
    if token.type != tokenize.NAME:
        return _TOKENS.get(tokenize.tok_name[token.type].partition("_")[0], "")
    if before in ("def", "class"):
        return "f"
    if word in _SOFT_KEYWORDS and (found := _SOFT_STATEMENT.match(token.line)):
        return "k" if found.start(1) == token.start[1] else _WORDS.get(word, "")
    return "" if before == "." and word != "import" else _WORDS.get(word, "")


@cache
def _class(kind: tuple[str, ...]) -> str:
    return (CLASSES.get(".".join(kind)) or _class(kind[:-1])) if kind else ""


def lexer_name(language: str) -> str:
    """By name or file extension. Given an unknown name, Pygments would search every package."""
    language = ALIASES.get(language.lower(), language.lower())
    known = [(names, files) for _, names, files, _ in get_all_lexers(plugins=False) if names]
    found = [names[0] for names, _ in known if language in names]
    found = found or [names[0] for names, files in known if f"*.{language}" in files]
    return found[0] if found else ""


@cache
def _lexer(language: str) -> Lexer | None:
    return get_lexer_by_name(name) if (name := lexer_name(language)) else None
