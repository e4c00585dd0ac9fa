"""A site on disk in Firefox and WebKit, and in a WebKit that lacks the newer features.

Each test leaves a screenshot in its temporary folder (see pytest's --basetemp).
"""

import io
import json
import re
import shutil

import pytest
from PIL import Image

from tests import webdriver
from tests.chromium import hosting
from tests.project import REPOSITORY
from tests.samples import ARTICLE

NOTES = r"""
    ---
    bibliography: refs.bib
    ---
    <span id="share">%</span><span id="digit">0</span> of $\sqrt{x}y$ [is small]{claim=small} [@toy].

    $$\left( \frac{a}{b} \right) + \sum_{i=1}^n \hat{w}_i$$

    ::: figure line
    :::
"""
FIGURES = '''
    import altair as alt
    from ddcore.authoring import claim, figure
    from ddcore.charts import MODEL, data

    @claim
    def small():
        """One is less than two."""
        return 1 < 2

    @figure(alt="A rising line.")
    def line():
        return alt.Chart(data(x=[0, 1], y=[0, 1])).mark_line(color=MODEL).encode(x="x:Q", y="y:Q")
'''
FILES = ARTICLE | {
    "notes/index.md": NOTES,
    "notes/figures.py": FIGURES,
    "notes/refs.bib": "@misc{toy, title={Small Sets}, year=2021}",
}
MODEL, PAPER = (0x7D, 0x3A, 0xA8), (0xFD, 0xFC, 0xF9)
NOTE_FAULTS = """<script>
window.faults = [];
addEventListener("error", (e) => e.message.includes("ResizeObserver") || faults.push(e.message));
addEventListener("unhandledrejection", (e) => faults.push(String(e.reason)));
</script>"""


def rewrite(folder, pattern, change):
    for path in folder.rglob(pattern):
        path.write_text(change(path.read_text()))


@pytest.fixture(scope="module")
def url(module_project):
    """The address of a page: as built, without its scripts, or as an older browser reads it."""
    folder, site = module_project.folder, module_project.site
    module_project.write(FILES).build("--strict")
    for copy in ("still", "older"):
        shutil.copytree(site, folder / copy)
    rewrite(folder / "still", "*.html", lambda t: re.sub(r"(?s)<script.*?</script>", "", t))
    # No browser has a switch for this function, so it gets a name that none of them knows.
    rewrite(folder / "older", "*.css", lambda t: t.replace("light-dark(", "dusk-dawn("))
    for copy in ("site", "still", "older"):
        rewrite(folder / copy, "*.html", lambda t: t.replace("<head>", f"<head>{NOTE_FAULTS}", 1))
    return lambda page, copy="site": (folder / copy / page / "index.html").as_uri()


@pytest.fixture
def tab(engine, tmp_path):
    yield engine
    (tmp_path / "screenshot.png").write_bytes(engine.screenshot())
    assert engine.run("faults") == []


current = pytest.mark.parametrize("engine", ["firefox", "webkit"], indirect=True, scope="module")
older = pytest.mark.parametrize(
    "engine", ["webkit --features=-PopoverAttribute"], ids=["older"], indirect=True, scope="module"
)


def element(selector):
    return f"document.querySelector({json.dumps(selector)})"


def box(tab, selector):
    return tab.run(f"{element(selector)}.getBoundingClientRect().toJSON()")


def scroll_to(tab, selector):
    tab.run(f"{element(selector)}.scrollIntoView()")


def wait_for_text(tab, selector, words):
    tab.wait_for(f"{element(selector)}?.textContent.includes({json.dumps(words)})")


def wait_for_colour(tab, colour):
    """Until it is on the screen, in more pixels than a stray one or two."""

    def pixels():
        picture = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
        return {c: count for count, c in picture.getcolors(2**24)}.get(colour, 0)

    webdriver.eventually(lambda: pixels() > 200, f"the colour {colour}")


@current
def test_formulas_are_laid_out_and_no_glyph_lies_on_another(tab, url):
    tab.go(url("notes"))
    tab.wait_for("""document.fonts.load('1em "STIX Two Math"').then((faces) => faces.length)""")
    tab.wait_for("document.fonts.status == 'loaded'")
    assert box(tab, "mfrac > :first-child")["bottom"] <= box(tab, "mfrac > :last-child")["top"]
    assert box(tab, ".math-box mrow > mo")["height"] > 0.7 * box(tab, "mfrac")["height"]
    radicand = box(tab, "msqrt > mi")
    assert box(tab, "msqrt")["left"] + 5 < radicand["left"]
    assert radicand["right"] <= box(tab, "msqrt + mi")["left"] + 0.5
    assert box(tab, "#share")["width"] > 1.5 * box(tab, "#digit")["width"]


