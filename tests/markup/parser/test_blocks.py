"""Structure as on GitHub, with markdown-it-py as the oracle."""

import random

import pytest
from markdown_it import MarkdownIt

from tests.markup.helpers import Structure, alone, html, only_problem, words

ORACLE = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def assert_as_on_github(text):
    ours = alone(text, title="A title that no heading repeats").html
    assert Structure(ours).parts == Structure(ORACLE.render(text)).parts, text


@pytest.mark.parametrize(
    "text",
    [
        *(f"Try:\n- a\n{step}- b\n{step * 2}- c\n- d\n" for step in ("  ", "   ", "    ", "\t")),
        "1) a\n2) b\n",
        "7. a\n8. b\n\n- c\n* d\n",
        "- a\n\n- b\n  - c\n  - d\n",
        "- a\n  > b\n  >\n- c\n",
        "It was in\n1984. Then it ended.\n",
        "1. a\n\n   ```\n   x\n\n   y\n   ```\n2. b\n",
        "> ```make\n> a:\n> \tb\n> ```\nafter\n",
        "> a\nlazy\n\n> b\n",
        "text\n```\ncode\n```\ntext\n",
        "````\n```\n````\n~~~\nnever closed\n",
        "    code\n\n    more\ntext\n    not code\n",
        "text\n| a | b |\n|:--|--:|\n| `1` | *2* |\n| 3 |\n## next\n",
        "a | b\n--|--\n1 | 2\n",
        "| one |\n|---|\n",
        "- a\n  | x | y |\n  |---|---|\n  | 1 | 2 \\| 3 |\n",
        "Title\n=====\ntwo\nlines\n---\n* * *\n## closed ##\n",
        "<details>\n<summary>a</summary>\n\n*b*\n\n</details>\n",
        "<pre>\n*a*\n\n*b*\n</pre>\n*c*\n",
        "- a\n<!-- -->\n- b\n",
        "x*(1-y)*z, snake_case_name, 2 * 3 * 4, ***both***, **a *b* c**, ~~gone~~, ~5\n",
        "a  \nb\\\nc &copy; &nope; AT&T \\* \\a < 3\n",
        "`` a`b `` and ` c ` and `open\n",
        '[a *b*](http://x.y/a_(b)_c?d=1&copy=2 "t") [![i](http://x.y/i.png)](<http://x.y/z>)\n',
        "[a][R] [r] [r][] ![r] [a] [b]\n\n[r]:\n  http://x.y 'title'\n",
        "[`a` b]\n\n[`A`  b]: http://x.y\n---\n",
        "<http://x.y/a_b_> <me@x.org> <kbd>*a*</kbd>\n",
        "[a](<http://x.y/\\)b>) [c](<d\\>) &#123456789; &#xFFFFFFFF;\n",
        'a <img src=http://x.y/b /> </b class="c">\n',
    ],
)
def test_as_on_github(text):
    assert_as_on_github(text)


def random_inline(rng):
    forms = ["word", "*{}*", "**{}**", "_{}_", "~~{}~~", "`{}`", "[{}](http://x.y)", "({})", "{}."]
    return " ".join(rng.choice(forms).format(rng.choice(["a", "b_c", "d e", "2*3"])) for _ in "ab")


def random_blocks(rng, depth):
    lines = []
    for _ in range(rng.randint(1, 3)):
        lines += random_block(rng, depth) + [""] * rng.randint(0, 1)
    return lines


def random_block(rng, depth):
    kind = rng.choice(["text", "fence", "table", "heading", "rule"] + ["list", "quote"] * depth)
    if kind == "quote":
        return [f"> {line}" for line in random_blocks(rng, depth - 1)]
    if kind == "list":
        marker, lines = rng.choice(["- ", "* ", "+ ", "1. ", "1) "]), []
        for _ in range(rng.randint(1, 3)):
            indent = " " * rng.randint(len(marker), 4)
            lines += [marker + random_inline(rng)]
            lines += [indent + line for line in random_blocks(rng, depth - 1)] * rng.randint(0, 1)
        return lines
    return {
        "text": [random_inline(rng) for _ in range(rng.randint(1, 2))],
        "fence": ["```", "- $x$ [[y]]", "", "  # z", "```"],
        "table": ["| a | b |", "|---|:-:|", f"| {random_inline(rng)} | 2 |", ""],
        "heading": [f"## {random_inline(rng)}"],
        "rule": ["***"],
    }[kind]


