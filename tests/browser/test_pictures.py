"""Figures that are not charts: plots, drawings, diagrams, formulas and panels."""

import io
from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.reading import SHIFTS, download, requests_of, scroll_to
from tests.chromium import DESKTOP, PHONE

TWIN = """<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60">
<style>.c {{ fill: {0} }} a, p {{ font-size: 3px }}</style>
<linearGradient id="g"><stop stop-color="{0}"/></linearGradient>
<rect id="box" class="c" width="60" height="60"/><rect x="60" width="60" height="60" fill="url(#g)"/>
</svg>"""
FIGURES = """
import altair as alt
import matplotlib.pyplot as plt
import numpy as np
from ddcore.authoring import figure
from ddcore.charts import MODEL, frames, slider

@figure(alt="A line.", params=[slider("depth", [1, 2, 3], "Depth")])
def plot(depth):
    plt.plot([0, depth], color=MODEL, gid="line")
    plt.bar([0, 1], [1, 2], gid="bars")
    plt.title(f"Depth {depth}")
    return plt.gca()

@figure(alt="A chart and an image.")
def mixed():
    k = slider("k", [1, 2], "K")
    chart = frames(k, x=[0, 1], words=[["one", "un"], ["two", "deux"]])
    return [[chart.mark_text(clip=True).encode(x="x:Q", text="words:N"), np.eye(4)]]
"""
PAGE = r"""
# Pictures

::: details Shut
```mermaid
flowchart LR
  a --> b
```
:::

```mermaid name=net alt="A pipeline."
flowchart LR
  %% HIDDEN
  first[Same] --> second[Same] --> third
```

:::: scrolly net id=net
::: step highlight=second id=lit
One.
:::
::: step reveal=third highlight=second, third id=revealed
Two.
:::
::::

```math name=chain alt="The chain rule."
a = \term{outer}{\frac{b}{\term{low}{c}}} \term{inner}{d} \label{rule}
```

See \eqref{rule}, [the inner]{highlight=inner} and [all]{highlight=none figure=chain}.

:::: scrolly plot id=plot
::: step depth=1 id=shallow
At []{show=depth}.
:::
::: step depth=3 highlight=line id=deep
Deeper.
:::
::::

::: figure red.svg id=red alt=Red
:::

::: figure blue.svg id=blue alt=Blue
:::

## Box

[To the heading](#box)
"""


@pytest.fixture(scope="module")
def site(module_project):
    files = {"p/index.md": PAGE, "p/figures.py": FIGURES, "p/mixed.md": "::: figure mixed\n:::\n"}
    files["p/alone.md"] = "::: figure plot\n:::\n"
    files |= {f"p/{colour}.svg": TWIN.format(colour) for colour in ("red", "blue")}
    module_project.write(files).build("--strict")
    return module_project


def expect_opacity(part, opacity):
    expect(part.locator("visible=true").first).to_have_css("opacity", opacity)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_steps_reveal_and_highlight_nodes_there_and_back(visit, site, viewport):
    page = visit(site.url("p"), viewport, before=SHIFTS)
    stage = page.locator("#net .stage")
    for step in ("lit", "revealed", "lit"):
        scroll_to(page, f"#{step}")
        expect_opacity(stage.locator("[data-part=first]"), "0.22")
        expect_opacity(stage.locator("[data-part=second]"), "1")
        for later in ("[data-part=third]", "[data-joins*=third]"):
            shown = "hidden" if step == "lit" else "visible"
            expect(stage.locator(later).first).to_have_css("visibility", shown)
    arrowheads = """(stage) => [...stage.querySelectorAll("[marker-end]")].map((arrow) =>
        stage.contains(document.querySelector(arrow.getAttribute("marker-end").slice(4, -1))))"""
    assert set(stage.evaluate(arrowheads)) == {True}
    assert page.evaluate("[shifted, document.documentElement.scrollWidth - innerWidth]") == [0, 0]


def test_phrases_light_a_formulas_terms(visit, site):
    page = visit(site.url("p"))
    page.get_by_text("the inner").click()
    expect_opacity(page.locator("[data-part=outer]"), "0.22")
    expect_opacity(page.locator("[data-part=low]"), "1")  # It is dim with the term around it.
    page.get_by_text("all", exact=True).click()
    expect_opacity(page.locator("[data-part=outer]"), "1")
    expect(page.locator("#rule")).to_have_count(1)


