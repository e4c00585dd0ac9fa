import base64
import gzip
import io
import re
from xml.etree import ElementTree

import pytest
import vl_convert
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


def test_a_hosts_files_are_published_from_the_top_of_the_content_alone(project):
    files = {"CNAME": b"example.org\r\n", "robots.txt": b"User-agent: *\n"}
    project.write(files | {"a.md": "A", "sub/CNAME": "x", "notes.txt": "x"}).build("--strict")
    output = project.output()
    assert {name: output.get(name) for name in files} == files
    assert not {"sub/CNAME", "notes.txt"} & output.keys()


def test_the_licences_of_the_runtime_go_with_the_site_and_with_an_export(project):
    project.write(ARTICLE).build()
    link = re.search(r'href="([^"]+)">Read their licences', project.page("_credits"))[1]
    text = (project.site / "_credits" / link).read_text(encoding="utf-8")
    # Another version may bundle other packages: gather their licences anew.
    assert f"Vega {vl_convert.get_vega_version()}." in text
    for words in ("Interactive Data Lab", "Redistributions in binary form", "Mike Bostock"):
        assert words in text
    assert project.run("export", "curves", "--cache", project.cache).returncode == 0
    carried = base64.b64encode((project.site / "_credits" / link).read_bytes())
    assert carried in (project.folder / "curves.html").read_bytes()
