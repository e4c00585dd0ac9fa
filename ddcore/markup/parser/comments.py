"""`%%comments%%` and `<!-- comments -->` go before anything else reads them."""

import re
from xml.etree.ElementTree import Element

from ddcore.markup.parser import delimiters
from ddcore.markup.parser.blocks import Grammar, Reader, Text, indent_of
from ddcore.markup.parser.inline import Scan

# By the first two characters of the opener: the closer as a hint shows it, and its pattern.
CLOSERS = {
    "%%": ("%%", "%%"),
    "<!": ("-->", "-->"),
    "{%": ("{% endcomment %}", r"\{%-? *endcomment *-?%\}"),
    "{:": ("{:/comment}", r"\{:/(?:comment)?\}"),
}
# The definition of a link that nothing uses, which is GitHub's way to write a comment.
UNUSED_LINK = re.compile(r""" *\[(?://|comment)\]: *(?:#|<>) +(?:[^("' ]|.*[)"'] *$)""")
NOT_A_MAGIC = re.compile(r"%%(?!(?:time|timeit|bash|sh|capture|writefile|html|latex|sql|prun)\b)")
FENCE = re.compile(r"[ \t>]*(`{3,}(?=[^`]*$)|~{3,})")
CODE = re.compile(r"`[^`]+`")


class _Unclosed(set[tuple[Reader, re.Pattern[str]]]):
    """Closers that the rest of a file lacks."""


class _OnlyMagics(dict[Reader, bool]):
    """Whether each "%%" of a file names one of Jupyter's cell magics, so that none is a closer."""


def may_hold_one(text: str) -> bool:
    return (
        ("%" in text and "%%" in text)
        or ("<" in text and "<!--" in text)
        or ("{" in text and "comment" in text)
    )


def _opens(reader: Reader, mark: re.Match[str]) -> bool:
    if mark[0] != "%%":
        return mark[0][:2] in CLOSERS
    only_magics = reader.context.state(_OnlyMagics)
    if reader not in only_magics:
        only_magics[reader] = not NOT_A_MAGIC.search(reader.file.page.body)
    return not only_magics[reader]


def without_comments(reader: Reader, text: str) -> str:
    """The line with its comments cut out. One that spans lines moves the reader to its end."""
    kept, at, first = [], 0, reader.line
    while mark := next((m for m in delimiters.openers(text, at) if _opens(reader, m)), None):
        closer = re.compile(CLOSERS[mark[0][:2]][1])
        kept.append(text[at : mark.start()])
        if end := closer.search(text, mark.start() + 2):
            at = end.end()
        elif (rest := _skip_to(reader, closer)) is not None:
            text, at = rest, 0
        elif mark[0] == "%%" and kept[-1][-1:].isdigit():
            kept.append(mark[0])  # "50%%", as in a format string
            at = mark.end()
        else:
            _skip_unclosed(reader, mark[0], whole_page=not "".join(kept).strip(" >"))
            text, at = "", 0
    if reader.line > first:
        reader.file.joined_lines.update(range(first, reader.line))
        reader.file.began[reader.line] = first if kept[0].strip(" >") else reader.line
    return "".join(kept) + text[at:]


def _skip_to(reader: Reader, closer: re.Pattern[str]) -> str | None:
    """What follows the closer on a later line. Code inside a `%%` comment cannot end it."""
    unclosed, fence = reader.context.state(_Unclosed), ""
    if (reader, closer) in unclosed:
        return None
    for index in range(reader.index + 1, len(reader.lines)):
        line = reader.lines[index]
        if closer.pattern == "%%":
            if (found := FENCE.match(line)) and found[1].startswith(fence):
                fence = "" if fence else found[1]
            line = "" if fence else CODE.sub(lambda code: " " * len(code[0]), line)
        if end := closer.search(line):
            reader.index = index
            return reader.lines[index][end.end() :]
    unclosed.add((reader, closer))
    return None


def _skip_unclosed(reader: Reader, opener: str, whole_page: bool) -> None:
    hidden, closer = "page" if whole_page else "paragraph", CLOSERS[opener[:2]][0]
    reader.file.warn(
        reader.line,
        f'this "{opener}" comment is never closed, so the rest of the {hidden} is left out',
        f'end it with "{closer}", or write \\{opener} for the characters themselves',
    )
    lines = reader.lines
    while reader.index + 1 < len(lines) and (whole_page or lines[reader.index + 1].strip()):
        reader.index += 1


def _filter(reader: Reader, text: str) -> str | None:
    if text[0] == "[" and UNUSED_LINK.match(text):
        return None
    if not may_hold_one(text):
        return text
    indent = indent_of(text)
    if (indent >= 4 and not isinstance(reader.leaf, Text)) or FENCE.match(text):
        return text
    if kept := without_comments(reader, text).strip(" "):
        return " " * indent + kept
    if text.startswith("<!--", indent):  # as on GitHub, it keeps two lists apart
        reader.finished(reader.add(Element("div")), "")
    return None


def _is_magic(scan: Scan, *places: int) -> bool:
    return all(scan.text[at] == "%" and not NOT_A_MAGIC.match(scan.text, at) for at in places)


def _leftover(scan: Scan, found: re.Match[str]) -> str | None:
    """A comment that looked like code or math while only its own line was in view."""
    closer = CLOSERS[found[0][:2]][0]
    if (end := scan.find(closer, found.start() + 2)) < 0 or _is_magic(scan, found.start(), end):
        return None
    scan.end = end + len(closer)
    return ""


def extend(grammar: Grammar) -> None:
    grammar.filters.append(_filter)
    for tokens in (grammar.tokens, grammar.html_tokens):
        for opener in ("%%", "<!--"):
            tokens.add(opener[0], re.compile(opener), _leftover)
