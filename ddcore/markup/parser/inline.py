"""One pass over a paragraph, left to right, that sets aside all that must stay as typed.

Python-Markdown runs each inline pattern over the whole text in turn, so whichever of code and
math came first would reach inside the other. Here the construct that opens first wins, and the
line of each is still known.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from xml.etree.ElementTree import Element

from ddcore.markup.context import Atom, Context, SourceFile, inner_html, raw_text

Handler = Callable[["Scan", re.Match[str]], Atom | str | None]


class Tokens:
    """Inline constructs, by the characters that open them. The first one registered wins."""

    def __init__(self) -> None:
        self.rules: dict[str, list[tuple[re.Pattern[str], Handler]]] = {}

    def add(self, opener: str, pattern: re.Pattern[str], handler: Handler) -> None:
        """`handler` gives what stands for the match, or None if it is only text after all."""
        self.rules.setdefault(opener, []).append((pattern, handler))

    @cached_property
    def openers(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self.rules)))


class Scan:
    def __init__(
        self, file: SourceFile, text: str, lines: Sequence[int], in_table: bool = False
    ) -> None:
        self.file, self.context, self.stash = file, file.context, file.context.stash
        self.text, self.in_table = text, in_table
        self.out: list[str] = []
        self.brackets: list[int] = []  # where in `out` each open "[" is
        self.in_anchor = False  # after an `<a href>` in raw HTML
        # The stretch being replaced, which a handler may change, and the end of the last one.
        self.start = self.end = self.done = 0
        self._lines, self._row, self._counted = lines, 0, 0
        self._absent: set[str] = set()

    @property
    def line(self) -> int:
        self._row += self.text.count("\n", self._counted, self.start)
        self._counted = max(self._counted, self.start)
        return self._lines[min(self._row, len(self._lines) - 1)]

    def find(self, closer: str, start: int) -> int:
        """Like `str.find`, but many unclosed openers cost only one search."""
        at = -1 if closer in self._absent else self.text.find(closer, start)
        if at < 0:
            self._absent.add(closer)
        return at

    @property
    def in_link(self) -> bool:
        """Whether this is within the words of a link, which can hold no other."""
        end = self.text.find("]", self.end, self.end + 500) if self.brackets else -1
        return self.in_anchor or (end >= 0 and self.text[end + 1 : end + 2] in ("(", "["))

    def flush(self) -> None:
        self.out.append(self.text[self.done : self.start])
        self.done = self.start

    def nested(self, text: str) -> str:
        """Scan the Markdown inside a construct."""
        return Scan(self.file, text, [self.line]).run(self._tokens)

    def run(self, tokens: Tokens) -> str:
        self._tokens = tokens
        text, at, search = self.text, 0, tokens.openers.search
        while opener := search(text, at):
            at = opener.end()
            for pattern, handler in tokens.rules[opener[0]]:
                if found := pattern.match(text, opener.start()):
                    self.start, self.end = found.span()
                    if (result := handler(self, found)) is not None:
                        self._replace(result)
                        at = self.end
                        break
        return "".join(self.out) + text[self.done :]

    def _replace(self, result: Atom | str) -> None:
        if isinstance(result, Atom):
            result.source = self.text[self.start : self.end]
            result = result.key
        self.out += (self.text[self.done : self.start], result)
        self.done = self.end


class Phrases(list[tuple[Atom, Element]]):
    """Each span's content, which gets its links and emphasis on its own."""


def phrase(file: SourceFile, scanned: str, in_link: bool = False) -> Atom:
    element, atom = Element("span"), file.context.stash.add("")
    element.text, atom.in_link = scanned, in_link
    file.inlines.append(element)
    file.context.state(Phrases).append((atom, element))
    return atom


def enclosed(scan: Scan) -> str:
    """Take back what was scanned since the last open bracket."""
    scan.flush()
    start = scan.brackets.pop()
    inner = "".join(scan.out[start + 1 :])
    del scan.out[start:]
    return inner


def fill_phrases(context: Context, root: Element) -> None:
    for atom, element in context.state(Phrases):
        atom.html, atom.text = inner_html(element), raw_text(element)
