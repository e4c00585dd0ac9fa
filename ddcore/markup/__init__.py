"""Markdown to HTML: Python-Markdown with one extension a file."""

from collections.abc import Collection
from functools import lru_cache
from html import escape
from types import ModuleType

from ddcore.markup import (
    autolinks,
    blocks,
    callouts,
    citations,
    comments,
    destinations,
    elements,
    embeds,
    emphasis,
    exhibits,
    fences,
    fields,
    figures,
    footnotes,
    headings,
    jekyll,
    limits,
    links,
    listings,
    lists,
    literals,
    math,
    outline,
    paragraphs,
    rawhtml,
    scrolly,
    slots,
    spans,
    tables,
    tags,
    values,
    wiki,
)
from ddcore.markup.engine import Engine
from ddcore.markup.formulas import Formulas
from ddcore.markup.job import Job
from ddcore.markup.memo import Memo
from ddcore.model import Computed, Config, Document, Library, Page
from ddcore.problems import Problem, error

# Each extension, with the clues that a page needs it; one without clues is always on. Where two
# constructs open with the same character, the earlier extension is asked first.
EXTENSIONS = {
    comments: (),
    blocks: (":::",),
    tables: ("|",),
    headings: (),
    paragraphs: (),
    lists: (),
    callouts: (),
    fences: (),
    jekyll: ("{%", "{:", "[TOC]", "[toc]", "[_TOC_]"),
    fields: (":: ",),
    math: (),
    literals: (),
    values: (),
    wiki: ("[[", "^"),
    footnotes: ("[^", "^["),
    figures: (),
    autolinks: (),
    citations: ("@",),
    tags: (),
    spans: (),
    rawhtml: ("<",),
    elements: ("<",),
    destinations: (),
    links: (),
    embeds: ("![[",),
    exhibits: (":::",),
    scrolly: (":::",),
    listings: (":::",),
    emphasis: (),
    outline: (),
    slots: (),
}
CLUES = {clue for clues in EXTENSIONS.values() for clue in clues}


def render(
    page: Page,
    config: Config,
    computed: Computed | None,
    library: Library,
    memo: Memo | None = None,
    figure_languages: Collection[str] = (),
) -> Document:
    """A pure function of its arguments and of the library's answers. Faults become `problems`."""
    if len(page.body) > limits.PAGE_CHARACTERS:
        message = f"this page is longer than {limits.PAGE_CHARACTERS:,} characters"
        return _refused(page, error(page.path, 0, message, "split it into several pages"))
    md = _engine(_needed(page.body))
    md.job = job = Job(page, config, computed, library, figure_languages, memo or Memo())
    try:
        html = md.convert(page.body)
    except limits.TooMuch as excess:
        return _refused(page, excess.problem)
    except RecursionError:
        _engine.cache_clear()  # its processors stopped halfway
        message = "emphasis or brackets are nested too deeply"
        return _refused(page, error(page.path, 0, message, "put such text in a code fence"))
    return _document(job, html)


def _needed(body: str) -> tuple[ModuleType, ...]:
    # Looking for one character is many times faster than looking for two.
    found = {clue for clue in CLUES if clue[0] in body and clue in body}
    embeds = "![[" in found  # an embedded note may hold anything
    return tuple(n for n, clues in EXTENSIONS.items() if embeds or not clues or found & {*clues})


@lru_cache(maxsize=256)
def _engine(extensions: tuple[ModuleType, ...]) -> Engine:
    md = Engine(output_format="html")
    for extension in extensions:
        extension.extend(md)
    return md


def _document(job: Job, html: str) -> Document:
    found = job.state(outline.Outline)
    title = found.title or job.page.title or job.page.name
    spellings: dict[str, str] = {}
    for tag in (*job.page.tags, *job.tags):
        spellings.setdefault(tag.casefold(), tag)
    return Document(
        title=title,
        title_html=found.title_html or escape(title, quote=False),
        title_id=found.title_id,
        html=html,
        slots=job.state(slots.Slots).made,
        fences=tuple(job.fences),
        headings=tuple(found.headings),
        sections=tuple(found.sections),
        anchors=frozenset(job.ids),
        links=tuple(dict.fromkeys(job.links)),
        tags=tuple(spellings.values()),
        summary=found.summary,
        words=found.words,
        math_characters=job.state(Formulas).characters,
        problems=tuple(sorted(set(job.problems))),
    )


def _refused(page: Page, problem: Problem) -> Document:
    title = page.title or page.name
    return Document(title, escape(title, quote=False), "", "", problems=(problem,))
