"""Which `%%` are only text. A comment opens and closes alike, so one stray would swap the two."""

import re
from collections.abc import Iterator
from itertools import batched, starmap

from msgspec import Struct

from ddcore.markup.context import SourceFile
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
    alone: bool  # in its line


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
                line.strip(" \t>") == "%%",
            )
            for index, line in delimiters.outside_fences(reader.lines, reader.index)
            if "%%" in line
            for mark in delimiters.openers(line)
            if mark[0] == "%%"
        ]
        surveys[reader] = _survey(reader.file, marks)
    return surveys[reader]


def _place(index: int, mark: re.Match[str]) -> Place:
    return index, len(mark.string) - mark.start()


def _survey(file: SourceFile, marks: list[_Mark]) -> Percents:
    places, first_line = {mark.place for mark in marks}, file.page.first_line
    magics, readings = {mark.place for mark in marks if mark.magic}, _readings(marks)
    if not readings:
        lines = (mark.place[0] + first_line for mark in marks if mark.doubtful)
        return Percents(places, magics, next(lines, 0))
    strays = readings[0]
    pairs = list(batched((mark for mark in marks if mark.place not in strays), 2, strict=True))
    doubts = strays ^ readings[-1]
    if len(marks) > 2:  # Any of the others may be a stray too, as in "x %% 2".
        doubts |= {a.place for a, b in pairs if a.magic or (a.doubtful and _runs_on(a, b))}
    if doubts:
        # Obsidian pairs them in order. Where that gives tidy comments, it is very likely right.
        likely = not (strays or any(starmap(_runs_on, pairs)) or (magics and len(readings) > 1))
        message = 'this "%%" may be text or open a comment, so a comment could be published'
        hint = "write \\%% for the characters themselves, or put spaces around a comment's %%"
        (file.warn if likely else file.fail)(min(doubts)[0] + first_line, message, hint)
    return Percents(places, strays)


def _runs_on(opener: _Mark, closer: _Mark) -> bool:
    return closer.place[0] > opener.place[0] and not opener.alone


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
