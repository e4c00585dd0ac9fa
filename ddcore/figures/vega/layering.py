"""Making the helpers' layers sit well with an author's own."""

from ddcore.charts.annotations import ONE_ROW
from ddcore.charts.datasets import GRIP
from ddcore.figures.vega.spec import dicts_in, subviews
from ddcore.model import Json


def reconcile(view: Json) -> None:
    """Works in place."""
    parts = list(dicts_in(view.get("layer", [])))
    if any(_is_annotation(part) or part.get("type") == "image" for part in parts):
        _hand_down(view)
        _share_hidden_axes(view)
    for child in subviews(view):
        reconcile(child)


def lift_usermeta(view: Json) -> None:
    """A diagram says there what its parts and sizes are, but only a whole spec may have any."""
    for child in subviews(view):
        lift_usermeta(child)
        if theirs := child.pop("usermeta", None):
            own = view.get("usermeta", {})
            parts = list(dict.fromkeys([*own.get("parts", ()), *theirs.get("parts", ())]))
            view["usermeta"] = theirs | own | {"parts": parts}


def _hand_down(view: Json) -> None:
    """An annotation that inherited a field would look for it in its one empty row, and vanish."""
    children = [child for child in view["layer"] if not _is_annotation(child)]
    for channel, shared in view.pop("encoding", {}).items():
        for encoding in (child.setdefault("encoding", {}) for child in children):
            own = encoding.setdefault(channel, shared)
            if isinstance(own, dict) and isinstance(shared, dict) and "field" in own:
                # A `field` is untitled only until the author says otherwise.
                titled = {"title": shared["title"]} if "title" in shared else {}
                encoding[channel] = shared | own | ({} if own.get("title") else titled)


def _share_hidden_axes(view: Json) -> None:
    """Vega-Lite crashes if one layer hides an axis and a later one does not."""
    encodings = [part["encoding"] for part in dicts_in(view) if part.get("encoding")]
    for side in ("x", "y"):
        channels = [encoding[side] for encoding in encodings if encoding.get(side)]
        if any(channel.get("axis", {}) is None for channel in channels):
            for channel in (channel for channel in channels if "datum" in channel):
                channel["axis"] = None


def _is_annotation(view: Json) -> bool:
    source = view.get("data")
    name = source.get("name") if isinstance(source, dict) else None
    return isinstance(name, str) and (name == ONE_ROW.name or name.startswith(GRIP))
