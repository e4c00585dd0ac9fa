"""SVG typed as raw HTML."""

import random
import re

import pytest

from ddcore.model import Computed
from tests.markup.helpers import alone, html, only_problem

INSIDE = '<g id="a">\n<text>w_1 * x * 2, $L(w)$ #tag</text>\n</g>\n\n    <rect/>\n\n'


def ids(markup):
    return re.findall(r' id="([^"]*)"', markup)


@pytest.mark.parametrize(
    "form",
    [
        "<svg>\n{}</svg>",
        "Words.\n<svg><defs></defs>\n\n{}</svg>",
        '<svg\n   width="100%"\n>\n<svg></svg>\n\n{}</svg>',
        "<figure>\n<svg>\n{}</svg>\n</figure>",
    ],
)
def test_a_drawing_is_read_whole_and_as_typed(form):
    document = alone(form.format(INSIDE) + "\n\n*After*")
    assert INSIDE in document.html
    assert document.html.endswith("<p><em>After</em></p>")
    assert (document.problems, document.tags) == ((), ())


def test_an_icon_stays_among_its_words_and_an_unclosed_drawing_swallows_nothing():
    text = "*A*\n<svg>\n<text>*b*</text>\n</svg> *c*"
    assert re.fullmatch(r"<p><em>A</em>\n<svg.*>\*b\*<.*<em>c</em></p>", html(text), re.S)
    assert "<em>a</em>" in html("<svg>\n\n*a*\n\n## B\n\n<svg>\n</svg>")


def test_values_work_in_text_and_formulas_in_html():
    text = "<svg><text>{{ n }} %%HIDDEN%%</text><foreignObject><p>$x$</p></foreignObject></svg>"
    made = alone(text, Computed(values={"n": 42})).html
    assert re.search("42.*</text><foreignObject><p>.*<math", made)
    assert "HIDDEN" not in made


def test_only_ids_that_collide_change_and_their_references_follow():
    drawing = (
        '<svg aria-labelledby="box"><g id="box"/><g id="{}"/><use href="#box" fill="url(#box)"'
    )
    drawing += ' style="mask:url(#box)" begin="box.end"/><a href="#box">a</a></svg>'
    document = alone(f"{drawing.format('one')}\n\n{drawing.format('two')}\n\n## Box")
    assert ids(document.html) == ["box-1", "one", "box-2", "two", "box"]
    assert document.html.count("box-1") == document.html.count("box-2") == 6
    assert document.html.count('<a href="#box">') == 2
    assert {"one", "box-2"} <= document.anchors


def test_a_note_keeps_its_sheet_of_icons(page):
    note = '<svg><symbol id="icon"/></svg>\n\nA <svg><use href="#icon"/></svg>'
    made = page(f"![[note]]\n\n{note}", {"note.md": note}).html
    assert ids(made) == re.findall('href="#(icon.*?)"', made) == ["icon-1", "icon"]


def test_scripts_stay_and_keep_the_ids_that_they_name():
    script = '<script>if (1 < 2)\n\n  document.getElementById("dot").id + "<svg>"</script>'
    drawing = f'<svg id="plot" onclick="go()">\n<g id="dot"/>{script}\n</svg>'
    made = html(f"## Plot\n\n## Dot\n\n{drawing}")
    assert ids(made) == ["plot-1", "dot-1", "plot", "dot"]
    assert script in made
    assert 'onclick="go()"' in made
    only_problem(alone(f'<p id="dot"></p>\n\n{drawing}'), 3, "warning", '"dot"')


def test_an_editors_data_is_left_out():
    text = """<svg content="HIDDEN" sodipodi:docname="HIDDEN" xml:space="preserve">
<metadata><rdf:RDF>HIDDEN</rdf:RDF></metadata><sodipodi:namedview
   id="HIDDEN" />
<g inkscape:export-filename="/home/HIDDEN"><style>/* HIDDEN */</style></g>
</svg>"""
    assert "HIDDEN" not in html(text)
    assert re.search('xml:space="preserve".*<g>', html(text), re.S)


def test_any_mix_of_drawings_has_each_id_once():
    pieces = ['<svg>\n<g id="a"/></svg>', '<svg id="a">\n\n<g id="b"></g>\n</svg>', "\n\n## A\n\n"]
    pieces += ['<svg><style>#a{fill:red}</style><g id="a-1"/></svg>', "\n", "\n\n", " *b* "]
    chance = random.Random(0)
    for _ in range(200):
        text = "\n\n".join(chance.choices(pieces, k=6))
        found = ids(made := html(text))
        assert len(found) == len(set(found)), text
        assert "\x02" not in made
