import pytest

from ddcore.model import FigureSlot, ParamSlot, marker
from tests.markup.helpers import alone, html, only_problem, words

CHART = '{"mark": "point"}'


def test_figure(article):
    text = (
        '::: figure fit K={{ peak }} a=[0, {{ ks[0] }}] b="x y" c=word d=true e=.5\nA *fit*.\n:::\n'
    )
    document = article(text)
    params = {"K": 36, "a": [0, 2], "b": "x y", "c": "word", "d": True, "e": 0.5}
    caption = '<span class="figure-label">Figure 1</span> A <em>fit</em>.'
    assert document.slots == (FigureSlot("fit", params, caption, "figure-fit", "page.md", 1),)
    assert document.html == marker(0)


def test_numbers_and_references(page):
    document = page(
        "@fig:second, [@fig:b], @fig-photo, @fig:c.\n\n"
        "::: figure a\n:::\n::: figure b\nOne.\n:::\n::: figure a id=second\n:::\n"
        "![A *photo*](p.png){#fig-photo width=50%}\n\n"
        '::: figure p.png alt="A dog"\nAgain.\n:::\n::: figure c\n:::\n',
        {"p.png": "x"},
    )
    assert document.summary == "Figure 2, Figure 1, Figure 3, Figure 5."
    assert [slot.id for slot in document.slots] == ["figure-a", "figure-b", "second", "figure-c"]
    assert document.slots[0].caption == ""
    assert '<figure id="fig-photo"><img src="../p.png" alt="" style="width:50%"' in document.html
    assert "Figure 3</span> A <em>photo</em></figcaption>" in document.html
    assert 'alt="A dog"' in document.html
    assert not document.problems


def test_scrolly():
    document = alone(
        "## Step 1\n:::: scrolly fit layout=center K=1\nBefore.\n"
        "    ::: step K=2\n    - One $x$\n    :::\n<!-- no step -->\n"
        "::: step figure=other id=mine\n::: control K\n:::\n:::\nBetween.\n"
        "::: step\n:::\nAfter.\n::::\n"
    )
    scrolly, control = document.slots
    assert (scrolly.figure, scrolly.layout, scrolly.params) == ("fit", "center", {"K": 1})
    steps = [(s.figure, s.params, s.id, s.line, words(s.html)) for s in scrolly.steps]
    assert steps == [
        ("", {"K": 2}, "step-1-1", 4, "One x"),
        ("other", {}, "mine", 8, ""),
        ("", {}, "step-3", 12, "Between."),
        ("", {}, "step-4", 13, ""),
    ]
    assert scrolly.steps[1].html == marker(1)
    assert control == ParamSlot("control", "", "page.md", 9, "K")
    assert document.html.endswith(f"<p>Before.</p>{marker(0)}<p>After.</p>")
    assert {"mine", "step-4", scrolly.id} <= document.anchors
    assert document.sections[1].text == "Before. One x Between. After."


def test_cues_and_readouts():
    cue, readout = alone("[at *K*]{K=36 figure=fit}\n[]{show=mae format=.2f}").slots
    assert cue == ParamSlot("cue", "fit", "page.md", 1, params={"K": 36}, html="at <em>K</em>")
    assert readout == ParamSlot("readout", "", "page.md", 2, "mae", ".2f")


def test_a_fence_is_a_figure():
    document = alone(f'a\n```vega-lite alt="Dots" caption="On $\\beta$"\n{CHART}\n```\n')
    [fence], [slot] = document.fences, document.slots
    assert (fence.alt, fence.text, fence.line) == ("Dots", f"{CHART}\n", 2)
    assert (slot.figure, words(slot.caption)) == (fence.name, "Figure 1 On β")


def test_a_fence_that_a_block_uses_is_only_a_definition():
    document = alone(f"```vega-lite name=dots\n{CHART}\n```\n::: figure dots\n:::\n")
    assert [slot.line for slot in document.slots] == [4]
    assert document.html == marker(0)


@pytest.mark.parametrize(
    ("text", "line", "severity", "fragment"),
    [
        (f"```vega-lite name=a\n{CHART}\n```\n" * 2, 4, "error", "taken"),
        ("::: figure\n:::", 1, "error", "takes one name"),
        ("::: figure a K=[1,\n:::", 1, "error", "not valid JSON"),
        ("a\n::: figure a\ntext", 2, "error", "never closed"),
        ("::: step\n:::", 1, "error", "inside a scrolly"),
        ("::: scrolly a\n:::", 1, "error", "no steps"),
        ("::: scrolly\n::: step\n:::\n:::", 1, "error", "names no figure"),
        ("::: scrolly a layout=sdie\n::: step\n:::\n:::", 1, "error", '"side"'),
        ("::: figur\nkept\n:::", 1, "warning", '"figure"'),
        ("a\n:::", 2, "warning", "closes no block"),
        ("@fig:nope", 1, "warning", "no figure"),
        ("::: figure a id=x\n:::\n::: figure a id=x\n:::", 3, "warning", "used twice"),
    ],
)
def test_problems(text, line, severity, fragment):
    only_problem(alone(text), line, severity, fragment)


def test_an_unknown_block_keeps_its_content():
    assert words(html("::: sidebar\nkept\n:::\n")) == "kept"


@pytest.mark.parametrize("opener", ["::: tip Go", ":::tip[Go]", '::: {.callout-tip title="Go"}'])
def test_callout_blocks(opener):
    out = html(f"{opener}\n```\n:::\n```\n:::\nout\n")
    assert out.startswith('<div class="callout tip"')
    assert out.endswith(":::\n</code></pre></div></div><p>out</p>")
    assert '"callout-title">Go<' in out


@pytest.mark.parametrize("value", ["[1e999]", r'"\ud83d"'])
def test_an_argument_that_json_cannot_hold_is_an_error(article, value):
    (problem,) = article(f"::: figure curve K={value}\n:::\n").problems
    assert problem.message == 'the value of "K" is not valid JSON'
