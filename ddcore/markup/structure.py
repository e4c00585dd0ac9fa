"""Block structure as on GitHub, read line by line.

Python-Markdown splits a text at blank lines and nests by four spaces, and forgets line numbers.
This reader keeps a stack of open containers instead; extensions say how each block starts.
"""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from msgspec import Struct, field

from ddcore.markup import limits
from ddcore.markup.indents import as_typed, with_spaces
from ddcore.markup.job import Note
from ddcore.markup.scanner import Scan, Tokens
from ddcore.markup.stash import without_controls

# Given the rest of a line: None if no such block starts here, else what is left of the line.
Start = Callable[["Reader", str], str | None]


class Grammar(Struct):
    """What the extensions register."""

    starts: dict[str, list[Start]] = field(default_factory=dict)  # by first character
    indented: list[Start] = field(default_factory=list)  # after four spaces or more
    filters: list[Start] = field(default_factory=list)  # rewrite a line, or drop it with None
    text: Callable[[Reader, str], None] = lambda reader, text: None  # takes any other line
    # Each may finish a paragraph in its own way, and then returns True.
    paragraphs: list[Callable[[Reader, Text], bool]] = field(default_factory=list)
    # Fences that are not code, by language. Each gets its element, info line, text and line.
    fences: dict[str, Callable[[Reader, Element, str, str, int], None]] = field(
        default_factory=dict
    )
    tokens: Tokens = field(default_factory=Tokens)
    html_tokens: Tokens = field(default_factory=Tokens)  # those that also work in raw HTML

    def start(self, characters: str, start: Start) -> None:
        for character in characters:
            self.starts.setdefault(character, []).append(start)


class Container:
    """A block that holds blocks."""

    marks_lines = False

    def __init__(self, element: Element, line: int) -> None:
        self.element, self.line = element, line

    def resume(self, text: str) -> str | None:
        """The line without this container's marker, or None if the line is outside it."""
        return text

    def add(self, reader: Reader, element: Element) -> None:
        self.element.append(element)

    def close(self, reader: Reader) -> None:
        pass


class Leaf(Struct, eq=False):
    """A block that holds lines."""

    def take(self, reader: Reader, text: str) -> bool:
        """Claim a line before any other block can start on it."""
        return False

    def close(self, reader: Reader) -> None:
        pass


class Text(Leaf):
    """A leaf that goes on until a blank line, or until another block starts."""

    element: Element
    lines: list[str]
    numbers: list[int]


class Reader:
    def __init__(self, grammar: Grammar, note: Note, root: Element) -> None:
        self.grammar, self.note, self.job = grammar, note, note.job
        self.lines = without_controls(note.page.body).removesuffix("\n").split("\n")
        self.index = -1
        self.open = [Container(root, 0)]
        self.matched = 1  # how many of the open containers this line is inside
        self.leaf: Leaf | None = None
        self.previous_start = self.latest_start = (
            note.page.first_line
        )  # of the last outermost blocks
        # The last blank line, and the depth from which it looked blank: ">" is blank in its quote.
        self.blank, self.blank_depth = -2, 0

    @property
    def line(self) -> int:
        return self.index + self.note.page.first_line

    @property
    def inside(self) -> bool:
        """Whether this line is inside every open container."""
        return self.matched == len(self.open)

    def read(self) -> None:
        self.job.notes.append(self.note)
        self.job.characters += len(self.note.page.body)
        while self.index + 1 < len(self.lines):
            self.feed(self.advance())
        self.index = len(self.lines)
        self.close_to(1)

    def advance(self) -> str:
        """Move to the next line, and return it without the markers of the open containers."""
        self.index += 1
        text = with_spaces(self.lines[self.index])
        self.matched = 1
        for container in self.open[1:]:
            if (rest := container.resume(text)) is None:
                break
            text = rest
            self.matched += 1
        return text

    def verbatim(self, rest: str) -> str:
        """The end of this line with its tabs back, for code."""
        return as_typed(self.lines[self.index], rest)

    def feed(self, text: str) -> None:
        if self.leaf and self.leaf.take(self, text):
            return
        if not text.strip(" \t"):
            self.mark_blank()
            self.close_to(self.matched)
            return
        for rewrite in self.grammar.filters:
            if (kept := rewrite(self, text)) is None:
                return
            text = kept
        while content := text.lstrip(" "):
            deep = len(text) - len(content) >= 4
            for start in self.grammar.indented if deep else self.grammar.starts.get(content[0], ()):
                if (rest := start(self, text)) is not None:
                    text = rest
                    break
            else:
                self.grammar.text(self, content)
                return

    def mark_blank(self) -> None:
        self.blank, self.blank_depth = self.index, self.matched
        while self.blank_depth and not self.open[self.blank_depth - 1].marks_lines:
            self.blank_depth -= 1

    def close_to(self, depth: int) -> None:
        if leaf := self.leaf:
            self.leaf = None
            leaf.close(self)
        while len(self.open) > depth:
            self.open.pop().close(self)
        self.matched = depth

    def add(self, element: Element, leaf: Leaf | None = None) -> Element:
        """Start a block here, ending those that this line is outside."""
        self.close_to(self.matched)
        self.open[-1].add(self, element)
        if self.matched == 1:
            self.previous_start, self.latest_start = self.latest_start, self.line
        self.leaf = leaf
        return element

    def enter(self, container: Container) -> None:
        if len(self.open) > limits.NESTING:
            message = f"lists, quotes and blocks are nested more than {limits.NESTING} deep"
            hint = 'close each ":::" block, or flatten the outline'
            raise limits.TooMuch(self.note.path, self.line, message, hint)
        self.open.append(container)
        self.matched = len(self.open)

    def inline(self, element: Element, text: str, lines: list[int]) -> None:
        """Give an element its text, which is Markdown."""
        if began := self.note.began:
            lines = [began.get(line, line) for line in lines]
        element.text = Scan(self.note, text, lines).run(self.grammar.tokens)
        self.check_length(element.text, lines[0])
        self.note.inlines.append(element)
        self.job.flow.append(element)

    def check_length(self, text: str, line: int) -> None:
        if len(text) > limits.PARAGRAPH_CHARACTERS:
            message = f"this paragraph is longer than {limits.PARAGRAPH_CHARACTERS:,} characters"
            hint = "split it with blank lines, or put it in a code fence"
            raise limits.TooMuch(self.note.path, line, message, hint)

    def finished(self, element: Element, html: str, text: str = "") -> None:
        """Make an element stand for finished HTML."""
        unwrap(element)
        element.text = self.job.stash.add(html, text).key
        self.job.flow.append(element)


def unwrap(element: Element) -> None:
    """Python-Markdown writes only the content of an element that has no tag."""
    element.tag = None  # type: ignore[assignment]
