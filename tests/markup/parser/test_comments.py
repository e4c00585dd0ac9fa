import itertools
import random

import pytest

from tests.markup.helpers import alone, html, only_problem, words


@pytest.mark.parametrize(("start", "end"), [("%%", "%%"), ("<!--", "-->")])
@pytest.mark.parametrize(
    "form",
    [
        "a {}HIDDEN{} b",
        "a\n{}HIDDEN{}\nb",
        "a {}HIDDEN\n\n# HIDDEN\n- #HIDDEN [[HIDDEN]]\n\nHIDDEN{} b",
        "a\n\n{}\n```\n%%HIDDEN\n```\n`%%` HIDDEN\n{}\n\nb",
        "> a\n> {}\n> HIDDEN\n> {}\n> b",
        "- a\n\n  {}HIDDEN\n\nHIDDEN{}\n- b",
        "## a {}HIDDEN{}\n b",
        "> [!note] a {}HIDDEN{}\n>  b",
        "a {}HIDDEN | HIDDEN{} | b\n-|-",
        "<div>\na {}HIDDEN\n\nHIDDEN{} b\n</div>",
        "`\na` {}HIDDEN{} `b`",
        "[a {}HIDDEN{}](http://x.y) b",
        "::: tip a {}HIDDEN{}\nb\n:::",
    ],
)
def test_comments_leave_no_trace(form, start, end):
    document = alone(form.format(start, end))
    assert "hidden" not in repr(document).lower()
    assert words(document.html).replace(" ", "") == "ab"
    assert not document.problems


def test_a_comment_beside_prices_or_in_math_is_dropped():
    assert "HIDDEN" not in repr(alone("$5 %%HIDDEN%% $6 and $$\\nope^2 %%HIDDEN%%\n$$"))


def test_code_is_no_comment():
    assert words(html("`%%time` a `%%` `<!--`\n\n    %% b %%\n")) == "%%time a %% <!--%% b %%"
    assert words(html("<code>%%time</code> a")) == "%%time a"
    assert words(html("50%% done")) == "50%% done"


def test_an_unclosed_comment_hides_and_warns():
    document = alone("a\n\n%%\nHIDDEN\n\nHIDDEN")
    only_problem(document, 3, "warning", "never closed")
    assert words(document.html) == "a"
    assert html("a <!-- HIDDEN\nHIDDEN\n\nb") == "<p>a</p><p>b</p>"


@pytest.mark.parametrize(
    "text",
    [
        "<!--dd:0-->",
        "<div><!<!-- -->--dd:0--></div>",
        "<div><!-%% %%-dd:0--></div>",
        "<script>'<!--dd:0-->'</script>",
        "<pre>\n<!--dd:0-->\n</pre>",
        '<div title="`<!--dd:0-->`">',
        "\x02s0\x03 \x0260\x03!--dd:0--> `a`",
    ],
)
def test_a_marker_cannot_be_forged(text):
    assert "<!--dd:" not in html(text)


@pytest.mark.parametrize(
    "text",
    [
        "a\n{% comment %}\nHIDDEN\n\nHIDDEN\n{% endcomment %}\nb",
        "a\n{{< comment >}}\nHIDDEN\n\nHIDDEN\n{{< /comment >}}\nb",
        "a {{% comment %}}HIDDEN{{% /comment %}} b {{/* HIDDEN */}} {{- /* HIDDEN */ -}}",
        "a {%- comment -%}HIDDEN{%- endcomment -%} b",
        "<div>\na {::comment}HIDDEN{:/} b\n</div>",
        "a\n[//]: # (HIDDEN (very) much)\n[comment]: <> HIDDEN words\nb",
        "$$\na\n<!-- HIDDEN\nHIDDEN -->\nb\n$$",
    ],
)
def test_the_comments_of_other_tools_leave_no_trace(text):
    document = alone(text)
    assert "HIDDEN" not in repr(document)
    assert words(document.html).replace(" ", "") == "ab"


def test_cell_magics_in_prose_make_no_comment():
    text = "Use %%time once\nor %%timeit\n\nand %%bash here."
    assert words(html(text)).replace(" ", "") == "".join(text.split())
    assert words(html("a %%time to rewrite this%% b")) == "a b"


def test_text_beside_a_long_comment_keeps_its_line():
    document = alone("[[before]] %%\nx\n%%\n\n%%\nx\n%% [[after]]")
    assert [found.line for found in document.problems] == [1, 7]


def test_no_embedded_part_holds_half_a_comment(page):
    pieces = [
        "\n",
        "\n\n",
        "\n## A ",
        "\n## B ",
        "text ",
        " ^id\n\n",
        "\n[^1]: n ",
        "[^1] ",
        "\n- ",
    ]
    pieces += [
        "\n\n[r]: http://x.y ",
        "%% HIDDEN\n\nHIDDEN\nHIDDEN %% ",
        "<!--\nHIDDEN\nHIDDEN --> ",
    ]
    chance = random.Random(0)
    for _ in range(150):
        note = "".join(chance.choices(pieces, [1] * 10 + [3, 3], k=12))
        document = page("![[note#A]]\n\n![[note#B]]\n\n![[note#^id]]", {"note.md": note})
        assert "HIDDEN" not in repr(document), note


