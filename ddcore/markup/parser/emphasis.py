"""Emphasis, `~~strikethrough~~` and `==highlights==`, and the run of all inline patterns."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import DelimiterProcessor
from markdown.treeprocessors import InlineProcessor

from ddcore.markup.context import Context, Stash
from ddcore.markup.parser.links import PATTERNS, References

UNDER = re.compile(r"_(?<![^\W_]_)")  # an underscore that is not inside a word
LETTER = r"[^\W_]"
PAIR = re.compile(rf"(\*(?<![^\s(]\*)\*?)({LETTER}[^*_~=\[\]]*+)(?<={LETTER})\1(?![\w*])")


def _flanking(mark: str) -> re.Pattern[str]:
    """CommonMark's rules for whether a run of delimiters opens, closes or may do either."""
    run = f"[{mark}]++"
    opens, closes = rf"(?<!{LETTER}){run}(?=\S)", rf"(?<=\S){run}(?!{LETTER})"
    if mark in "*~":  # these work inside a word too
        opens, closes = f"(?:{run}(?={LETTER})|{opens})", f"(?:(?<={LETTER}){run}|{closes})"
    kinds = f"(?P<ambiguous>(?={opens}){closes})|(?P<end>{closes})|(?P<start>{opens})"
    return re.compile(f"(?<![{mark}])(?:{kinds})")


class _Delimiters(DelimiterProcessor):
    """The stock processor takes no notice of punctuation beside a delimiter."""

    def __init__(self, markdown: Markdown) -> None:
        super().__init__("*", "strong,em", markdown)
        self.add("_", "strong,em")
        self.add("~", "del", double=True)
        self.add("=", "mark", double=True)
        self.flanking = {mark: _flanking(mark) for mark in self.tokens}
        for delimiter in self.delimiters.values():
            delimiter.tag_count = 1  # or "***a***" would nest the other way round from GitHub's

    def match_at(self, data: str, i: int, before: str | None = None) -> re.Match[str] | None:
        return self.flanking[data[i]].match(data, i)


def _plain_pairs(text: str, stash: Stash) -> str:
    """Most emphasis is a few words between asterisks, and needs no stack of delimiters."""
    if "*" not in text or sum(2 * len(m[1]) for m in PAIR.finditer(text)) != text.count("*"):
        return text

    def tags(found: re.Match[str]) -> str:
        name = "em" if found[1] == "*" else "strong"
        start, end = stash.add(f"<{name}>"), stash.add(f"</{name}>")
        start.source = end.source = found[1]
        return start.key + found[2] + end.key

    return PAIR.sub(tags, text)


def run_patterns(context: Context, root: Element) -> None:
    """Each pattern costs a pass over each text, so a text gets only those that could match."""
    markdown = context.markdown
    for file in context.files:
        markdown.references = References(file)
        groups: dict[tuple[bool, ...], Element] = {}
        for element in file.inlines:
            text = element.text = _plain_pairs(element.text or "", context.stash)
            styled = (
                "*" in text or "~" in text or "=" in text or ("_" in text and UNDER.search(text))
            )
            needs = ("[" in text, "!" in text, bool(styled))
            if needs[0] or styled:
                groups.setdefault(needs, Element("div")).append(element)
        for (link, image, emphasis), group in groups.items():
            wanted = {"link": link, "image": image, "delimiter": emphasis, "inline": True}
            wanted["reference"] = wanted["short"] = bool(file.references)
            names = (
                name for name in (*PATTERNS, "delimiter") if all(map(wanted.get, name.split()))
            )
            processor = InlineProcessor(markdown)
            processor.inlinePatterns = [markdown.inlinePatterns[name] for name in names]  # type: ignore[assignment]
            processor.run(group)


def add_patterns(markdown: Markdown) -> None:
    markdown.inlinePatterns.register(_Delimiters(markdown), "delimiter", 0)