@current
def test_a_claim_is_underlined_and_opens_its_card(tab, url):
    tab.go(url("notes"))
    assert tab.run(f"getComputedStyle({element('.claim')}).textDecorationStyle") == "dotted"
    tab.click(".claim > button")
    wait_for_text(tab, ":popover-open", "One is less than two.")


@current
def test_a_chart_is_drawn_without_scripts_and_goes_live_with_them(tab, url):
    for copy, selector in (("still", ".drawing"), ("site", "[data-live] .live")):
        tab.go(url("notes", copy))
        tab.wait_for(element(selector))
        scroll_to(tab, ".chart")
        wait_for_colour(tab, MODEL)


@current
def test_each_step_has_its_own_picture_without_scripts(tab, url):
    tab.go(url("curves", "still"))
    scroll_to(tab, "#step-2")
    assert box(tab, "#step-2 .drawing.wide")["height"] > 200
    wait_for_text(tab, "#step-2 .drawing.wide", "K=5 tone=high")


@current
def test_steps_follow_the_scroll(tab, url):
    tab.go(url("curves"))
    for step, words in (("#step-1", "K=1 tone=low"), ("#step-2", "K=5 tone=high")):
        scroll_to(tab, step)
        tab.wait_for(element(f"{step}[aria-current]"))
        wait_for_text(tab, "#walk .showing .live", words)


@current
def test_a_slider_moves_its_chart_and_read_out(tab, url):
    tab.go(url("curves"))
    scroll_to(tab, "#alone")
    wait_for_text(tab, "#alone .live", "K=3")
    tab.type("#alone [type=range]", webdriver.RIGHT)
    wait_for_text(tab, "#alone .live", "K=4")
    wait_for_text(tab, "#alone .readout", "4.0")


@current
def test_search_leads_to_a_page(tab, url):
    tab.go(url("notes"))
    tab.type("[type=search]", "fourth")
    wait_for_text(tab, ".search-title", "Curves")
    tab.click(".search-title")
    tab.wait_for("location.pathname.endsWith('/curves/index.html') && window.dd != null")


@current
def test_keep_remove_keep_leaves_a_copy_that_answers_for_the_host(tab, url, module_project):
    with hosting(module_project.site) as host:
        tab.go(f"{host.address}notes/")
        for words in ("Remove", "Keep", "Remove"):
            tab.click(".keep-offline")
            wait_for_text(tab, ".keep-offline:not([aria-disabled])", words)
        host.trouble = {"*": 503}
        tab.go(f"{host.address}curves/")
        scroll_to(tab, "#alone")
        wait_for_text(tab, "#alone .live", "K=3")


@older
def test_without_light_dark_the_page_and_its_charts_have_the_light_colours(tab, url):
    tokens = re.findall(r"(--[\w-]+):", (REPOSITORY / "theme/css/tokens.css").read_text())
    colours = f"""{json.dumps(tokens)}.map((name) => {{
        document.body.style.cssText = `outline-color: var(${{name}}); box-shadow: var(${{name}})`;
        const {{ outlineColor, boxShadow }} = getComputedStyle(document.body);
        return [name, outlineColor, boxShadow];
    }})"""
    tab.go(url("notes"))
    light = tab.run(colours)
    tab.go(url("notes", "older"))
    tab.run("document.documentElement.dataset.theme = 'dark'")
    assert tab.run(colours) == light
    scroll_to(tab, ".chart")
    wait_for_colour(tab, MODEL)
    wait_for_colour(tab, PAPER)


@older
def test_without_popovers_a_card_waits_to_be_asked_for_and_a_citation_is_a_link(tab, url):
    tab.go(url("notes", "older"))
    assert not tab.run("CSS.supports('selector(:popover-open)')")
    assert box(tab, ".note-card")["height"] == 0
    tab.click(".claim > button")
    card = box(tab, ".note-card")
    on_top = f"document.elementFromPoint({card['x'] + card['width'] / 2}, {card['y'] + 20})"
    assert "One is less than two." in tab.run(f"{on_top}.closest('.note-card')?.textContent")
    tab.click(".cite a")
    wait_for_text(tab, ":target", "Small Sets")
