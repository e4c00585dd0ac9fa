"""A page is made again whenever anything that its templates show has changed, and seldom else."""

import pytest

from ddcore.pipeline.builder import Options, build, open_runner
from tests.samples import ARTICLE, FIGURES, PROSE

NOTE = "---\ntitle: Bee\ndate: 2020-01-01\ntags: [t]\ncredits: Us\n---\nFirst words.\n\n## Part\n\n[[a]]"
SERIES = "title = 'Site'\n[[series]]\ntitle = 'All'\narticles = ['a', 'b', 'curves']"
WIDGET = "---\nscript: w.js\ntags: [t]\n---\n$x$"
START = ARTICLE | {"a.md": WIDGET, "w.js": "1", "b.md": NOTE, "site.toml": SERIES}
EDITS = [
    *({"b.md": NOTE.replace(*change)} for change in [
        ("Bee", "Wasp"), ("2020", "2021"), ("[t]", "[u]"), ("Us", "Them"), ("First", "Other"),
        ("Part", "Piece"), ("[[a]]", "a"), ("words.", "word " * 900), ("words", "$\\oint$"),
        ("tags:", "author: Me\ntags:"), ("tags:", "description: Short\ntags:"),
    ]),
    {"w.js": "2"},
    {"site.toml": SERIES.replace("'a', 'b'", "'b', 'a'")},
    {"site.toml": SERIES.replace("All", "Some")},
    {"curves/index.md": PROSE.replace("K=1\n", "K=4\n")},
    {"curves/figures.py": FIGURES.replace("steepens", "rises")},
    {"curves/shape.py": "POWER = 3\n"},
]  # fmt: skip
# It reads other pages in ways that no walk of a template could follow.
NOSY = """{% extends "ddcore/page.html" %}{% block after %}{% for other in articles %}
{{ other["pa" ~ "ge"] }} {{ other.whole().html }} {{ other.cover and other.cover.drawing }}
{% endfor %}{% endblock %}"""


@pytest.fixture
def pages(project):
    """Builds, and gives each page's key and bytes."""
    options = Options(
        project.content, project.folder / project.cache, jobs=1, url="https://example.org/"
    )
    with open_runner(options, lambda _: None) as runner:

        def built(files):
            project.write(files)
            site = build(options, runner)
            assert not site.failed, site.problems
            return {u: (make.key, make()) for u, make in site.files.items() if u.endswith(".html")}

        yield built


@pytest.mark.parametrize("theme", [{}, {"../theme/page.html": NOSY}], ids=["built-in", "own"])
def test_a_page_that_changes_has_a_new_key(pages, theme):
    before = pages(START | theme)
    for edit in EDITS:
        after = pages(START | edit)
        changed = [url for url in before.keys() & after.keys() if before[url][1] != after[url][1]]
        assert changed, edit
        assert not [url for url in changed if before[url][0] == after[url][0]], edit


def test_an_edit_that_no_other_page_shows_leaves_their_keys(pages):
    before, after = pages(START), pages({"b.md": NOTE.replace("Part", "Piece")})
    assert [url for url in before if before[url][0] != after[url][0]] == ["b/index.html"]
