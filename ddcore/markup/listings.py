"""`::: code path` and `::: code module:function` publish source, and nothing else does."""

import posixpath
from html import escape
lazy import ast
lazy import textwrap

from ddcore.markup import blocks, exhibits
from ddcore.markup.arguments import Arguments
from ddcore.markup.blocks import Block
from ddcore.markup.engine import Engine
from ddcore.markup.highlight import code_html
from ddcore.markup.job import Note
from ddcore.markup.stash import without_controls
from ddcore.markup.structure import Reader
from ddcore.model import Unreadable
from ddcore.problems import suggest

OPEN_LINES = 25


def _code(reader: Reader, given: Arguments) -> Block:
    name = blocks.subject(reader, given, "code", "experiments/sweep.py")
    file, _, member = name.partition(":")
    code = _read(reader.note, file, member, reader.line) if name else None
    if code is None:
        return exhibits.finished(reader, "code", "")
    is_module = file.startswith("ddcore.lab")
    language = "python" if is_module else posixpath.splitext(file)[1][1:]
    is_open = given.take("open", str(code.count("\n") <= OPEN_LINES)).lower() == "true"
    html = (
        f'<details class="listing"{" open" * is_open}><summary>{escape(name)}</summary>'
        f"{reader.job.memo.call(code_html, code, language)}</details>"
    )
    return exhibits.finished(reader, "code", html)


def _read(note: Note, file: str, member: str, line: int) -> str | None:
    try:
        code = without_controls(note.job.library.text(file, note.path))
        return (_definition(code, member) if member else code).rstrip() + "\n"
    except Unreadable as failure:
        note.fail(line, f'cannot show the code of "{file}": {failure}')
    except (SyntaxError, ValueError) as failure:
        note.fail(line, f'cannot find "{member}", since "{file}" is not valid Python: {failure}')
    except KeyError as known:
        note.fail(line, f'"{file}" defines no "{member}"', suggest(member, known.args[0]))
    return None


def _definition(code: str, member: str) -> str:
    """A function, a class or `Class.method`, with its decorators."""
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    found = {node.name: node for node in ast.parse(code).body if isinstance(node, kinds)}
    for name, owner in list(found.items()):
        found |= {f"{name}.{node.name}": node for node in owner.body if isinstance(node, kinds)}
    if member not in found:
        raise KeyError(list(found))
    node = found[member]
    first = min(part.lineno for part in (node, *node.decorator_list))
    return textwrap.dedent("\n".join(code.split("\n")[first - 1 : node.end_lineno]))


def extend(md: Engine) -> None:
    blocks.KINDS.update(code=_code)
