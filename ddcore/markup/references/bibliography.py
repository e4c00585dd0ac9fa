"""BibTeX entries as references. pybtex reads only those that are cited, so a long file is cheap."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace
lazy from pybtex.database.input.bibtex import Parser
lazy from pybtex.errors import capture
lazy from pybtex.exceptions import PybtexError

from ddcore.markup.references.latex import plain, with_math

START = re.compile(r"(?:^|(?<=\}))[ \t]*@(\w+)\s*[{(]\s*([^\s,=]*)", re.M)
MATH = re.compile(r"(?<!\\)\$([^$]+)\$")
VENUES = ("journal", "journaltitle", "booktitle", "school", "institution", "publisher")
LISTED_AUTHORS = 8


class Work(Struct, frozen=True):
    key: str
    path: str
    line: int
    source: str
    strings: str  # the file's @string definitions
    parent: Work | None = None  # its crossref


class Entry(Struct, frozen=True):
    fields: dict[str, str]  # as typed
    authors: list[str]
    surnames: list[str]

    @property
    def short_authors(self) -> str:
        if len(self.surnames) > 2 or "others" in self.surnames:
            return f"{self.surnames[0]} et al."
        return " and ".join(self.surnames) or plain(self.fields.get("title", ""))

    def html(self, formula: Callable[[str], str]) -> str:
        parts = MATH.split(with_math(self.fields.get("title", "")))
        title = "".join(formula(p) if n % 2 else escape(plain(p)) for n, p in enumerate(parts))
        names = [name for name in self.authors[:LISTED_AUTHORS] if name != "others"]
        authors = ", ".join(names) + (" et al." if names != self.authors else "")
        year = plain(self.fields.get("year") or self.fields.get("date", "")[:4])
        sentences = filter(None, (", ".join(filter(None, (authors, year))), self._venue()))
        details = " ".join(sentence.rstrip(".") + "." for sentence in sentences)
        return f"<cite>{title}</cite> {escape(details)} {' · '.join(self._links())}".strip()

    def _venue(self) -> str:
        get = self.fields.get
        venue = next(filter(None, map(get, (*VENUES, "howpublished", "note"))), "")
        issue = get("volume", "") + (f"({get('number')})" if get("number") else "")
        pages = re.sub(r"\s*-+\s*", "–", get("pages", ""))
        return plain(", ".join(filter(None, (re.sub(r"\\url\{.*?\}", "", venue), issue, pages))))

    def _links(self) -> list[str]:
        get = {key: re.sub(r"\\url|[\\{}]", "", value) for key, value in self.fields.items()}.get
        links = {}
        if doi := re.search(r"10\.\d+/\S+", get("doi", "")):
            links[f"https://doi.org/{quote(doi[0])}"] = f"doi:{doi[0]}"
        on_arxiv = (get("archiveprefix") or get("eprinttype") or "arxiv").lower() == "arxiv"
        where = f"arxiv:{get('eprint', '') * on_arxiv} {get('journal')} {get('url')}"
        if arxiv := re.search(r"(?:arxiv:|abs/)(\d{4}\.\d{4,5}|[a-z-]+/\d{7})", where, re.I):
            links[f"https://arxiv.org/abs/{arxiv[1]}"] = f"arXiv:{arxiv[1]}"
        url = re.search(r"https?://([^/\s]+)\S*", f"{get('url')} {get('howpublished')}")
        if url and not (links and url[1].endswith(("doi.org", "arxiv.org"))):
            links[url[0]] = url[1].removeprefix("www.")
        return [f'<a href="{escape(to)}">{escape(words)}</a>' for to, words in links.items()]


@lru_cache(maxsize=16)
def index(path: str, text: str) -> dict[str, Work]:
    """Where each entry is, by its key in folded case."""
    starts, pieces, line, at = list(START.finditer(text)), [], 1, 0
    for start, end in zip(starts, [*(s.start() for s in starts[1:]), len(text)], strict=False):
        line, at = line + text.count("\n", at, start.start()), start.start()
        pieces.append((start[1].lower(), start[2], line, text[at:end]))
    strings = "\n".join(_bare(source) for kind, _, _, source in pieces if kind == "string")
    works = {
        key.casefold(): Work(key, path, line, source, strings)
        for kind, key, line, source in reversed(pieces)
        if kind not in ("string", "comment", "preamble")
    }
    for name, work in works.items():
        if parent := re.search(r'crossref\s*=\s*[{"]([^}"]+)', work.source, re.I):
            works[name] = replace(work, parent=works.get(parent[1].casefold()))
    return works


def _bare(source: str) -> str:
    """An entry without the comments between its fields, or the text that follows it."""
    kept, at, depth, quoted = "", 0, 0, False
    fields = 0 if re.match(r"\s*@\w+\s*\(", source) else 1  # the depth between fields
    for mark in re.finditer(r'[{}"%]', source):
        if mark.start() < at:
            continue
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth < fields:
            return kept + source[at : mark.end()]
        quoted ^= depth == fields and mark[0] == '"'
        if depth == fields and mark[0] == "%" and not quoted:
            kept += source[at : mark.start()]
            at = source.find("\n", mark.start()) % (len(source) + 1)
    return kept + source[at:]


@lru_cache(maxsize=4096)
def read(work: Work) -> Entry | str:
    """The entry, or why it cannot be read."""
    source = f"{work.strings}\n{_bare(work.source)}"
    try:
        with capture() as faults:
            entries = list(Parser().parse_string(source).entries.values())
    except PybtexError as failure:
        return str(failure.args[0])
    # A field given twice, or an undefined month, still leaves a whole entry.
    fatal = [f for f in faults if type(f).__name__ not in ("DuplicateField", "UndefinedMacro")]
    if fatal or not entries:
        return str(fatal[0].args[0]) if fatal else "it has no fields"
    parent = read(work.parent) if work.parent else ""
    fields = dict(parent.fields) if isinstance(parent, Entry) else {}
    fields |= {key.lower(): value for key, value in entries[0].fields.items()}
    people = entries[0].persons.get("author") or entries[0].persons.get("editor") or []
    return Entry(fields, [_name(person) for person in people], [_surname(p) for p in people])


def _surname(person: Any) -> str:
    return plain(" ".join(person.prelast_names + person.last_names))


def _name(person: Any) -> str:
    given = [plain(name) for name in person.first_names + person.middle_names]
    if len(given) == 1 and given[0].isupper() and given[0].isalpha() and len(given[0]) <= 3:
        given = list(given[0])  # Google Scholar's "Rumelhart, DE"
    initials = [
        re.sub(r"(?<=\w)\w+\.?|(?<=\w)\.?(?=-|$)", ".", name).replace("..", ".") for name in given
    ]
    return " ".join([*initials, _surname(person), *map(plain, person.lineage_names)])
