"""A notebook's JSON, as far as a page needs it. What is not named here is never looked at."""

from contextlib import suppress
from typing import Any, Literal
lazy import json

import msgspec
from msgspec import Raw, Struct, field

from ddcore.model import Unreadable

Text = str | list[str]
SAVE_AGAIN = "open it in Jupyter and save it again"
_OLD_TYPES = {
    **{name: f"text/{name}" for name in ("html", "latex", "markdown")},
    **{name: f"image/{name}" for name in ("png", "jpeg")},
    **{"text": "text/plain", "svg": "image/svg+xml", "javascript": "application/javascript"},
}
_OLD_OUTPUTS = {"pyout": "execute_result", "pyerr": "error"}


class StoredCell(Struct):
    cell_type: Literal["markdown", "code", "raw"]
    source: Text = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    # Most of a notebook's bytes, and only a page that has changed needs them decoded.
    outputs: Raw = Raw(b"null")
    attachments: Raw = Raw(b"null")


class Metadata(Struct):
    kernelspec: dict[str, Any] | None = None
    language_info: dict[str, Any] | None = None
    draft: Any = False


class Notebook(Struct):
    cells: list[StoredCell]
    metadata: Metadata = field(default_factory=Metadata)

    @property
    def language(self) -> str:
        info, kernel = self.metadata.language_info or {}, self.metadata.kernelspec or {}
        return str(info.get("name") or kernel.get("language") or "python").lower()


class Output(Struct):
    output_type: str
    name: str = "stdout"
    text: Text = ""
    data: dict[str, Any] = field(default_factory=dict)  # the same thing in several media types
    metadata: dict[str, Any] | None = None
    ename: str = ""
    evalue: str = ""
    traceback: list[str] = field(default_factory=list)


def joined(text: Any) -> str:
    """A notebook holds a text whole, or as a list of its lines."""
    return "".join(map(str, text)) if isinstance(text, list) else str(text)


def notebook(data: bytes) -> Notebook:
    """Raises `Unreadable`."""
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(data, type=Notebook)
    if not data.strip():  # as VS Code makes a new one
        return Notebook([])
    try:
        # Jupyter's own parser, which also takes NaN and half an emoji.
        whole = json.loads(data, parse_constant=lambda _: None)
        if isinstance(whole, dict) and "worksheets" in whole:
            whole["cells"] = [_upgraded(c) for sheet in whole["worksheets"] for c in sheet["cells"]]
        clean = json.dumps(whole, ensure_ascii=False).encode(errors="replace")
        return msgspec.json.decode(clean, type=Notebook)
    except json.JSONDecodeError as failure:
        hint = "look for a merge conflict, or a download that was cut short"
        message = f"this notebook is not valid JSON: {failure.msg}"
        raise Unreadable(message, hint, failure.lineno) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as failure:
        raise Unreadable(f"this is not a Jupyter notebook: {failure}", SAVE_AGAIN) from None


def outputs(stored: Raw) -> list[Output]:
    """Raises `Unreadable`."""
    return _decoded(stored, list[Output] | None, "outputs") or []


def attachments(stored: Raw) -> dict[str, dict[str, Any]]:
    """By name, then by media type. Raises `Unreadable`."""
    return _decoded(stored, dict[str, dict[str, Any]] | None, "attachments") or {}


def _decoded(stored: Raw, kind: Any, what: str) -> Any:
    try:
        return msgspec.json.decode(stored, type=kind)
    except (ValueError, RecursionError) as failure:
        raise Unreadable(f"this cell's {what} are damaged: {failure}", SAVE_AGAIN) from None


def _upgraded(cell: dict[str, Any]) -> dict[str, Any]:
    """A cell of version 3 of the format."""
    if cell["cell_type"] == "heading":
        words = " ".join(joined(cell["source"]).split())
        return cell | {"cell_type": "markdown", "source": f"{'#' * cell.get('level', 1)} {words}"}
    made = [
        output
        | {
            "output_type": _OLD_OUTPUTS.get(output["output_type"], output["output_type"]),
            "name": output.get("stream", "stdout"),
            "data": {kind: output[name] for name, kind in _OLD_TYPES.items() if name in output},
        }
        for output in cell.get("outputs", ())
    ]
    return {"source": cell.get("input", "")} | cell | {"outputs": made}
