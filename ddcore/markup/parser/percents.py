"""Which `%%` are only text. A comment opens and closes alike, so one stray would swap the two."""

import re
from collections.abc import Iterator
from itertools import batched, starmap

from msgspec import Struct

from ddcore.markup.parser import delimiters
from ddcore.markup.parser.blocks import Reader

MAGIC = re.compile(r"%%(?:time|timeit|bash|sh|capture|writefile|html|latex|sql|prun)\b")
# Prose has uses for these: a cell magic of Jupyter's, and "50%%" as in a format string.
DOUBTFUL = re.compile(rf"{MAGIC.pattern}|(?<=\d)%%")

type Place = tuple[int, int]  # a line's index, and the distance from its end
type Strays = tuple[Place, Strays] | tuple[()]  # a linked list, so that readings can share one


class Percents(Struct):
    surveyed: set[Place]
    strays: set[Place]
    suspect: int = 0  # the line of the first that may have been paired wrongly


class _Mark(Struct):
    place: Place
    doubtful: bool
    magic: bool
    first: bool  # in its line
    last: bool


class _Surveys(dict[Reader, Percents]):
    pass


def of(reader: Reader) -> Percents:
    surveys = reader.context.state(_Surveys)
    if reader not in surveys:
        marks = [
            _Mark(
                _place(index, mark),
                bool(DOUBTFUL.match(line, mark.start())),
                bool(MAGIC.match(line, mark.start())),
                not line[: mark.start()].strip(" \t>"),
                not line[mark.end() :].strip(),
            )
            for index, line in delimiters.outside_fences(reader.lines, reader.index)
            if "%%" in line
            for mark in delimiters.openers(line)
            if mark[0] == "%%"
        ]
        surveys[reader] = _survey(reader, marks)
    return surveys[reader]


def _place(index: int, mark: re.Match[str]) -> Place:
    return index, len(mark.string) - mark.start()


def _survey(reader: Reader, marks: list[_Mark]) -> Percents:
    file = reader.file
    places, first_line = {mark.place for mark in marks}, reader.line - reader.index
    magics, readings = {mark.place for mark in marks if mark.magic}, _readings(marks)
    if not readings:
        lines = (mark.place[0] + first_line for mark in marks if mark.doubtful)
        return Percents(places, magics, next(lines, 0))
    strays = readings[0]
    pairs = list(batched((mark for mark in marks if mark.place not in strays), 2, strict=True))
    doubts = strays ^ readings[-1]
    if len(marks) > 2:  # Any of the others may be a stray too, as in "x %% 2".
        untidy = [a for a, b in pairs if not _is_tidy(reader.lines, a, b)]
        doubts |= {a.place for a, _ in pairs if a.magic}
        doubts |= strays if untidy else set()
        doubts |= {a.place for a in untidy if a.doubtful}
    if doubts:
        # Obsidian pairs them in order. Where that gives one-line comments, it is very likely right.
        likely = all(starmap(_share_a_line, pairs)) and not strays
        likely &= not (magics and len(readings) > 1)
        message = 'this "%%" may be text or open a comment, so a comment could be published'
        hint = "write \\%% for the characters themselves, or put spaces around a comment's %%"
        (file.warn if likely else file.fail)(min(doubts)[0] + first_line, message, hint)
    return Percents(places, strays)


def _share_a_line(opener: _Mark, closer: _Mark) -> bool:
    return opener.place[0] == closer.place[0]


def _is_tidy(lines: list[str], opener: _Mark, closer: _Mark) -> bool:
    """Whether it looks like a comment, rather than like the text between two."""
    if _share_a_line(opener, closer):
        return True
    if opener.last:
        between = lines[opener.place[0] + 1 : closer.place[0]]
        return opener.first and closer.first and closer.last and bool("".join(between).strip())
    return opener.first and closer.last


def _readings(marks: list[_Mark]) -> list[set[Place]]:
    """Up to two ways to close every comment, each as its strays. One with none comes first.

    A doubtful mark may open a comment or be text. Inside one, a magic is text and "3%%" closes it.
    """
    outside: list[Strays] = [()]
    inside: list[Strays] = []
    for mark in marks:
        shown: list[Strays] = [(mark.place, strays) for strays in outside if mark.doubtful]
        hidden: list[Strays] = [(mark.place, strays) for strays in inside if mark.magic]
        outside, inside = (shown if mark.magic else inside + shown)[:2], (outside + hidden)[:2]
    return [set(_unlinked(strays)) for strays in outside]


def _unlinked(strays: Strays) -> Iterator[Place]:
    while strays:
        yield strays[0]
        strays = strays[1]


def is_stray(reader: Reader, index: int, mark: re.Match[str]) -> bool:
    if mark[0] != "%%":
        return False
    percents, place = of(reader), _place(index, mark)
    if place in percents.surveyed:
        return place in percents.strays
    return bool(MAGIC.match(mark.string, mark.start()))


def suspect(reader: Reader, line: int) -> None:
    of(reader).suspect = of(reader).suspect or line
