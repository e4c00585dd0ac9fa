"""The `scrolly` block and its `step` blocks."""

from xml.etree.ElementTree import Element

from msgspec import Struct

from ddcore.addresses import slug
from ddcore.markup.context import Context, unwrap
from ddcore.markup.explainer import directives, figures, slots
from ddcore.markup.explainer.arguments import Arguments
from ddcore.markup.explainer.directives import Directive
from ddcore.markup.explainer.figures import Figures
from ddcore.markup.parser.blocks import Grammar, Reader
from ddcore.model import Json, ScrollySlot, Step
from ddcore.problems import suggest

LAYOUTS = ("side", "center")


class Part(Struct):
    """What a scrolly and a step both have."""

    figure: str
    params: dict[str, Json]
    id: str
    line: int
    content: Element
    implied: bool = False  # a comment or a definition between steps makes no step


class _Count:
    steps = 0


def _part(reader: Reader, given: Arguments, kind: str) -> Part:
    figure = given.take("figure")
    if given.words:
        figure = directives.subject(reader, given, kind, "FIGURE key=value")
    reader.context.state(Figures).used.add(figure)
    if "." in figure:
        figures.define(reader.file, figure, given.take("alt"), reader.line)
    own_id = given.take("id")
    own_id = own_id and reader.file.claim_id(own_id, reader.line)
    return Part(figure, given.named, own_id, reader.line, Element("div"))


class Scrolly(Directive):
    """Prose before the first step comes before the scroller, and prose after the last, after it.
    Prose between two steps is a step that changes nothing."""

    def __init__(self, reader: Reader, given: Arguments) -> None:
        super().__init__(reader.add(Element("div")), reader.line, "scrolly")
        unwrap(self.element)
        self.holder, self.path = self.element, reader.file.path
        self.layout = given.take("layout", "side").lower().replace("centre", "center")
        if self.layout not in LAYOUTS:
            hint = suggest(self.layout, LAYOUTS)
            reader.file.fail(self.line, f'unknown layout "{self.layout}"', hint)
        self.own = _part(reader, given, "scrolly")
        self.place = slots.add(reader.context)
        self.steps: list[Part] = []
        self.prose_line = self.line

    def add(self, reader: Reader, element: Element) -> None:
        if not len(self.element):
            self.prose_line = reader.line
        super().add(reader, element)

    def add_step(self, step: Part) -> None:
        if self.steps and len(self.element):
            self.steps.append(Part("", {}, "", self.prose_line, self.element, implied=True))
        self.steps.append(step)
        self.element = Element("div")

    def close(self, reader: Reader) -> None:
        super().close(reader)
        if not self.steps:
            hint = 'put each stretch of prose between "::: step" and ":::"'
            reader.file.fail(self.line, "this scrolly has no steps", hint)
        elif not self.own.figure and not self.steps[0].figure:
            reader.file.fail(self.line, "this scrolly names no figure", 'write "::: scrolly NAME"')
        else:
            unwrap(self.element)
            self.element.text, self.place.make = self.place.atom.key, self._slot
            self.holder.append(self.element)

    def _slot(self, context: Context) -> ScrollySlot:
        own, count, steps = self.own, context.state(_Count), []
        for part in self.steps:
            html = slots.final_html(context, part.content)
            if html or not part.implied:
                count.steps += 1
                name = part.id or context.unique_id(f"step-{count.steps}")
                steps.append(Step(part.figure, part.params, html, name, part.line))
        figure = own.figure or steps[0].figure
        name = own.id or context.unique_id(f"scrolly-{slug(figure)}")
        return ScrollySlot(
            figure, own.params, self.layout, tuple(steps), name, self.path, self.line
        )


def _step(reader: Reader, given: Arguments) -> Directive:
    step, parent = _part(reader, given, "step"), reader.open[-1]
    if isinstance(parent, Scrolly):
        parent.add_step(step)
    else:
        inside_step = isinstance(parent, Directive) and parent.name == "step"
        hint = 'close the step before it with ":::"' if inside_step else 'open "::: scrolly NAME"'
        reader.file.fail(reader.line, "this step is not directly inside a scrolly", hint)
        reader.add(step.content)
    return Directive(step.content, reader.line, "step")


def extend(grammar: Grammar) -> None:
    directives.register(grammar, scrolly=Scrolly, step=_step)
