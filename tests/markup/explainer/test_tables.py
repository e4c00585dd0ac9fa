"""Numbered tables, and references to them and to sections."""

import re

import pytest

from ddcore.model import Column, Computed
from tests.markup.helpers import alone, only_problem, words

TABLE = (Column(("<i>",), ("*a* $x$ <b>", "b"), "text"), Column(("e",), ("1.5", "20"), "number"))
COMPUTED = Computed(tables={"results": TABLE}, failed=("crashed",))
TYPED = "| a | b |\n|---|---|\n| x | 1.25 |\n"


def links(document):
    return [
        (to, words(text)) for to, text in re.findall('<a href="#(.*?)">(.*?)</a>', document.html)
    ]


def test_tables_are_numbered_in_order_and_referred_to_from_anywhere():
    text = "@tbl:results, [@tbl-typed] and @tbl:again.\n\n::: table results\nThe *best*.\n:::\n\n"
    text += f"{TYPED}: Typed {{#tbl-typed}}\n\n::: table results id=again\n:::"
    document = alone(text, COMPUTED)
    assert not document.problems
    ids = ["table-results", "tbl-typed", "again"]
    assert links(document) == [(to, f"Table {n}") for n, to in enumerate(ids, 1)]
    assert set(ids) <= document.anchors
    captions = re.findall("<figcaption>(.*?)</figcaption>", document.html)
    assert list(map(words, captions)) == ["Table 1 The best.", "Table 2 Typed", "Table 3"]


def test_cells_stay_text():
    html = alone("::: table results\n:::", COMPUTED).html
    assert ">&lt;i&gt;</th>" in html
    assert ">*a* $x$ &lt;b&gt;</td>" in html


def test_a_section_is_named_by_its_heading():
    text = "See @sec:the-end, @sec-how.\n\n## How *so* {#sec-how}\n\n## The end"
    assert links(alone(text))[:2] == [("the-end", "The end"), ("sec-how", "How so")]


def test_an_embedded_note_refers_to_its_own_section(page):
    document = page("## End\n\n![[note]]", {"note.md": "See @sec:end.\n\n## End\n\nWords."})
    [(to, _)] = links(document)
    assert to != "end"
    assert f'id="{to}"' in document.html


def test_what_was_text_stays_text(page):
    assert "<figure" not in alone(f"{TYPED}\n: No id").html
    assert not links(alone("me@sec-ops.org and `@sec:a`\n\n## A"))
    only_problem(alone("Ask @sec-team."), 1, "notice", "no section")
    files = {"site.toml": 'bibliography = "r.bib"', "r.bib": "@misc{sec-2020, title={T}}"}
    assert not page("[@sec-2020]", files).problems


@pytest.mark.parametrize(
    ("text", "severity", "fragment"),
    [
        ("::: table result\n:::", "error", '"results"'),
        ("::: table results K=1\n:::", "error", 'takes no "K"'),
        ("::: table\n:::", "warning", "names no table"),
        ("@tbl:result\n\n::: table results\n:::", "warning", '"results"'),
        ("[@sec:nowhere]", "warning", "no section"),
    ],
)
def test_problems(text, severity, fragment):
    only_problem(alone(f"Words.\n\n{text}", COMPUTED), 3, severity, fragment)


def test_a_table_that_failed_is_reported_once():
    assert not alone("::: table crashed\n:::", COMPUTED).problems
