"""`%%comments%%` and `<!-- comments -->` go before anything else reads them."""

import re
from xml.etree.ElementTree import Element

from ddcore.markup.parser import delimiters, percents
from ddcore.markup.parser.blocks import Grammar, Reader, Text, indent_of
from ddcore.markup.parser.inline import Scan

# By the first two characters of the opener: the closer as a hint shows it, and its pattern.
CLOSERS = {
    "%%": ("%%", "%%"),
    "<!": ("-->", "-->"),
    "{%": ("{% endcomment %}", r"\{%-? *endcomment *-?%\}"),
    "{:": ("{:/comment}", r"\{:/(?:comment)?\}"),
    "{{": ("{{< /comment >}}", r"\{\{[<%] */ *comment *[>%]\}\}|\*/(?: -)?\}\}"),
}
# The definition of a link that nothing uses, which is GitHub's way to write a comment.
UNUSED_LINK = re.compile(r""" *\[(?://|comment)\]: *(?:#|<>) +(?:[^("' ]|.*[)"'] *$)""")
# A browser shows none of these either: "<?xml ?>", "<![CDATA[ ]]>" and "<!DOCTYPE html>".
DECLARATION = re.compile(r"<(?:\?(?=[A-Za-z=])|!\[CDATA\[|!(?=[A-Z]{2}|doctype))")
DECLARATION_ENDS = {"<?": "?>", "<![CDATA[": "]]>", "<!": ">"}
SVG_TEXT = re.compile(r"(?<=>)<!\[CDATA\[([^\]]{0,999}+)\]\]>(?=</t)")


class _Unclosed(set[tuple[Reader, re.Pattern[str]]]):
    """Closers that the rest of a file lacks."""


def may_hold_one(text: str) -> bool:
    return (
        ("%" in text and "%%" in text)
        or ("<" in text and "<!--" in text)
        or ("{" in text and ("comment" in text or "/*" in text))
    )


def _opens(reader: Reader, mark: re.Match[str]) -> bool:
    if percents.DOUBTFUL.match(mark.string, mark.start()):
        percents.suspect(reader, reader.line)
    return mark[0][:2] in CLOSERS and not percents.is_stray(reader, reader.index, mark)


def without_comments(reader: Reader, text: str) -> str:
    """The line with its comments cut out. One that spans lines moves the reader to its end."""
    kept, at, first = [], 0, reader.line
    while mark := next((m for m in delimiters.openers(text, at) if _opens(reader, m)), None):
        kept.append(text[at : mark.start()])
        line, end = reader.line, _end(reader, mark, re.compile(CLOSERS[mark[0][:2]][1]))
        if mark[0] == "%%" and (reader.line > line or (not end and "%%" in text[:at])):
            percents.suspect(reader, line)
        if not end:
            _skip_unclosed(reader, mark[0], whole_page=not "".join(kept).strip(" >"))
        text, at = end or ("", 0)
    _join(reader, first, starts_line=not kept or not kept[0].strip(" >"))
    return "".join(kept) + text[at:]


def _join(reader: Reader, first: int, starts_line: bool) -> None:
    if reader.line > first:
        reader.file.joined_lines.update(range(first, reader.line))
        reader.file.began[reader.line] = reader.line if starts_line else first


def _end(reader: Reader, opener: re.Match[str], closer: re.Pattern[str]) -> tuple[str, int] | None:
    """Move to the closer's line, and give it and the place after the closer."""
    for end in closer.finditer(opener.string, opener.start() + 2):
        if not percents.is_stray(reader, reader.index, end):
            return opener.string, end.end()
    unclosed, lines, start = reader.context.state(_Unclosed), reader.lines, reader.index + 1
    if (reader, closer) in unclosed:
        return None
    later = ((index, lines[index]) for index in range(start, len(lines)))
    for index, line in delimiters.prose(lines, start) if closer.pattern == "%%" else later:
        for end in closer.finditer(line):
            if not percents.is_stray(reader, index, end):
                reader.index = index
                return lines[index], end.end()
    unclosed.add((reader, closer))
    return None


def _skip_unclosed(reader: Reader, opener: str, whole_page: bool) -> None:
    hidden, closer = "page" if whole_page else "paragraph", CLOSERS[opener[:2]][0]
    hint = f'end it with "{closer}", or write \\{opener} for the characters themselves'
    if opener == "%%" and (suspect := percents.of(reader).suspect):
        message = f'one "%%" between line {suspect} and here has no partner'
        reader.file.fail(reader.line, f"{message}, so a comment could be published", hint)
    else:
        message = f'this "{opener}" comment is never closed'
        reader.file.warn(reader.line, f"{message}, so the rest of the {hidden} is left out", hint)
    lines = reader.lines
    while reader.index + 1 < len(lines) and (whole_page or lines[reader.index + 1].strip()):
        reader.index += 1


def _declaration(reader: Reader, text: str) -> str | None:
    """One that opens a line may span blocks. Unclosed, it is text."""
    first, found = reader.line, DECLARATION.match(text, indent_of(text))
    end = found and _end(reader, found, re.compile(re.escape(DECLARATION_ENDS[found[0]])))
    if not end:
        return None
    _join(reader, first, starts_line=True)
    return end[0][end[1] :]


def _filter(reader: Reader, text: str) -> str | None:
    if text[0] == "[" and UNUSED_LINK.match(text):
        return None
    if not may_hold_one(text):
        return text
    indent = indent_of(text)
    if (indent >= 4 and not isinstance(reader.leaf, Text)) or delimiters.FENCE.match(text):
        return text
    if kept := without_comments(reader, text).strip(" "):
        return " " * indent + kept
    if text.startswith("<!--", indent):  # as on GitHub, it keeps two lists apart
        reader.finished(reader.add(Element("div")), "")
    return None


def _leftover(scan: Scan, found: re.Match[str]) -> str | None:
    """A declaration, or a comment that looked like code or math while only its line was in view."""
    closer = DECLARATION_ENDS.get(found[0]) or CLOSERS[found[0][:2]][0]
    end = scan.find(closer, found.start() + 2)
    if end < 0 or percents.DOUBTFUL.match(scan.text, found.start()):
        return None
    scan.end = end + len(closer)
    return ""


def extend(grammar: Grammar) -> None:
    grammar.filters.append(_filter)
    grammar.start("<", _declaration)
    grammar.html_tokens.add("<", SVG_TEXT, lambda scan, found: scan.stash.literal(found[1]))
    for tokens in (grammar.tokens, grammar.html_tokens):
        tokens.add("<", DECLARATION, _leftover)
        for opener in ("%%", "<!--"):
            tokens.add(opener[0], re.compile(opener), _leftover)
