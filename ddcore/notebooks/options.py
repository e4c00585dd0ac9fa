"""What an author asked to show of a cell, in the words of any of the usual tools."""

import re
from collections.abc import Mapping
from typing import Any

from ddcore.model import Cell, Shown
from ddcore.notebooks.format import StoredCell, joined

# Quarto's and nbdev's "#| echo: false", Colab's "#@title Words", and fastpages' "#hide".
_OPTION = re.compile(
    r"[ \t]*(?:(?:#|//|--|%) ?\|[ \t]*(?P<key>[\w-]*):?|# ?@(?P<form>title)\b)(?P<value>.*)\n?"
    r"|# ?(?P<word>(?:hide|collapse)(?:[_-](?:input|output|hide|show))?)[ \t]*(?:\n|\Z)"
)
_NO = ("false", "no", "off")
# The tag that each option stands for.
_IF_OFF = {
    "include": "remove-cell",
    "echo": "remove-input",
    "output": "remove-output",
    "warning": "remove-stderr",
}
_IF_ON = {
    "hide": "remove-cell",
    "hide-input": "remove-input",
    "hide-output": "remove-output",
    "code-fold": "hide-input",
    "collapse": "hide-input",
    "collapse-hide": "hide-input",
    "collapse-input": "hide-input",
    "collapse-output": "hide-output",
}
_KEPT = ("fig-alt", "fig-cap", "label", "code-summary")


def cell_of(stored: StoredCell, number: int, language: str, defaults: Mapping[str, str]) -> Cell:
    """`defaults` are options for every code cell."""
    source = joined(stored.source).replace("\r\n", "\n").replace("\r", "\n")
    options: dict[str, str] = {}
    if stored.cell_type == "code":
        own, source = _options(source)
        options = {**defaults, **own}
    tags = _tags(stored.metadata, options)

    def shown(part: str) -> Shown:
        if tags & {"remove-cell", f"remove-{part}"}:
            return "removed"
        return "folded" if tags & {"hide-cell", f"hide-{part}"} else "shown"

    kind, state = stored.cell_type, shown("input")
    if kind == "raw":
        meant = stored.metadata.get("raw_mimetype") or stored.metadata.get("format")
        kind, language = "markdown" if meant in ("text/markdown", "text/html") else "code", ""
        state = "removed" if meant and kind == "code" else state  # it is for another format
    return Cell(
        number,
        source,
        is_code=kind == "code",
        language=language,
        input=state,
        output=shown("output"),
        muted=tuple(name for name in ("stdout", "stderr") if f"remove-{name}" in tags),
        options={key: options[key] for key in _KEPT if key in options},
        stored=stored.outputs if kind == "code" else stored.attachments,
    )


def _options(source: str) -> tuple[dict[str, str], str]:
    """Those that open a cell, and the code that follows them."""
    source = source.lstrip("\n")
    magic = source[: source.find("\n") + 1] if source.startswith("%%") else ""  # It must be first.
    options, at = {}, len(magic)
    while found := _OPTION.match(source, at):
        value, at = (found["value"] or "").strip(), found.end()
        if found["form"]:
            options["code-summary"] = value.partition("{")[0].strip()
        else:
            key = (found["key"] or found["word"] or "").lower().replace("_", "-")
            quoted = re.match(r"""(["'])(.*)\1""", value)
            options[key] = quoted[2] if quoted else value.partition(" #")[0].strip()
    return options, (magic + source[at:]).strip("\n")


def _tags(metadata: dict[str, Any], options: Mapping[str, str]) -> set[str]:
    if not (metadata or options):
        return set()
    given = re.findall(r"[\w-]+", f"{metadata.get('tags', '')} {options.get('tags', '')}")
    tags = {tag.lower().replace("_", "-") for tag in given}
    for key, value in options.items():
        tags.add((_IF_OFF if value.lower() in _NO else _IF_ON).get(key, ""))
    view = jupyter if isinstance(jupyter := metadata.get("jupyter"), dict) else {}
    marks = {
        "hide-input": view.get("source_hidden") or metadata.get("cellView") == "form",
        "hide-output": view.get("outputs_hidden"),
        "remove-input": metadata.get("hide_input"),
        # Colab adds this cell itself. Its badge would load from another host.
        "remove-cell": metadata.get("id") == "view-in-github",
    }
    return tags | {tag for tag, marked in marks.items() if marked}
