"""A page's formulas become MathML all at once, so that one can refer to a later one."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element

from msgspec import Struct, field

from ddcore.addresses import slug
from ddcore.markup import limits, tex, values
from ddcore.markup.engine import Engine
from ddcore.markup.job import Note
from ddcore.markup.mathml import for_browsers
from ddcore.markup.stash import Atom
from ddcore.problems import suggest
lazy from ddcore.markup.macros import Converter

LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(eq)?ref\s*\{([^{}]*)\}")
FAILURE = re.compile(r'<\w+ class="math-core-error" title="(?:\d+: )?([^"]*)"')
LONE_LINK = re.compile(r'<math><mtext>(<a href="[^"]*">)\(([^<]*)\)</a></mtext></math>')
TWO_DIMENSIONAL = re.compile(r"<m(?:frac|sup|subsup|sqrt|root|table|over|under)")


class Formula(Struct):
    atom: Atom
    tex: str
    display: bool
    note: Note
    line: int


class Formulas(Struct):
    all: list[Formula] = field(default_factory=list)
    labels: dict[tuple[Note, str], str] = field(default_factory=dict)  # -> id
    characters: str = ""


def add(note: Note, source: str, line: int, display: bool = False) -> Atom:
    # In a one-line formula a "%" after a number is a forgotten backslash, not a comment.
    source = re.sub(r"(?<=[0-9])%(?!%)", r"\\%", source) if "%" in source else source
    source = values.fill_formula(note, tex.without_comments(source), line).strip()
    atom = note.job.stash.add("", source)
    display = display or bool(tex.NUMBERED.match(source))
    note.job.state(Formulas).all.append(Formula(atom, source, display, note, line))
    return atom


def convert(md: Engine, root: Element) -> None:
    job, state = md.job, md.job.state(Formulas)
    if not state.all:
        return
    converter, sources = Converter(job), [_labelled(state, formula) for formula in state.all]
    safe = []
    for formula, source in zip(state.all, sources, strict=True):
        if reason := converter.refusal(source):
            _fail(formula, reason)
        else:
            safe.append((formula, _referring(state, formula, source)))
    results = converter.inner.convert_all([(source, formula.display) for formula, source in safe])
    drawn = [_finish(formula, mathml) for (formula, _), mathml in zip(safe, results, strict=True)]
    state.characters = "".join(sorted(set("".join(drawn))))


def _labelled(state: Formulas, formula: Formula) -> str:
    def label(found: re.Match[str]) -> str:
        note, name = formula.note, found[1].strip()
        if (note, name) in state.labels:
            note.warn(formula.line, f'the label "{name}" is used twice', "rename one of them")
            return ""
        # The converter would percent-encode anything else.
        plain = slug(name).encode("ascii", "ignore").decode().strip("-") or "equation"
        state.labels[note, name] = note.job.unique_id(plain)
        return f"\\label{{{state.labels[note, name]}}}"

    if len(formula.tex) > limits.FORMULA_CHARACTERS:
        message = f"this formula is longer than {limits.FORMULA_CHARACTERS:,} characters"
        raise limits.TooMuch(formula.note.path, formula.line, message, "split it")
    source = tex.mend(formula.tex)
    if formula.display or "\\tag" in source or "\\label" in source:
        formula.display, source = True, tex.as_display(source)
    return LABEL.sub(label, source) if "\\label" in source else source


def _referring(state: Formulas, formula: Formula, source: str) -> str:
    def reference(found: re.Match[str]) -> str:
        note, name = formula.note, found[2].strip()
        if target := state.labels.get((note, name)):
            return f"\\eqref{{{target}}}"
        hint = suggest(name, [label for _, label in state.labels], rf"add \label{{{name}}} to one")
        note.warn(formula.line, f'no equation has the label "{name}"', hint)
        return r"\text{(??)}"

    return REFERENCE.sub(reference, source) if "ref" in source else source


def _finish(formula: Formula, mathml: str) -> str:
    """Fill in the formula's place, and return the characters that the math font must have."""
    atom, drawn = formula.atom, ""
    if failure := FAILURE.match(mathml):
        _fail(formula, unescape(failure[1]).rstrip("."))
    elif link := LONE_LINK.fullmatch(mathml):
        atom.text = link[2] if formula.tex.startswith("\\ref") else f"({link[2]})"
        atom.html = f"{link[1]}{atom.text}</a>"
    elif mathml.endswith(("<math></math>", '"block"></math>')):  # it only defines macros
        atom.text = ""
    else:
        atom.html, drawn = for_browsers(mathml, formula.display)
        if not TWO_DIMENSIONAL.search(mathml):
            atom.text = drawn
    return drawn


def _fail(formula: Formula, reason: str) -> None:
    hint = r'correct it, define the command under "macros", or write \$ for a dollar sign'
    formula.note.warn(formula.line, f"this formula does not parse: {reason}", hint)
    source = escape(formula.tex)
    formula.atom.html = f'<code class="math-error" title="{escape(reason)}">{source}</code>'
