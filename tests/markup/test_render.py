"""What holds for every input."""

import random
import re

import pytest

from ddcore import markup
from ddcore.markup import limits
from ddcore.model import Page, marker
from ddcore.sources import discover
from tests.markup.conftest import COMPUTED
from tests.markup.helpers import alone, only_problem

PIECES = [
    *"\n\n\n\n  \t$*_`[]()<>{}|\\#^@!=~&\"'a1é\x02",
    *("$$", "%%", "<!--", "-->", "[[", "]]", "![[", "[[b]]", "\n![[b]]\n", "\n![[b#H]]\n", "\n- "),
    *("\n> ", "\n1. ", "\n# ", "\n```", "\n```math\n", "\n```vega-lite\n{}\n```\n", "\n:::\n"),
    *("\n::: figure f ", "\n::: scrolly f\n", "\n::: step ", "\n::: tip ", "\n::: code ", "k=1"),
    *("\n::: control K\n", "\n::: data ks\n", "{{ peak }}", "{{ label }}", "]{claim=falls}"),
    *("]{K=1}", "[]{show=K}", "](b.md)", "](http://x.y)", "[^1]", "\n[^1]: ", "^[", "[@k]", "@k"),
    *("@fig:f", "\n|a|b|\n|-|-|\n", "\n[r]: b.md\n", "[r]", "<div>", "</div>", "<a href='b.md'>"),
    *("\\(", "\\)", "\\[", "\\]", "\\label{a}", "\\eqref{a}", "\\begin{align}", "\\end{align}"),
    *("http://x.y", " #tag", " ^id\n", "[!tip] ", "\n---\n", "{#fig-a}", "![a](p.png)", "[ ] "),
]
FILES = {
    "b.md": "## H\nb[^1] $x$ ^id\n\n[^1]: c",
    "p.png": "x",
    "site.toml": 'bibliography = "r.bib"',
    "r.bib": "@misc{k, title={T}}",
}


def random_texts(count, seed=0):
    rng = random.Random(seed)
    return ["".join(rng.choices(PIECES, k=rng.randint(1, 14))) + "\n" for _ in range(count)]


def assert_sound(document):
    assert not re.search(r"\\x0[23]|klzzwxh", repr(document))
    steps = [step.html for slot in document.slots for step in getattr(slot, "steps", ())]
    held = [getattr(slot, key, "") for slot in document.slots for key in ("html", "caption")]
    everything = "".join([document.html, *steps, *held])
    ids = re.findall(r'<[^<>]* id="([^"]*)"', everything)
    assert len(ids) == len(set(ids))
    assert set(ids) <= document.anchors
    assert all(everything.count(marker(index)) <= 1 for index in range(len(document.slots)))


def test_any_text_gives_a_sound_document_and_the_same_one_again(folder):
    content = discover(folder(FILES))
    pages = [Page("page.md", "page/", text) for text in random_texts(1500)]
    first = [markup.render(page, content.config, COMPUTED, content.library) for page in pages]
    for page, document in reversed(list(zip(pages, first, strict=True))):
        assert_sound(document)
        assert markup.render(page, content.config, COMPUTED, content.library) == document


UNRELATED = [
    *("a | b", "a:: b", "a < b", "x^2", "me @ home", "`:::`", "`{% raw %}`", "`{:toc}`", "`[TOC]`"),
    *("`[[a]]`", "`![[a]]`", "`[^a]`", "`^[a]`", "`$a$`", "`[a](b)`", "`*a*`", "`#a`"),
    *("`</b>`", "`%%`", "%% a %%", "%%time", "<!-- a -->", "[a](b.md)", "_a_", "~~a~~", "[a]"),
]
PROSE = [
    *(piece for piece in PIECES if piece not in ("%%", "<!--")),  # these may reach across blocks
    *("\nkey::\n", "{: .a}", "\n{:toc}\n", "\n[TOC]\n", "{% raw %}", "\n^id\n", "&lt;", "<b>"),
    *(" %% c %% ", " %%timeit ", "*a*", "**b c**", "~~", "=="),
]


def test_unrelated_text_changes_nothing_in_the_rest_of_the_page(folder):
    content, rng = discover(folder(FILES)), random.Random(1)

    def below(opening, text):
        page = Page("page.md", "page/", f"{opening}\n\n***\n\n{text}\n", title="T")
        document = markup.render(page, content.config, COMPUTED, content.library)
        return document.html.partition("<hr>")[2], document.slots, document.problems

    for _ in range(600):
        text = "".join(rng.choices(PROSE, k=rng.randint(1, 8)))
        opening = " and ".join(rng.sample(UNRELATED, rng.randint(1, 6)))
        assert below(f"See {opening}.", text) == below("See.", text), (opening, text)


def test_emphasis_is_the_same_whatever_else_its_paragraph_holds():
    """A lone asterisk takes the paragraph off the fast path."""
    rng = random.Random(2)
    pieces = ["*a*", "**b c**", " *é* ", " ", "(", ")", "_", "~~", "==", "d", "`e`", "[f](//g)"]
    for _ in range(1000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 7)))
        assert alone(f"x * {text}").html == alone(f"x + {text}").html.replace("+", "*"), text


@pytest.mark.parametrize(
    ("text", "line", "fragment"),
    [
        ("a" * (limits.PAGE_CHARACTERS + 1), 0, "page is longer"),
        ("a\n\n" + "b" * (limits.PARAGRAPH_CHARACTERS + 1), 3, "paragraph is longer"),
        ("> " * (limits.NESTING + 1), 1, "nested"),
        ("::: tip\n" * 1000, limits.NESTING + 1, "nested"),
        ("$" + "x" * (limits.FORMULA_CHARACTERS + 1) + "$", 1, "formula is longer"),
        ("|a" * 201 + "\n" + "|-" * 201, 2, "columns"),
        ("*a " * 2000 + "b" + " a*" * 2000, 0, "nested too deeply"),
    ],
    ids=["page", "paragraph", "quotes", "blocks", "formula", "table", "emphasis"],
)
def test_limits(text, line, fragment):
    only_problem(alone(text), line, "error", fragment)
    assert alone("*a*").html == "<p><em>a</em></p>"


def test_an_inline_image_does_not_count_as_a_long_paragraph():
    assert not alone(f"![a](data:image/png;base64,{'A' * 500_000})").problems


@pytest.mark.parametrize(
    "tex", ["{" * 9000, "\\sqrt" * 1900, r"\def\a{{{{{{{\b}}}}}}}\def\b{{{{{{\a}}}}}}\a"]
)
def test_a_runaway_formula_is_a_warning(tex):
    only_problem(alone(f"$${tex}$$"), 1, "warning", "does not parse")