def test_random_documents_are_as_on_github():
    rng = random.Random(0)
    for _ in range(300):
        assert_as_on_github("\n".join(random_blocks(rng, 3)) + "\n")


def test_random_emphasis_is_as_on_github():
    rng = random.Random(0)
    pieces = ["a", "é", " ", "*", "**", "_", "__", "`", "\\*", ".", '"', "<br>", "&amp;"]
    for _ in range(1500):
        assert_as_on_github("x " + "".join(rng.choices(pieces, k=rng.randint(1, 9))) + "\n")


def test_random_brackets_are_as_on_github():
    rng = random.Random(0)
    pieces = [" [ ", " ![ ", "]", "](//a.b)", "[r]", "[s]", "[r][]", "r", " *b* "]
    for _ in range(1500):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 8)))
        assert_as_on_github(f"x {text}\n\n[r]: http://r.b 't'\n")


def test_two_spaces_nest_under_a_number():
    assert (
        Structure(html("1. a\n  - b\n2. c\n")).parts
        == Structure(html("1. a\n   - b\n2. c\n")).parts
    )


def test_no_break_spaces_among_markers_are_spaces():
    text = "## h\n- a\n  - b\n"
    assert html(text.replace(" ", "\xa0")) == html(text)
    assert "-\xa0a" in html("```\n-\xa0a\n```")


def test_tasks_are_labelled_checkboxes():
    out = html("- [ ] a\n- [x] *b*\n- [y] c\n")
    assert out.count('class="task-list-item"') == 2
    assert 'aria-label="To do"> a' in out
    assert 'aria-label="Done" checked> <em>b' in out
    assert words(out) == "a b [y] c"


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("See https://x.org/a_b_c.", "https://x.org/a_b_c"),
        ("(https://x.org/Fit_(math))", "https://x.org/Fit_(math)"),
        ("**https://x.org/$a$#b**", "https://x.org/$a$#b"),
        ("www.x.org/?a=1&b=2, then", "http://www.x.org/?a=1&amp;b=2"),
        ("Write to first.last@x.org.", "mailto:first.last@x.org"),
        ("[https://a.org](https://b.org)", "https://b.org"),
    ],
)
def test_bare_links(text, address):
    assert html(text).count("<a ") == 1
    assert f'href="{address}"' in html(text)


def test_highlights():
    assert (
        html("==a *b*== but x == y, a==b==c")
        == "<p><mark>a <em>b</em></mark> but x == y, a==b==c</p>"
    )


def test_callouts():
    out = html("> [!WARNING]\n> a\n\n> [!faq]- Why *so*?\n> b\n> > [!mine]+\n> > c\n")
    assert '<div class="callout warning"' in out
    assert '<summary class="callout-title">Why <em>so</em>?</summary>' in out
    assert out.count("<details") == 2
    assert out.count(" open") == 1


def test_a_row_with_too_many_cells_is_reported():
    only_problem(alone("a|b\n-|-\n1|2\n1|2|3\n"), 4, "warning", "more than the table's 2 cells")


def test_raw_html_cannot_break_the_page():
    assert html("</div>\n\n<div>\n\na\n").count("</div>") == 1
    assert html("Use a <script> tag.") == "<p>Use a &lt;script&gt; tag.</p>"
    assert html("<h1>a</h1><h1>b</h1>").endswith("<h2>b</h2>")


def test_what_only_looks_like_a_tag_is_text():
    text = "<unk>, List<int>, x<y and y>z"
    assert words(html(text)) == text
    assert html("<my-plot>a</my-plot> b") == "<p><my-plot>a</my-plot> b</p>"


def test_scripts_stay_as_typed():
    script = "<script>\nif (a<b) $(x).y($z) // {{ n }} %% [[a]]\n\n*b*\n</script>"
    assert html(script + "\n") == script
