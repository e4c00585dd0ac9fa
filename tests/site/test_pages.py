import gzip
import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.samples import ARTICLE

HOSTILE = '<img src=x onerror=alert(1)> & "co"'
SITE = f"""
title = '{HOSTILE}'
url = "https://example.org/notes"
[[series]]
title = "Start here"
articles = ["zebra", "curves"]
"""


@pytest.fixture(scope="module")
def site(module_project):
    zebra = f"---\ntitle: '{HOSTILE}'\nauthor: '{HOSTILE}'\ncredits: Counts by a zoo\n---\n[[Curves]] #stripes"
    draft = "---\ndraft: true\n---\nSECRET [[Curves]] #stripes #SECRET"
    files = {
        "site.toml": SITE,
        "zebra.md": zebra,
        "secret.md": draft,
        "Stats/Bayes Rule.md": "Odds.",
    }
    module_project.write(ARTICLE | files).build("--strict")
    return module_project


def test_the_home_page_lists_a_series_in_order_with_pictures_and_then_the_rest(site):
    home = site.page()
    links = re.findall(r'<li>\s*<a href="([^"]+)/index.html"', home)
    assert links == ["zebra", "curves", "stats/bayes-rule"]
    assert "How steep?" in home
    assert 'aria-label="A curve that steepens."' in home


def test_neighbours_backlinks_and_tags_lead_to_each_other(site):
    assert 'rel="next" href="../curves/index.html"' in site.page("zebra")
    assert 'rel="prev" href="../zebra/index.html"' in site.page("curves")
    assert re.search(r'class="backlinks">\s*<li><a href="../zebra/', site.page("curves"))
    assert "../../zebra/index.html" in site.page("_tags/stripes")


def test_no_file_has_a_draft_or_a_title_as_markup(site):
    for name, data in site.output().items():
        assert b"SECRET" not in data, name
        assert b"<img src=x" not in data, name


def test_an_article_says_who_wrote_it_when_and_how_to_cite_it(site):
    page = site.page("curves")
    assert "4 May 2026" in page
    assert "@misc{curves2026," in page
    assert "url = {https://example.org/notes/curves/}" in page
    assert 'href="#steps"' in page.partition("<main")[0]
    assert "Counts by a zoo" in site.page("_credits")


def test_a_public_address_adds_what_the_web_expects(site):
    page, output = site.page("curves"), site.output()
    assert '<link rel="canonical" href="https://example.org/notes/curves/">' in page
    card = re.search(r'og:image" content="https://example.org/notes/([^"]+)', page)[1]
    image = Image.open(io.BytesIO(output[card])).convert("RGB")
    assert image.size == (1200, 630)
    assert (0x17, 0x66, 0xC2) in {color for _, color in image.getcolors(10**6)}
    assert len(ElementTree.fromstring(output["sitemap.xml"])) >= 3
    assert "feed.xml" in output


def test_a_dated_index_is_an_article_above_the_list(project):
    index = "---\ndate: 2026-05-04\n---\n## One\n\n## Two\n"
    project.write({"index.md": index, "a.md": "A"}).build("--strict")
    for part in ("4 May 2026", 'aria-label="Contents"', "Cite this", 'href="a/index.html"'):
        assert part in project.page()


def test_the_shim_is_under_ten_kilobytes(site):
    assert len(gzip.compress(next(site.site.rglob("shim.js")).read_bytes())) < 10_000


def test_ids_are_unique(site):
    ids = re.findall(r' id="([^"]+)"', site.page("curves"))
    assert len(ids) == len(set(ids)) > 10
