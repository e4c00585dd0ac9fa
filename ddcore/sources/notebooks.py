"""A notebook as a page's file. Its body is its Markdown cells, with one line for each code cell."""

import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from ddcore.model import Cell
from ddcore.notebooks import format
from ddcore.notebooks.options import cell_of
from ddcore.problems import Problem
from ddcore.sources.drafts import flagged_header, seems_a_draft
from ddcore.sources.files import MEGABYTE, read_bytes
from ddcore.sources.front_matter import OPENING, yaml_entries
lazy from ddcore.sources.pages import PageFile

LIMIT = 100 * MEGABYTE
CODE_LINE = "```code```"
_PUBLIC = (False, None, "false")
# Colab pastes a picture into the text, where it would count towards the page's length.
_PASTED = re.compile(r"""(?<=[("' ])data:(image/[\w+]+);base64,([A-Za-z0-9+/=]{1000,}+)""")


def read_notebook(root: Path, path: str, parse: Callable[[str], PageFile]) -> PageFile:
    """`parse` reads a text that may open with front matter. Raises `Unreadable`."""
    notebook = format.notebook(read_bytes(root, path, LIMIT))
    (number, header), *others = _headers(notebook)
    source = parse(header + "\n")
    defaults, language = _defaults(header), notebook.language
    # The header comes first, so that the lines of its problems are the page's.
    cells, texts, line = [Cell(number, "", input="removed", line=1)], [], source.first_line
    for at, stored in enumerate(notebook.cells, 1):
        cell, skipped = cell_of(stored, at, language, defaults), 0
        if at == number and source.first_line > 1:
            if cell.is_code:
                continue
            cell, skipped = replace(cell, source=source.body), source.first_line - 1
        if not cell.is_code:
            if cell.input == "removed":
                continue
            cell = _with_pasted(cell)
        elif cell.output == "removed":
            cell = replace(cell, stored=Cell(0, "").stored)
        cells.append(replace(cell, line=line, skipped=skipped))
        texts.append(f"{CODE_LINE if cell.is_code else cell.source}\n")
        line += texts[-1].count("\n")

    def placed(problems: tuple[Problem, ...]) -> tuple[Problem, ...]:
        return tuple(replace(problem, cell=number) for problem in problems)

    doubts = placed(source.in_doubt) + tuple(
        replace(seems_a_draft(path, flagged), cell=at)
        for at, text in others
        if not source.draft and (flagged := flagged_header(text, 1))
    )
    draft = {"draft": True} if doubts or notebook.metadata.draft not in _PUBLIC else {}
    return source._replace(
        body="".join(texts),
        fields={**source.fields, **draft, "cells": tuple(cells)},
        problems=placed(source.problems),
        in_doubt=doubts,
    )


def _headers(notebook: format.Notebook) -> list[tuple[int, str]]:
    """The cells that may hold front matter. The one that counts is first: a raw one that opens
    like it, or else the first of text."""
    texts = [
        (number, cell.cell_type, format.joined(cell.source).replace("\r\n", "\n"))
        for number, cell in enumerate(notebook.cells, 1)
        if cell.cell_type != "code" and cell.metadata.get("id") != "view-in-github"
    ]
    opened = [cell for cell in texts if OPENING.match(cell[2])]
    ranked = [cell for cell in opened if cell[1] == "raw"] + texts[:1] + opened
    return list({number: text for number, _, text in ranked}.items()) or [(1, "")]


def _defaults(header: str) -> dict[str, str]:
    """Quarto's options for every cell, such as `echo: false` under `execute:`."""
    found: dict[str, str] = {}
    if (opening := OPENING.match(header)) and ("execute" in header or "echo" in header):
        block = header[opening.end() :].partition("\n---")[0]
        for entry in yaml_entries(block, {"execute", "echo"}):
            given = entry.value if isinstance(entry.value, dict) else {entry.key: entry.value}
            found |= {
                key: value for key, value in given.items() if isinstance(value, str) and value
            }
    return found


def _with_pasted(cell: Cell) -> Cell:
    pasted: dict[str, str] = {}

    def name(found: re.Match[str]) -> str:
        pasted[address := f"attachment:pasted-{len(pasted) + 1}"] = found[0]
        return address

    source = _PASTED.sub(name, cell.source) if "base64," in cell.source else cell.source
    return replace(cell, source=source, pasted=pasted) if pasted else cell
