"""What one rendering of a page knows, and gathers on its way."""

from collections.abc import Collection
from typing import Any, TypeVar, cast
from xml.etree.ElementTree import Element

from msgspec import Struct, field

from ddcore.markup.memo import Memo
from ddcore.markup.stash import Stash
from ddcore.model import Computed, Config, Fence, Library, Link, Page
from ddcore.problems import Problem, error, warning

T = TypeVar("T")


class Job(Struct):
    page: Page
    config: Config
    computed: Computed | None
    library: Library
    figure_languages: Collection[str] = ()  # of the fences that hold a figure
    memo: Memo = field(default_factory=Memo)
    stash: Stash = field(default_factory=Stash)
    notes: list[Note] = field(default_factory=list)
    flow: list[Element] = field(default_factory=list)  # all that holds text, in reading order
    ids: set[str] = field(default_factory=set)
    fences: list[Fence] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    characters: int = 0
    _repeats: dict[str, int] = field(default_factory=dict)
    _states: dict[type, Any] = field(default_factory=dict)

    def state(self, kind: type[T]) -> T:
        """An extension's own record of this page, made on first use."""
        if kind not in self._states:
            self._states[kind] = kind()
        return cast(T, self._states[kind])

    def unique_id(self, wanted: str) -> str:
        """Repeats count up from 1, as on GitHub."""
        name = wanted
        while name in self.ids:
            self._repeats[wanted] = self._repeats.get(wanted, 0) + 1
            name = f"{wanted}-{self._repeats[wanted]}"
        self.ids.add(name)
        return name


class Note(Struct, eq=False):
    """One Markdown file within the page: the page itself, or a note that it embeds."""

    job: Job
    page: Page
    host: Note | None = None
    inlines: list[Element] = field(default_factory=list)  # their text awaits the inline patterns
    references: dict[str, str] = field(default_factory=dict)  # label -> destination's placeholder
    definition_lines: list[int] = field(default_factory=list)  # of references and footnotes
    joined_lines: set[int] = field(default_factory=set)  # a comment runs on into the next
    began: dict[int, int] = field(default_factory=dict)  # of a joined line: where its text starts
    block_lines: dict[str, range] = field(default_factory=dict)  # by the id of a `^block`

    @property
    def path(self) -> str:
        return self.page.path

    @property
    def computed(self) -> Computed | None:
        """A figures.py serves only its own folder."""
        if self.host and self.page.folder != self.job.page.folder:
            return None
        return self.job.computed

    def warn(self, line: int, message: str, hint: str = "") -> None:
        self.job.problems.append(warning(self.path, line, message, hint))

    def fail(self, line: int, message: str, hint: str = "") -> None:
        self.job.problems.append(error(self.path, line, message, hint))

    def claim_id(self, wanted: str, line: int) -> str:
        """An id that the author chose. In an embedded note it gives way to the page's own."""
        if self.host:
            return self.job.unique_id(f"embedded-{wanted}")
        if wanted in self.job.ids:
            self.warn(line, f'the id "{wanted}" is used twice', "give each place its own id")
        return self.job.unique_id(wanted)
