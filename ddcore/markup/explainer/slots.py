"""Places where a figure, or something tied to one, will go once the figures are drawn."""

from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element

from msgspec import Struct, field

from ddcore.markup.context import Atom, Context, inner_html
from ddcore.markup.math.mathml import unbroken
from ddcore.markup.values import Readouts
from ddcore.model import Slot, marker

Maker = Callable[[Context], Slot]


class PendingSlot(Struct):
    atom: Atom
    make: Maker | None  # runs last, when the HTML that the slot holds is final


class Slots(Struct):
    places: list[PendingSlot] = field(default_factory=list)
    made: tuple[Slot, ...] = ()


def add(context: Context, make: Maker | None = None) -> PendingSlot:
    """Keep a place in reading order. One that never gets a `make` is no slot."""
    place = PendingSlot(context.stash.add(""), make)
    context.state(Slots).places.append(place)
    return place


def final_html(context: Context, element: Element) -> str:
    return unbroken(context.stash.html(inner_html(element))).strip()


def mark(context: Context, root: Element) -> None:
    for atom, slot in context.state(Readouts).all:
        context.state(Slots).places.append(PendingSlot(atom, partial(_as_it_is, slot)))
    for index, place in enumerate(place for place in context.state(Slots).places if place.make):
        place.atom.html = marker(index)


def _as_it_is(slot: Slot, context: Context) -> Slot:
    return slot


def make_all(context: Context, root: Element) -> None:
    slots = context.state(Slots)
    slots.made = tuple(place.make(context) for place in slots.places if place.make)
