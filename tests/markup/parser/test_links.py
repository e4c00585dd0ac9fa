import re

import pytest
from msgspec.structs import replace

from tests.markup.helpers import alone, html, only_problem, words

FILES = {
    "Stats/Bayes Rule.md": '---\naliases: Posterior\n---\n## Train/Test Gap\n<a id="My_Spot"></a>',
    "Stats/my plot.png": "x",
    "film.mp4": "x",
    "draft.md": "---\ndraft: true\n---\nHIDDEN",
}
BAYES = "../stats/bayes-rule/index.html"


@pytest.mark.parametrize(
    ("typed", "address", "label"),
    [
        ("[a](Stats/Bayes%20Rule.md)", BAYES, "a"),
        ("[a](<Stats/Bayes Rule.md#Train/Test Gap>)", BAYES + "#train-test-gap", "a"),
        ("[a](Stats/Bayes Rule.md#My_Spot)", BAYES + "#My_Spot", "a"),
        ("[a][r]\n\n[r]: Stats/Bayes%20Rule.md", BAYES, "a"),
        ("[[bayes rule]]", BAYES, "bayes rule"),
        ("[[posterior|the *rule*]]", BAYES, "the rule"),
        ("[[Bayes Rule#Train/Test Gap]]", BAYES + "#train-test-gap", "Bayes Rule > Train/Test Gap"),
        ("[[Bayes Rule#^Ab1|b]]", BAYES + "#block-ab1", "b"),
        ("[[#Here]]", "#here", "Here"),
        ("[a](#figure-fit?K=3)", "#figure-fit?K=3", "a"),
        ('<a href="Stats/Bayes Rule.md">a</a>', BAYES, "a"),
    ],
)
def test_links(page, typed, address, label):
    document = page(typed, FILES)
    assert re.findall('href="(.*?)"', document.html) == [address]
    assert [link.fragment for link in document.links] == [address.partition("#")[2]]
    assert (words(document.html), document.problems) == (label, ())


def test_any_spelling_of_a_fragment_finds_its_heading():
    heading = "## What's the Train/Test gap?\n"
    spellings = [
        "whats-the-traintest-gap",
        "What's-the-Train/Test-gap",
        "whats-the-traintest-gap-1",
    ]
    document = alone(heading * 2 + "".join(f"[a](#{name})\n" for name in spellings))
    assert len(document.links) == 3
    assert {link.fragment for link in document.links} <= document.anchors


@pytest.mark.parametrize(
    ("typed", "fragment"),
    [
        ("![A *plot*|300](Stats/my%20plot.png)", 'alt="A plot" width="300"'),
        ("![[my plot.png|300x200]]", 'alt="" width="300" height="200"'),
        ('![[my plot.png|A "plot"]]', 'alt="A &quot;plot&quot;"'),
        ("![[film.mp4]]", "<video"),
        ("<img src='Stats/my plot.png'>", 'alt=""'),
        ('<img alt=a srcset="Stats/my%20plot.png 2x, http://x.y/b.png 3x">', "png 2x, http"),
        ('<video poster="Stats/my plot.png"></video>', 'poster="../'),
    ],
)
def test_media(page, typed, fragment):
    document = page(typed, FILES)
    assert fragment in document.html
    assert [link.target.kind for link in document.links] == ["file"]


@pytest.mark.parametrize(
    "typed",
    [
        "[a](nope.md)",
        "[[draft]]",
        "![[draft]]",
        "![a](nope.png)",
        '<img alt="" src="../outside.png">',
        "[a](javascript:alert(1))",
        "[a](file:///etc/hosts)",
    ],
)
def test_a_broken_link_is_a_warning_at_its_line(page, typed):
    document = page(f"---\ntitle: T\n---\n- $$\n  x\n  $$ `a\n  b` {typed}\n", FILES)
    only_problem(document, 7, "warning", "no published page or file")
    assert not document.links
    assert not re.search("href=|src=|HIDDEN", document.html)


