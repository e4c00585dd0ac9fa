import re

import pytest

from tests.markup.helpers import alone, html


@pytest.mark.parametrize(
    ("text", "given", "title", "left"),
    [
        ("# The *rate* $\\eta$\n\n## Next\n", "", "The rate η", ["Next"]),
        ("%% c %%\n\nTitle\n===\n", "", "Title", []),
        ("# my title\n", "My Title", "My Title", []),
        ("# Other\n", "My Title", "My Title", ["Other"]),
        ("## Only\n", "", "page", ["Only"]),
        ("", "", "page", []),
        ("```\n# code\n```\n", "", "page", []),
    ],
)
def test_title(text, given, title, left):
    document = alone(text, title=given)
    assert document.title == title
    assert [heading.html for heading in document.headings] == left
    assert "<h1" not in document.html


def test_titles_stay_text():
    assert alone("a", title="<b> & *c*").title_html == "&lt;b&gt; &amp; *c*"
    assert alone("# `<b>` [a](http://x.y)").title_html == "<code>&lt;b&gt;</code> a"


def test_ids_are_unique_in_any_script():
    document = alone("## A b\n## A b\n## Ошибка\n## 偏差\n## ???\n## Own {#Mine}\n")
    ids = [heading.id for heading in document.headings]
    assert ids == ["a-b", "a-b-1", "ошибка", "偏差", "section", "Mine"]
    assert document.anchors >= set(ids)


def test_no_level_is_skipped():
    document = alone("# T\n### a\n##### b\n## c\n")
    assert [heading.level for heading in document.headings] == [2, 3, 2]
    assert re.findall(r'<h(\d)(?: aria-level="(\d)")?', document.html) == [
        ("3", "2"),
        ("5", "3"),
        ("2", ""),
    ]


def test_further_top_headings_push_the_rest_down():
    assert re.findall(r"<h\d", html("# T\n# a\n## b\n")) == ["<h2", "<h3"]


def test_contents_entries_hold_no_links_ids_or_notes():
    [heading] = alone("## [a](http://x.y) *b*[^1] []{show=K}\n\n[^1]: note\n").headings
    assert heading.html.strip() == "a <em>b</em>"


def test_plain_text():
    document = alone("# T\n\nOne **two** $\\eta$ &lt;\n\n## H\n\n- three\n\n<div>four</div>\n")
    found = [(section.id, section.title, section.text) for section in document.sections]
    assert found == [("", "", "One two η <"), ("h", "H", "three four")]
    assert (document.summary, document.words) == ("One two η <", 7)


def test_a_long_summary_ends_at_a_word():
    assert alone("words, " * 100).summary.endswith(" words…")
