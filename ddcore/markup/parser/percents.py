"""Which `%%` are only text. A comment opens and closes alike, so one stray would swap the two."""

import re
from collections.abc import Iterator
from itertools import pairwise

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


class _Surveys(dict[Reader, Percents]):
    pass


def of(reader: Reader) -> Percents:
    surveys = reader.context.state(_Surveys)
    if reader not in surveys:
        marks = [
            (index, mark)
            for index, line in delimiters.outside_fences(reader.lines, reader.index)
            if "%%" in line
            for mark in delimiters.openers(line)
            if mark[0] == "%%"
        ]
        surveys[reader] = Percents({_place(*mark) for mark in marks}, set(_strays(marks)))
        closers = (MAGIC.match(mark.string, mark.start()) for _, mark in marks[1::2])
        if (strays := surveys[reader].strays) and len(marks) % 2 == 0 and not any(closers):
            line = min(strays)[0] + reader.file.page.first_line
            message = 'this "%%" may be text or open a comment, so a comment could be published'
            hint = "write \\%% for the characters themselves, or put spaces around a comment's %%"
            reader.file.fail(line, message, hint)
    return surveys[reader]


def _place(index: int, mark: re.Match[str]) -> Place:
    return index, len(mark.string) - mark.start()


def _strays(marks: list[tuple[int, re.Match[str]]]) -> Iterator[Place]:
    """Of the readings that close every comment, take the least odd one.

    From least to most odd: a magic that opens a comment, a "50%%" that is text, a comment that
    opens in mid-line and runs on, a magic inside a comment, and a magic that closes one.
    """
    never = 10 * len(marks) + 1
    # The best reading so far that ends outside a comment, and inside one, each with its cost.
    outside: tuple[int, Strays] = (0, ())
    inside: tuple[int, Strays] = (2 * never, ())
    for (index, mark), (following, _) in pairwise(marks + marks[-1:]):
        line, at, place = mark.string, mark.start(), _place(index, mark)
        magic, doubtful = bool(MAGIC.match(line, at)), DOUBTFUL.match(line, at)
        runs_on = following > index and bool(line[:at].strip(" \t>"))
        opened = outside[0] + (1 if magic else 4 * runs_on), outside[1]
        closed = inside[0] + 6 * magic, inside[1]
        shown = outside[0] + (0 if magic else 2), (place, outside[1])
        hidden = inside[0] + 5, (place, inside[1])
        outside = shown if doubtful and shown[0] < closed[0] else closed
        inside = hidden if magic and hidden[0] < opened[0] else opened
    strays = outside[1] if outside[0] < inside[0] + never else inside[1]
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
