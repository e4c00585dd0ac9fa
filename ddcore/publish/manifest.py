"""The record, kept in the output folder, of the files that builds wrote there."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path

from ddcore.problems import BuildError

MANIFEST = ".ddcore-manifest.json"
STAGING = ".ddcore-staging"
NEVER_OURS = frozenset({"", ".", "..", ".git", MANIFEST, STAGING})

# By url: a fingerprint, then "@" and the key of its recipe if it has one. While a build moves
# files in, a url has two of those, with a space between them.
Manifest = Mapping[str, str]


def fingerprint(data: bytes) -> str:
    """Tells a build's own file from one that was since edited or damaged."""
    return f"{len(data)}-{zlib.crc32(data):08x}"


def is_inside(url: str) -> bool:
    return NEVER_OURS.isdisjoint(url.split("/")) and not any(c in url for c in "\\:\0")


def read_manifest(output: Path) -> Manifest | None:
    file = output / MANIFEST
    try:
        files = json.loads(file.read_bytes())["files"]
        if all(is_inside(url) and isinstance(known, str) for url, known in files.items()):
            return dict(files)
    except FileNotFoundError:
        return None
    except ValueError, LookupError, TypeError, AttributeError:
        pass
    raise BuildError(
        f'"{file}" is damaged, so the build cannot tell its own files from yours; '
        f'take what you need from "{output}", delete that folder and build again'
    )


def manifest_bytes(files: Manifest) -> bytes:
    return json.dumps({"files": files}, sort_keys=True, separators=(",\n", ":")).encode() + b"\n"
