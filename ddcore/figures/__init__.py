"""Figures of every kind: checking, compiling and drawing them. Each kind has a folder here."""

from pathlib import Path

from msgspec import Struct


class About(Struct, frozen=True):
    """What a kind of figure says of itself."""

    name: str
    returns: str  # what a @figure function returns to get one, in words
    languages: tuple[str, ...]  # of the fences that hold one
    credit: str  # HTML, for the credits page
    licenses: Path  # the texts that must go with its script
