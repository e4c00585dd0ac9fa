import re

from tests.markup.helpers import alone, html, only_problem, words


def test_footnotes_count_in_order_of_use():
    document = alone("a[^z] b[^Y] c[^z] d^[In *place*.]\n\n[^y]: Why $x$.\n[^z]: Zed\nmore.\n")
    assert re.findall(r"data-preview>(\d)", document.html) == ["1", "2", "1", "3"]
    assert [words(note) for note in re.findall("<li.*?</li>", document.html, re.S)] == [
        "Zed more. ↑",
        "Why x. ↑",
        "In place. ↑",
    ]
    assert document.html.count('class="margin-note"') == 3
    assert set(re.findall('href="#(.*?)"', document.html)) <= document.anchors
    assert (document.summary, document.problems) == ("a b c d", ())


def test_a_footnote_with_blocks_stays_out_of_the_margin():
    out = html("a[^1]\n\n[^1]: One.\n\n    ```\n    code\n    ```\n\nb")
    assert "margin-note" not in out
    assert out.index("<p>b</p>") < out.index("<pre")


def test_footnote_problems():
    only_problem(alone("a\nb[^x]"), 2, "warning", "not defined")
    only_problem(alone("a\n\n[^x]: b"), 3, "warning", "nothing refers")
    assert not alone("a[^1]\n\n[^1]: b[^2]\n[^2]: c[^1]").problems
