import pytest

from tests.markup.helpers import only_problem, words

SOURCE = (
    "import os\n\n\n@cached\ndef fit(x):\n    return x < 1\n\n\nclass A:\n    def go(self): ...\n"
)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("lib/m.py:fit", "@cached def fit(x): return x < 1"),
        ("lib/m.py:A.go", "def go(self): ..."),
        ("lib/m.py", " ".join(SOURCE.split())),
    ],
)
def test_listing(page, name, shown):
    document = page(f"::: code {name}\n:::\n", {"lib/m.py": SOURCE})
    assert words(document.html) == name + shown
    assert '<details class="listing" open>' in document.html
    assert not document.links


def test_a_long_listing_is_closed_unless_asked(page):
    assert " open>" not in page("::: code m.py\n:::\n", {"m.py": SOURCE * 9}).html
    assert " open>" in page("::: code m.py open=true\n:::\n").html


@pytest.mark.parametrize(
    ("name", "fragment"),
    [("m.py:fitt", '"fit"'), ("../secret.py", "cannot show"), ("draft.md", "cannot show")],
)
def test_listing_errors(page, tmp_path, name, fragment):
    (tmp_path / "secret.py").write_text("HIDDEN")
    files = {"m.py": SOURCE, "draft.md": "---\ndraft: true\n---\nHIDDEN"}
    document = page(f"::: code {name}\n:::\n", files)
    only_problem(document, 1, "error", fragment)
    assert "HIDDEN" not in repr(document)
