"""An experiment's result as bytes: an npz file of its arrays and a JSON outline, never pickle."""

import io
import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from ddcore.compute.errors import STORABLE, describe
from ddcore.problems import BuildError

_CONTAINERS = {"dict": dict, "frozendict": frozendict, "tuple": tuple}


def encode(result: Any) -> bytes:
    if not isinstance(result, Mapping):
        raise BuildError(
            f"returned {describe(result)}, not a dict", 'end with return {"name": array}'
        )
    arrays: list[Any] = []
    outline = json.dumps(_outline(result, "result", arrays)).encode()
    file = io.BytesIO()
    np.savez(file, *arrays, outline=np.frombuffer(outline, np.uint8), allow_pickle=False)
    return file.getvalue()


def decode(packed: bytes) -> dict[Any, Any]:
    with np.load(io.BytesIO(packed), allow_pickle=False) as arrays:

        def revive(node: dict[str, Any]) -> Any:
            [(tag, inner)] = node.items()
            if tag in _CONTAINERS:
                return _CONTAINERS[tag](inner)
            return arrays[f"arr_{inner}"] if tag == "array" else arrays[f"arr_{inner}"][()]

        return dict(json.loads(arrays["outline"].tobytes(), object_hook=revive))


def _outline(node: Any, where: str, arrays: list[Any], is_key: bool = False) -> Any:
    """A key, and all within it, has to come back hashable."""
    if isinstance(node, np.ndarray | np.generic | complex):
        arrays.append(_storable(node, where))
        return {"array" if isinstance(node, np.ndarray) else "scalar": len(arrays) - 1}
    if node is None or isinstance(node, bool | int | float | str):
        return node
    if isinstance(node, Mapping):
        pairs = [
            [
                _outline(key, where, arrays, True),
                _outline(item, f"{where}[{key!r}]", arrays, is_key),
            ]
            for key, item in node.items()
        ]
        return {"frozendict" if is_key or isinstance(node, frozendict) else "dict": pairs}
    if isinstance(node, list | tuple | range):
        items = [_outline(item, f"{where}[{i}]", arrays, is_key) for i, item in enumerate(node)]
        return {"tuple": items} if is_key or isinstance(node, tuple) else items
    raise BuildError(
        f"returned {describe(node)} as {where}, which cannot be stored",
        "convert it with .to_numpy()" if hasattr(node, "to_numpy") else STORABLE,
    )


def _storable(node: Any, where: str) -> Any:
    if hasattr(node, "mask") and isinstance(node, np.ma.MaskedArray):
        raise BuildError(f"returned a masked array as {where}", "convert it with .filled(np.nan)")
    array = np.asarray(node)
    if not array.dtype.hasobject:
        return array
    if all(isinstance(item, str) for item in array.flat):
        return np.array(array.tolist(), dtype=str).reshape(array.shape)
    raise BuildError(
        f"returned an array of Python objects as {where}, which cannot be stored", STORABLE
    )
