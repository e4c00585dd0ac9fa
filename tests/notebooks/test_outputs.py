import json
import random
import re

import pytest

from ddcore.notebooks.html import Cleaner
from tests.ipynb import altair_html, chart, code, png, shown, styled_table, text
from tests.markup.helpers import formulas, words

DRAWING = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="72pt" height="36pt" onload="run()">'
    "<metadata>SECRET</metadata><script>run()</script><text>Label</text></svg>"
)


def test_pictures_become_files_at_the_size_that_was_asked_for(page):
    dense = shown({"image/png": png((80, 40))}, "<Figure>", **{"image/png": {"width": 40}})
    document = page(
        code("", shown({}, "[<matplotlib.lines.Line2D at 0x7f>]"), dense, dense),
        code("#| fig-alt: A <label>", shown({"image/svg+xml": DRAWING, "image/png": png()})),
    )
    sizes = re.findall(r'width="(\d+)" height="(\d+)"', document.html)
    assert sizes == [("40", "20"), ("40", "20"), ("96", "48")]
    assert 'alt="A &lt;label&gt;"' in document.html
    assert words(document.html) == ""
    _, drawing = document.files.values()
    assert b"Label" in drawing
    assert not re.search(b"SECRET|run", drawing)


def test_a_caption_makes_a_numbered_figure(page):
    options = "#| label: fig-loss\n#| fig-cap: The loss $L$."
    document = page(text("See @fig-loss."), code(options, shown({"image/png": png()})))
    assert words(document.html) == "See Figure 1.Figure 1 The loss L."
    assert not document.problems


@pytest.mark.parametrize("kind", ["image/png", "image/svg+xml"])
def test_a_damaged_picture_is_a_warning(page, kind):
    document = page(code("", shown({kind: "<svg AAAA"}, "words instead")))
    assert words(document.html) == "words instead"
    assert [problem.severity for problem in document.problems] == ["warning"]


def test_latex_markdown_and_json(page):
    document = page(
        code("", shown({"text/latex": r"$\displaystyle \beta$"}, "beta")),
        code("", shown({"text/latex": r"\begin{equation*}\omega\end{equation*}"}, "omega")),
        code("", shown({"text/markdown": "**Loud**"}, "<IPython.core.display.Markdown object>")),
        code("", shown({"application/json": {"a": 1}}, "<IPython.core.display.JSON object>")),
    )
    assert formulas(document.html) == ["β", "ω"]
    assert "<strong>Loud</strong>" in document.html
    assert words(document.html).endswith('{ "a": 1 }')


@pytest.mark.parametrize(
    "data",
    [
        {"application/vnd.plotly.v1+json": {"data": []}},
        {"application/javascript": "run()"},
        {"text/html": '<div></div><script src="https://example.org/a.js"></script>'},
        {"text/html": '<iframe src="https://example.org"></iframe>'},
        {"text/html": '<img src="//example.org/a.png">'},
        {"text/html": f'<p style="background: url(//example.org); a: {"f(" * 2000}">x'},
        {"application/vnd.jupyter.widget-view+json": {"model_id": "1"}},
    ],
)
def test_what_needs_a_kernel_or_a_host_shows_its_picture_or_its_text_or_a_note(page, data):
    pictured = page(code("", shown(data | {"image/png": png()})))
    worded = page(code("", shown(data, "Slider(value=3)")))
    noted = page(code("", shown(data, "<IPython.core.display.HTML object>")))
    assert (len(pictured.files), pictured.problems) == (1, ())
    assert (words(worded.html), worded.problems) == ("Slider(value=3)", ())
    assert words(noted.html) == "This output shows only in a running notebook."
    assert [problem.severity for problem in noted.problems] == ["warning"]
    assert not re.search(r"example\.org|run\(\)", pictured.html + worded.html + noted.html)


def test_a_widgets_progress_bar_is_left_out_since_only_its_start_is_stored(page):
    widget = {"application/vnd.jupyter.widget-view+json": {"model_id": "1"}}
    document = page(code("", shown(widget, "Training:   0%|          | 0/3 [00:00<?, ?it/s]")))
    assert (words(document.html), document.problems) == ("", ())


@pytest.mark.parametrize(
    "data", [{"application/vnd.vegalite.v5+json": chart()}, {"text/html": altair_html(chart())}]
)
def test_altair_charts_become_figures(page, data):
    document = page(code("", shown(data, "alt.Chart(...)")))
    [fence], [slot] = document.fences, document.slots
    assert (json.loads(fence.text), slot.figure) == (chart(), fence.name)


def test_a_tables_cells_are_data_and_its_styles_are_its_own(page):
    html = page(*[code("", shown({"text/html": styled_table()}, "<Styler at 0x7f>"))] * 2).html
    assert html.count(">$x$<") == 2
    ids = re.findall(r' id="([^"]+)">0.9', html)
    assert len(set(ids)) == 2
    assert all(f"#{name}{{background-color:yellow" in html for name in ids)


def test_colabs_table_loses_its_buttons(page):
    stored = (
        '<div class="colab-df-container"><table class="dataframe"><tr><td>7</td></tr></table>'
        '<button onclick="run()"><svg height="24px" width="24px"></svg></button>'
        "<style>.colab-df-convert { color: blue }</style><script>run()</script></div>"
    )
    document = page(code("", shown({"text/html": stored}, "   a\n0  7")))
    assert "<td>7</td>" in document.html
    assert not re.search("button|svg|run|blue", document.html)


def test_any_stored_html_is_whole_and_inert():
    rng = random.Random(0)
    parts = [
        *("<div>", "</div>", "<b>", "<table><td>", "</table>", "<svg>", "</svg>", "<math>", "x"),
        *("<style>", "</style>", "body{display:none}", "@import 'https://h/a';", "<!--", "-->"),
        *("<script>", "</script>", "<img src=https://h/a onerror=run()>", '"', "<", ">"),
        *('<a href="javascript:run()">', '<p style="background:url(https://h/a)">', "<h1>"),
        *('<p title="<style>">', '<style></style>" onclick="run()"<i>'),
    ]
    for _ in range(1000):
        html = Cleaner("out", str, lambda _: "").clean("".join(rng.choices(parts, k=12))).html
        assert html.count("<div") == html.count("</div>")
        assert not re.search(r"<script|<h1|<!--|<[^<>]*(?:run\(|//h)", html)
        for css in re.findall("<style>(.*?)</style>", html):
            assert css.startswith(".out")
            assert not re.search(r"@import.*;$|\{[^}]*url\(", css)
