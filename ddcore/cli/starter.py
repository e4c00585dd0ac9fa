"""The files of a new article, and of the site around it."""

import base64
import hashlib
import io
import sys
import zipfile
from datetime import date
from importlib.metadata import distribution
from pathlib import Path

from ddcore.addresses import slug
from ddcore.problems import BuildError
from ddcore.site.theme import BUILT_IN


def start(name: str, project: Path) -> list[Path]:
    """Write the files that are not there yet, and return them, the article's page first."""
    content, folder = project / "content", slug(name)
    if not folder:
        raise BuildError(f'"{name}" has no letters or digits; name the article like "my-article"')
    for taken in content.glob("*"):
        if slug(taken.name.removesuffix(".md")) == folder:
            raise BuildError(f"{taken} already exists; choose another name")
    words = folder.replace("-", " ")
    title = words[0].upper() + words[1:]
    files = _copies("article", content / folder, TITLE=title, DATE=str(date.today()))
    if not any(content.glob("[!.]*")):
        wheel_name, wheel = _own_wheel()
        python = "{}.{}".format(*sys.version_info)
        files |= _copies("site", project, WHEEL=f"vendor/{wheel_name}", PYTHON=python)
        files[project / "vendor" / wheel_name] = wheel
    written = [path for path in files if not path.exists() and not path.is_symlink()]
    for path in written:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(files[path])
    return sorted(written, key=lambda path: path.name != "index.md")


def _copies(kind: str, destination: Path, **blanks: str) -> dict[Path, bytes]:
    copies = {}
    for name, data in _files_in(BUILT_IN / "starter" / kind).items():
        for blank, text in blanks.items():
            data = data.replace(f"%{blank}%".encode(), text.encode())
        copies[destination / name.replace("dot-", ".")] = data
    return copies


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = (p for p in sorted(folder.rglob("*")) if p.is_file() and p.suffix != ".pyc")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _own_wheel() -> tuple[str, bytes]:
    """This very ddcore, packed again: it is on no package index for a workflow to fetch."""
    installed = distribution("ddcore")
    stem = f"ddcore-{installed.version}"
    files = {f"ddcore/{name}": data for name, data in _files_in(Path(__file__).parents[1]).items()}
    files |= {f"ddcore/theme/{name}": data for name, data in _files_in(BUILT_IN).items()}
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_checksum(data)},{len(data)}\n" for name, data in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, data in files.items():
            wheel.writestr(name, data)
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _checksum(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
