import io

import pytest
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import USE_MY_METRICS

from ddcore.site import fonts

COPYRIGHT, POSTSCRIPT_NAME = 0, 6


@pytest.fixture(scope="module")
def subsets():
    text = "".join(sorted(fonts.TEXT_CHARACTERS))
    return [TTFont(io.BytesIO(fonts.subset(face, text))) for face in fonts.TEXT_FACES]


def test_a_subset_keeps_its_copyright_but_not_the_reserved_name(subsets):
    for font in subsets:
        assert "Adobe" in font["name"].getDebugName(COPYRIGHT)
        names = [str(record) for record in font["name"].names if record.nameID != COPYRIGHT]
        assert "source" not in " ".join(names).lower()
    assert len({font["name"].getDebugName(POSTSCRIPT_NAME) for font in subsets}) == len(subsets)


def test_no_glyph_takes_the_width_of_a_part(subsets):
    glyphs = [font["glyf"][name] for font in subsets for name in font.getGlyphOrder()]
    parts = [part for glyph in glyphs if glyph.isComposite() for part in glyph.components]
    assert parts
    assert not any(part.flags & USE_MY_METRICS for part in parts)


def test_the_same_characters_give_the_same_bytes(monkeypatch):
    first = fonts.subset(fonts.TEXT_FACES[0], "50%")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")  # fontTools would take the time from here.
    assert fonts.subset(fonts.TEXT_FACES[0], "50%") == first