def test_what_is_not_shown_publishes_nothing(page):
    text = "[unused]: film.mp4\n\n[^unused]: ![[film.mp4]]\n\n%% ![[film.mp4]] %% `![[film.mp4]]`"
    assert not page(text, FILES).links


def test_brackets_that_are_no_wiki_link():
    assert html("[[1, 2]] [[1]](http://x.y)") == '<p>[[1, 2]] <a href="http://x.y">[1]</a></p>'


def test_tags(page):
    text = "---\ntags: [ML]\n---\n#ml #deep/nets, #обучение C# #1 #ff0000 `#no` [a #no](http://x.y/#no)"
    document = page(text)
    assert document.tags == ("ML", "deep/nets", "обучение")
    assert '<a class="tag" href="../_tags/deep-nets/index.html">#deep/nets</a>,' in document.html
    assert not document.headings


@pytest.mark.parametrize(
    "inner",
    [
        "[b](x.md)",
        "[r]",
        "http://x.y",
        "<me@x.org>",
        "[[x]]",
        "[[x|www.x.y]]",
        "#tag",
        "[^1]",
        "[@k]",
        "@fig:f",
        r"\eqref{e}",
        '<a href="x.md">b</a>',
        "[[b](x.md)]{.c}",
        "*[b][r]*",
    ],
)
@pytest.mark.parametrize("outer", ["[a {} c](x.md)", "[a {} c][r]"])
def test_no_link_holds_a_link(page, outer, inner):
    rest = "\n\n[r]: x.md\n\n[^1]: [n](x.md)\n\n::: figure f\n:::\n\n$$x \\label{e}$$"
    files = {"x.md": "", "site.toml": 'bibliography = "r.bib"', "r.bib": "@misc{k, title={T}}"}
    document = page(outer.format(inner) + rest, files)
    tags = "".join(re.findall(r"</?a\b", document.html))
    assert re.fullmatch("(<a</a)+", tags)
    assert all(f'id="{name}"' in document.html for name in re.findall(r'"#(n.*?)"', document.html))


def test_an_address_in_an_html_link_is_only_its_words():
    typed = '<a href="http://a.org">http://b.org #c</a>'
    assert html(f"See {typed} www.d.org").startswith(f"<p>See {typed} <a ")


def test_an_image_is_described_by_the_words_of_what_it_holds(page):
    document = page(
        "![a _b_ [c](nope.md) ![d](unused.png)](p.png)", {"p.png": "", "unused.png": ""}
    )
    assert 'alt="a b c d"' in document.html
    assert ([link.target.path for link in document.links], document.problems) == (["p.png"], ())


@pytest.mark.parametrize(
    "path",
    [
        "/home/me/HIDDEN/pic.png",
        "~/HIDDEN/pic.png",
        "../../HIDDEN/pic.png",
        "file:///Users/HIDDEN/pic.png",
        r"C:\Users\HIDDEN too\New folder (2)\pic.png",
        "C:%5CUsers%5CHIDDEN%5Cpic.png",
        r"\\HIDDEN\share\pic.png",
    ],
)
@pytest.mark.parametrize(
    "form", ["![]({0})", "![{0}|30]({0})", "![[{0}]]", "[[{0}]]", '::: figure "{0}"\n:::']
)
def test_a_missing_picture_shows_no_folder_of_the_authors_machine(page, form, path):
    document = page(form.format(path))
    only_problem(document, 1, "warning", "HIDDEN")
    assert words(document.html) == "pic.png"
    assert "HIDDEN" not in repr(replace(document, problems=()))


def test_a_picture_is_not_described_by_its_path(page):
    markup = page(r'![C:\HIDDEN\a.png](p.png "/HIDDEN/a.png") ![/a/b](p.png)', {"p.png": ""}).html
    assert re.findall('(?:alt|title)="(.*?)"', markup) == ["a.png", "a.png", "/a/b"]
