from datetime import date
from xml.etree import ElementTree

from ddcore.model import Config, Document, Page
from ddcore.site.feeds import atom, sitemap

NASTY = '<b>"R&D"</b> ]]>'
CONFIG = Config(NASTY, url="https://example.org/a&b/")


def entry(address, **fields):
    document = Document(NASTY + "\x0b", "", "", "", tags=(NASTY,), summary=NASTY)
    return Page("a.md", address, "", **fields), document


def texts(tree, path):
    return [element.text for element in tree.findall(path, {"": tree.tag[1:].partition("}")[0]})]


def test_the_sitemap_lists_the_home_page_and_no_draft():
    pages = [entry("é/")[0], entry("secret/", draft=True)[0]]
    tree = ElementTree.fromstring(sitemap(CONFIG, pages))
    assert texts(tree, "url/loc") == [CONFIG.url, CONFIG.url + "%C3%A9/"]


def test_the_feed_is_newest_first_whatever_the_order_given():
    entries = [entry("undated/"), entry("old/", date="2020-01-02"), entry("d/", draft=True)]
    entries += [entry("b/", date="2024-03-01"), entry("a/", date="2024-03-01")]
    assert atom(CONFIG, entries) == atom(CONFIG, entries[::-1])
    tree = ElementTree.fromstring(atom(CONFIG, entries))
    assert texts(tree, "entry/id") == [CONFIG.url + a for a in ("a/", "b/", "old/", "undated/")]
    assert texts(tree, "updated") == ["2024-03-01T12:00:00Z"]
    assert (len(texts(tree, "entry/updated")), len(texts(tree, "entry/published"))) == (4, 3)


def test_text_stays_text():
    tree = ElementTree.fromstring(atom(CONFIG, [entry("a/", authors=(NASTY,))]))
    for path in ("title", "author/name", "entry/title", "entry/summary", "entry/author/name"):
        assert texts(tree, path) == [NASTY]
    assert tree.find("{*}entry/{*}category").get("term") == NASTY


def test_an_empty_feed_has_what_atom_requires():
    tree = ElementTree.fromstring(atom(CONFIG, []))
    assert all(texts(tree, name)[0] for name in ("id", "title", "updated", "author/name"))


def test_a_new_article_is_dated_the_day_it_was_started(project):
    before = date.today()
    project.run("new", "first")
    project.build("--strict", "--url", "https://example.org/")
    tree = ElementTree.fromstring(project.output()["feed.xml"])
    for path in ("updated", "entry/updated", "entry/published"):
        assert before <= date.fromisoformat(texts(tree, path)[0][:10]) <= date.today()
