"""How authors say "do not publish", in any tool's words and even outside proper front matter."""

import re
from collections.abc import Callable, Container
from unicodedata import normalize

from ddcore.problems import Problem, warning
from ddcore.sources import fields
from ddcore.sources.fields import Value

LABELS = (
    *("draft", "drafts", "private", "hidden", "unlisted", "unpublished", "secret", "confidential"),
    *("internal", "members", "paid", "skip", "trash"),
)


def _labelled(value: Value) -> bool:
    """Any other status, such as "evergreen", is the author's own business."""
    labels = () if isinstance(value, dict) else value if isinstance(value, list) else [value]
    words = (re.findall(r"\w+", normalize("NFKC", str(label)).lower()) for label in labels)
    return any(" ".join(label) in LABELS for label in words)


def _never_rendered(value: Value) -> bool:
    return isinstance(value, dict) and str(value.get("render")).lower() in ("never", "false")


# Front-matter keys, and whether a value of theirs withholds the page. A switch that cannot be
# read raises ValueError, and withholds it too.
SWITCHES: dict[str, Callable[[Value], bool]] = {
    **dict.fromkeys(("draft", "private", "hidden", "unlisted", "headless"), fields.yes),
    **dict.fromkeys(("publish", "dg-publish"), fields.no),
    "published": fields.not_published,
}
FLAGS = SWITCHES | {
    **dict.fromkeys(("status", "visibility"), _labelled),
    **dict.fromkeys(("build", "_build"), _never_rendered),
    "public": lambda value: fields.ANSWERS.get(str(value).lower()) is False,
    "password": lambda value: fields.ANSWERS.get(str(value).lower()) is not False,
}
SEASON = {"publishdate": "start", "pubdate": "start", "expirydate": "end", "unpublishdate": "end"}

DRAFT = r"(?:is.?)?(?:drafts?|darft|drfat|draf)"
IS, IS_ROUGHLY = r"""["' *_]*[:=]+["'\s*_\[#]*""", r"\W{1,6}"
# Slow to compile, and most sites never need it.
PRIVATE = (
    rf"(?i)(?:^|[{{,])[^\w{{,#]*(?:{DRAFT}(?:{IS_ROUGHLY}(?:true|yes)|{IS}(?:true|yes|on|y|1|$))"
    rf"|(?:(?:dg-)?publish(?:ed)?|public)(?:{IS_ROUGHLY}(?:false|no)|{IS}(?:false|no|off|n|0))"
    rf"|private{IS}(?:true|yes)"
    rf"|(?:status|visibility){IS}(?:{'|'.join(LABELS)}))"
    r"""[ \t"';.\]]*(?:$|[,}#]|-->)"""
)
DASHES = re.compile(r"(?m)\n[-–—]+ *$")
OTHER_HEADER = re.compile(
    r"""\s*(?:
        (?:\{\s*["']|;;;|---[a-z]) (?:(?s:.*?)\n(?:\}|;;;|---)|.*)  # JSON, as for Hugo and Eleventy
      | <!-- (?s:.*?) -->                                          # Nikola
      | [\w -]{1,40}:.* (?:\n.+)* (?=\n[\s\S])(?:\n.+)?            # Pelican and MultiMarkdown
    )""",
    re.VERBOSE,
)
INLINE_FIELD = re.compile(r":: (?<=[\w*]:: )")
CODE = re.compile(r"(?ms)^[ >]*(```+|~~~+).*?(?:^[ >]*\1|\Z)|`[^`\n]+`")
WITHHELD = "so the page is not published"
SAY_WHICH = 'write "draft: true" or "draft: false" on a line of its own, between two "---" lines'


def cascaded(value: Value) -> dict[str, bool]:
    """The flags that Hugo's `cascade` sets, and whether each is surely for every page below."""
    found: dict[str, bool] = {}
    for rule in value if isinstance(value, list) else [value]:
        given = {key.lower(): v for key, v in rule.items()} if isinstance(rule, dict) else {}
        for key in given.keys() & FLAGS.keys():
            if given[key] and FLAGS[key](given[key]):
                found[key] = found.get(key) or given.keys().isdisjoint(("target", "_target"))
    return found


def seems_a_draft(path: str, line: int) -> Problem:
    return warning(path, line, f"this line seems to mark a draft, {WITHHELD}", SAY_WHICH)


def flagged_line(lines: list[str], first: int, understood: Container[int] = ()) -> int:
    """The number of the first line that seems to mark a draft, or 0."""
    numbered = enumerate(lines, first)
    return next((n for n, s in numbered if n not in understood and re.search(PRIVATE, s[:2000])), 0)


def flagged_header(text: str, first: int) -> int:
    """The same, in an opening that is botched front matter or another generator's header."""
    head = text[:5000].partition("```")[0].partition("~~~")[0]
    ends = [
        found.end()
        for found in (OTHER_HEADER.match(head), *DASHES.finditer(head, 0, 1500))
        if found
    ]
    return flagged_line(head[: max(ends)].split("\n"), first) if ends else 0


def flagged_field(body: str, first: int) -> int:
    """The same, among Dataview's and Logseq's `key:: value`, which may stand anywhere."""
    if "::" not in body or not INLINE_FIELD.search(body):
        return 0
    lines = CODE.sub(lambda code: "\n" * code[0].count("\n"), body).split("\n")
    # One in brackets may be in the middle of a sentence.
    found = (re.findall(r"(?:^|[\[(])([^][(:]+:: +[^]()]+)", line) for line in lines)
    return flagged_line([",".join(line) for line in found], first)
