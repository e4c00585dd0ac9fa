import base64
import io
import os
import re
from pathlib import Path

from PIL import Image, ImageOps

from ddcore.pictures.raster import data_url
from ddcore.pipeline.builder import Options, build, open_runner
from tests.photos import photo

EDITED = '<svg><!-- HIDDEN --><g display="none">HIDDEN</g><image xlink:href="{}"/></svg>'


def unpacked(data):
    """With every picture that is embedded in it, at any depth."""
    found = re.findall(rb"data:image/[\w+]+;base64,([\w+/=]+)", data)
    return [data, *(part for text in found for part in unpacked(base64.b64decode(text)))]


def upright_size(data):
    return ImageOps.exif_transpose(Image.open(io.BytesIO(data))).size


def test_no_route_publishes_metadata(project):
    page = f"""---
stylesheet: s.css
---
![a](a.jpg) ![[b.webp]] [c](c.tif) <img srcset="d.avif 2x"> ![e](e.svg)

![pasted]({data_url(photo("JPEG", 6), "p.jpg")})
"""
    kinds = {"a.jpg": "JPEG", "b.webp": "WEBP", "c.tif": "TIFF", "d.avif": "AVIF", "f.png": "PNG"}
    project.write({name: photo(kind, 6) for name, kind in kinds.items()})
    project.write({"index.md": page, "s.css": "p { background: url(f.png) }"})
    project.write({"e.svg": EDITED.format("a.jpg"), "../theme/assets/me.jpg": photo("JPEG", 6)})
    project.write({"../theme/assets/logo.svg": EDITED.format("me.jpg")})
    project.build("--strict")
    output = project.output()
    assert {upright_size(output[name]) for name in [*kinds, "_assets/me.jpg"]} == {(20, 40)}
    assert (
        unpacked(output["e.svg"])[1] == unpacked(output["_assets/logo.svg"])[1] == output["a.jpg"]
    )
    assert (
        project.run("export", "index", "-o", "one.html", "--cache", project.cache).returncode == 0
    )
    exported = (project.folder / "one.html").read_bytes()
    assert output["b.webp"] in unpacked(exported)
    files = [*output.values(), exported]
    assert not any(b"HIDDEN" in part for data in files for part in unpacked(data))
    assert "0 files changed" in project.build().stdout


def test_a_drawing_follows_the_picture_that_it_links(project):
    project.write(
        {"index.md": "![](art/a.svg)", "art/a.svg": EDITED.format("file:///HIDDEN/p%201.png")}
    )
    for orientation, size in ((1, (40, 20)), (6, (20, 40))):
        project.write({"art/p 1.png": photo("PNG", orientation)}).build("--strict")
        drawing, picture = unpacked(project.output()["art/a.svg"])
        assert (b"HIDDEN" in drawing, upright_size(picture)) == (False, size)


def test_a_flawed_drawing_is_a_warning_and_leaks_nothing(project):
    links = {"gone": "/HIDDEN/p.png", "loop": "loop.svg", "data": "d.csv", "draft": "_drafts/p.png"}
    files = {f"{name}.svg": EDITED.format(link) for name, link in links.items()}
    files["broken.svg"] = "<svg>\n<!-- HIDDEN --><g></svg>"
    page = " ".join(f"![]({name})" for name in files)
    project.write({**files, "index.md": page, "d.csv": "HIDDEN", "_drafts/p.png": "HIDDEN"})
    said = project.build().stderr
    assert said.count("warning: this drawing links the picture") == 4
    assert "broken.svg:2: warning: this drawing is not valid XML" in said
    assert not any(b"HIDDEN" in p for data in project.output().values() for p in unpacked(data))


def test_a_photo_is_cleaned_again_only_when_it_changes(project):
    def cleans(files):
        said = project.write(files).build(env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        return "ddcore.pictures.tiff" in said, upright_size(project.output()["a.jpg"])

    assert cleans({"index.md": "![](a.jpg)", "a.jpg": photo("JPEG", 1)}) == (True, (40, 20))
    assert cleans({"index.md": "![](a.jpg) again"}) == (False, (40, 20))
    assert cleans({"a.jpg": photo("JPEG", 6)}) == (True, (20, 40))


def test_the_preview_shows_what_will_be_published(project):
    project.write({"index.md": "![](a.jpg) ![](e.svg)", "a.jpg": photo("JPEG", 6)})
    project.write({"e.svg": EDITED.format("a.jpg")}).build()
    options = Options(project.content, Path(project.cache), jobs=1, drafts=True)
    with open_runner(options, lambda progress: None) as runner:
        files = build(options, runner).files
        assert all(files[url]() == project.output()[url] for url in ("a.jpg", "e.svg"))
