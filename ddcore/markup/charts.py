"""Fences that hold a figure, which needs no Python."""

from xml.etree.ElementTree import Element

from ddcore.markup import arguments, values
from ddcore.markup.figures import Figures, Placed
from ddcore.markup.structure import Reader, unwrap
from ddcore.model import Fence

KEYS = ("name", "alt", "caption", "id")


def figure_fence(
    reader: Reader, element: Element, language: str, info: str, code: str, line: int
) -> None:
    note, job = reader.note, reader.job
    given = arguments.parse(note, info.strip().removeprefix("{").removesuffix("}"), line)
    name, alt, caption, own_id = map(given.take, KEYS)
    unwrap(element)
    name = name or (given.words[0] if given.words else "")
    earlier = next((other for other in job.fences if other.name == name), None) if name else None
    if earlier and not note.host and earlier.path == note.path:
        note.fail(
            line, f'the name "{name}" is taken by the fence on line {earlier.line}', "rename one"
        )
    if not name or earlier:
        name = f"{name or 'chart'}-{len(job.fences) + 1}"
    placed = Placed(element, name, Element("span"), note, line, params=given.named, is_fence=True)
    placed.id = note.claim_id(own_id, line) if own_id else ""
    if caption:
        reader.inline(placed.caption, caption, [line])
    job.state(Figures).add(placed)
    job.fences.append(Fence(name, values.fill(note, alt, line), language, code, note.path, line))