STRAYS = ["Run %%time first.", "%%bash too", "Both %%time and %%timeit.", "It is 50%% done."]
COMMENTS = [
    "%% HIDDEN %%",
    "%%\nHIDDEN\n\nHIDDEN\n%%",
    "%%HIDDEN on page 3%%",
]


@pytest.mark.parametrize("stray", STRAYS)
@pytest.mark.parametrize("comment", COMMENTS[:2])
@pytest.mark.parametrize("form", ["{0}\n\nKept.\n\n{1}\n\nEnd.", "{1}\n\n{0}\n{1}\nEnd."])
def test_a_stray_percent_does_not_swap_text_and_comment(form, comment, stray):
    document = alone(form.format(stray, comment))
    assert words(document.html.replace("<p>", " ")) == " ".join(form.format(stray, "").split())
    assert not document.problems


@pytest.mark.parametrize("stray", STRAYS[:3])
def test_magics_around_a_comment_stay(stray):
    document = alone(f"{stray}\n%% HIDDEN %%\n{stray}")
    assert (words(document.html), document.problems) == (f"{stray} {stray}", ())


def test_what_pairs_of_percents_enclose_is_never_published():
    pick = random.Random(0).choice
    parts = [
        *((" ", "\n", "\n\n", " 1"), ["%%"], ("", " ", "\n", "time ")),
        *(("HIDDEN", "HIDDEN\n\nHIDDEN"), ("", " ", "\n", " 3"), ["%%"], (" a", "\n\na")),
    ]
    for _ in range(500):
        text = "a" + "".join(map(pick, parts * pick([1, 2, 3])))
        document = alone(text)
        assert "HIDDEN" not in document.html or document.problems, text


@pytest.mark.parametrize("stray", [*STRAYS, "It is x %% 2.", "%% is modulo.", "Ends in %%", "%%"])
@pytest.mark.parametrize(
    "comment",
    [
        "%% HIDDEN %%time HIDDEN %%",
        "%%\nHIDDEN\n\n%%time\nHIDDEN\n%%",
        "%%HIDDEN %%bash HIDDEN %%time HIDDEN 3%%",
        "%%time to cut HIDDEN %%time HIDDEN %%",
        "Page 3%% HIDDEN %%time HIDDEN %% b",
    ],
)
def test_a_magic_in_a_comment_beside_a_stray_publishes_none_of_it(comment, stray):
    for parts in itertools.permutations([stray, comment, "Kept.", "%% HIDDEN %%"]):
        document = alone("\n\n".join(parts))
        severities = {found.severity for found in document.problems}
        assert "HIDDEN" not in document.html or "error" in severities, parts


def test_a_slight_doubt_is_a_warning():
    document = alone("a %% HIDDEN %%\nb %%time to cut HIDDEN%% c")
    only_problem(document, 2, "warning", "could be published")
    assert words(document.html) == "a b c"


def test_comments_that_look_like_strays_stay_hidden():
    for first, second in itertools.product(COMMENTS, repeat=2):
        document = alone(f"a {first} b {second} c")
        assert (words(document.html), document.problems) == ("a b c", ()), (first, second)
    assert html("a %%time to cut HIDDEN\n\nHIDDEN %% b") == "<p>a  b</p>"
    assert words(html("a %% HIDDEN %%time HIDDEN %% b")) == "a b"
    assert words(html("In 2020%%HIDDEN%% and 2021%%HIDDEN 3%%.")) == "In 2020 and 2021."


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("x %% 2 is even.\n\nKept.\n\n%% HIDDEN %%", 5),
        ("x %% 2 %% HIDDEN %%", 1),
        ("50%% of it\n%% HIDDEN %%\nor 90%%", 1),
        ("Use %%time.\n\n%% HIDDEN %%time HIDDEN %%", 1),
        ("Use %%time.\n\n%%HIDDEN on page 3%%", 1),
        ("Use %%time. %%\nHIDDEN\n%% b", 1),
        ("%%\n\nKept.\n\n%%\nHIDDEN %%time HIDDEN\n%%", 6),
        ("%% never closed\n\n%%\nHIDDEN\n%%", 5),
    ],
)
def test_percents_that_can_be_paired_in_two_ways_stop_the_build(text, line):
    only_problem(alone(text), line, "error", "could be published")


@pytest.mark.parametrize(
    "text",
    [
        "a <?php HIDDEN > 1 ?> b",
        "a\n<?php\n\nHIDDEN\n?>\nb",
        "<!DOCTYPE HIDDEN>\n\na <![CDATA[ HIDDEN ]]> b",
        "<div>\na <?HIDDEN?> b\n</div>",
    ],
)
def test_declarations_are_not_shown(text):
    assert words(html(text)) == "a b"


def test_a_label_in_a_drawing_is_kept():
    assert "<text>a &lt; b</text>" in html("<svg>\n<text><![CDATA[a < b]]></text>\n</svg>")


def test_an_unclosed_declaration_is_text():
    assert words(html("<?php opens, a <? b")) == "<?php opens, a <? b"
