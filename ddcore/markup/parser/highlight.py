"""Code as HTML, coloured by Pygments with the few classes that the stylesheet knows."""

from functools import cache
from html import escape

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
    lexer, parts, current, length = _lexer(language), [], "", 0
    for _, kind, text in lexer.get_tokens_unprocessed(code) if lexer else ():
        if (name := _class(kind)) != current:
            # Control characters stand for the brackets of tags until the code is escaped.
            parts.append(
                ("\x02/span\x03" if current else "") + (name and f'\x02span class="{name}"\x03')
            )
            current = name
        parts.append(text)
        length += len(text)
    if length != len(code):  # no lexer, or one for shell sessions, which can drop a line
        return escape(code, quote=False)
    html = escape("".join(parts), quote=False) + ("</span>" if current else "")
    return html.replace("\x02", "<").replace("\x03", ">")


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