def test_a_slider_swaps_a_plots_pictures_with_no_vega(visit, site):
    page = visit("about:blank")
    loaded = requests_of(page, site.url("p") + "#shallow")
    stage = page.locator("#plot .stage")
    for key, depth in [("ArrowRight", 2), ("ArrowRight", 3), ("Home", 1)]:
        stage.locator("[type=range]").press(key)
        expect(stage.locator(".wide")).to_contain_text(f"Depth {depth}")
        expect(page.locator("#shallow .readout")).to_have_text(str(depth))
    assert not page.evaluate("window.vega") and not any("runtime.js" in url for url in loaded)
    assert not Axe().run(page).response["violations"]


def test_a_download_is_the_drawing_as_it_stands(visit, site):
    page = visit(site.url("p") + "#deep")
    expect_opacity(page.locator("#plot .stage [data-part=bars]"), "0.22")
    text = download(page, "#plot .stage", "drawing")
    root = ElementTree.fromstring(text)
    assert "Depth 3" in "".join(root.itertext()) and "var(--model)" not in text
    assert all("opacity: 0.22" in e.get("style") for e in root.iterfind(".//*[@data-part='bars']"))


def test_without_javascript_each_step_has_its_own_state(visit, site):
    page = visit(site.url("p"), java_script_enabled=False)
    expect(page.locator("#lit [data-part=third] >> visible=true")).to_have_count(0)
    expect_opacity(page.locator("#revealed [data-part=third]"), "1")
    expect(page.locator("#deep .wide")).to_contain_text("Depth 3")
    assert not any(b"HIDDEN" in data for data in site.output().values())


def test_twin_drawings_keep_their_own_ids_and_styles(visit, site):
    page = visit(site.url("p"))
    for name, colour in [("red", (255, 0, 0)), ("blue", (0, 0, 255))]:
        image = Image.open(io.BytesIO(page.locator(f"#{name} .picture").screenshot())).convert(
            "RGB"
        )
        assert {image.getpixel((image.width * n // 4, 30)) for n in (1, 3)} == {colour}
    expect(page.get_by_text("To the heading")).not_to_have_css("font-size", "3px")
    assert page.evaluate("document.querySelector('#box').tagName") == "H2"


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_a_chart_goes_live_beside_an_image(visit, site, viewport):
    page = visit(site.url("p/mixed"), viewport)
    expect(page.locator(".live")).to_contain_text("one")
    page.locator("[type=range]").press("End")
    expect(page.locator(".live:not(.fading)")).to_contain_text("deux")
    chart, image = (panel.bounding_box() for panel in page.locator(".panel").all())
    assert (image["x"] >= chart["x"] + chart["width"]) == (viewport == DESKTOP)
    expect(page.locator(".panel image >> visible=true")).to_have_count(1)


def test_an_export_is_whole(visit, site):
    assert site.run("export", "p", "--cache", site.cache, "-o", "one.html").returncode == 0
    page = visit((site.folder / "one.html").as_uri() + "#deep")
    page.locator("#plot .stage [type=range]").press("ArrowLeft")
    expect(page.locator("#plot .stage .wide:not(.fading)")).to_contain_text("Depth 2")


def test_an_unknown_part_is_an_error_at_its_line(project):
    project.write({"index.md": PAGE.replace("reveal=third", "reveal=thrid").split("```math")[0]})
    said = project.errors()
    assert "index.md:20: error: step sets reveal=thrid" in said and 'did you mean "third"' in said


def test_a_prose_edit_runs_none_of_the_figures_python(site):
    said = site.write({"p/index.md": PAGE + "\nMore.\n"}).build().stderr
    assert "figures.py" not in said and "More." in site.page("p")


@pytest.mark.parametrize(("address", "words"), [("p/mixed", "0.4"), ("p/alone", "Depth 1")])
def test_a_figure_that_has_gone_live_prints_in_our_fonts(visit, site, address, words):
    page = visit(site.url(address))
    page.locator("[data-live] :is(.live, .wide) text").first.wait_for()
    page.request_gc()
    [paper] = PdfReader(io.BytesIO(page.pdf())).pages
    assert words in paper.extract_text()
    fonts = paper["/Resources"]["/Font"].values()
    assert all("Ddcore" in str(font.get_object()) for font in fonts)


def test_a_row_downloads_the_data_of_its_charts_and_no_address(visit, site):
    page = visit(site.url("p/mixed"))
    expect(page.locator(".live")).to_contain_text("one")
    assert download(page, "figure", "csv").split("\n")[1:3] == ["0,one,1", "1,un,1"]
    picture = download(page, "figure", "drawing")
    assert "url(#clip" in picture and "file:" not in picture
