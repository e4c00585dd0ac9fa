import pytest
from playwright.sync_api import expect

from tests.browser.reading import expect_label, scroll_to
from tests.chromium import PHONE
from tests.samples import ARTICLE

WIDGETS = """
import altair as alt
import pandas as pd
from ddcore.authoring import figure
from ddcore.charts import data, field, label, slider

@figure
def inputs():
    pick = alt.selection_point(name="pick", fields=["c"], bind=alt.binding_select(options=["p", "q"]))
    words = alt.Chart(data(c=["p", "q"])).mark_text().encode(text="c:N").transform_filter(pick)
    return (words + label("{lam} {on}", 0, 0)).add_params(
        pick, slider("lam", [0.01, 0.1, 1]), alt.param(name="on", value=False, bind=alt.binding_checkbox())
    )

@figure
def brushed():
    brush = alt.selection_interval(name="brush", encodings=["x"])
    return alt.Chart(data(x=range(11))).mark_circle().encode(
        x="x:Q", tooltip="x:Q", color=alt.condition(brush, alt.value("red"), alt.value("gray"))
    ).add_params(brush).properties(height=100)

@figure
def film():
    return field([[[k, -k]] for k in range(9)], (0, 1), (0, 1), slider("k", range(9)))

@figure
def scaled():
    chart = alt.Chart(data(x=[3])).transform_calculate(x="t * datum.x").transform_window(x="sum(x)")
    return chart.mark_text().encode(text="x:Q").add_params(slider("t", [1, 2, 3]))

@figure
def dated():
    chart = alt.Chart(pd.DataFrame({"t": ["2024-03-01"]})).mark_text()
    return chart.encode(alt.Text("t:T", format="%d %b"))
"""
PAGE = "".join(
    f"::: figure {f} id={f.split()[0]}\n:::\n\n"
    for f in ("brushed", "inputs pick=q", "dated", "film", "scaled")
)


@pytest.fixture(scope="module")
def site(module_project):
    files = {"widgets/index.md": PAGE, "widgets/figures.py": WIDGETS}
    module_project.write(ARTICLE | files).build("--strict")
    return module_project


@pytest.fixture
def page(visit, site):
    page = visit(site.url("curves") + "#alone")
    expect_label(page, "alone", "K=3")
    return page


def test_a_phrase_sets_the_slider_and_a_number_follows(page):
    page.get_by_text("seven").click()
    expect_label(page, "alone", "K=7")
    expect(page.locator("#alone input")).to_have_value("7")
    expect(page.locator("#alone .readout")).to_have_text("7.0")


def test_play_runs_a_slider_to_its_end(page):
    page.locator("#alone input").fill("8")
    page.locator("#alone .play").click()
    expect_label(page, "alone", "K=10")
    expect(page.locator("#alone .play")).to_have_attribute("aria-pressed", "false")


def test_the_address_carries_the_controls(visit, site, page):
    page.locator("#alone input").fill("6")
    page.wait_for_url("**#alone?K=6")
    expect_label(visit(page.url), "alone", "K=6")
    expect_label(visit(site.url("curves") + "#step-4?K=2"), "walk", "K=2 tone=high")
    expect_label(visit(site.url("curves") + "#alone?K=99&tone=5&x=1"), "alone", "K=3 tone=low")
    expect_label(visit(site.url("curves") + "#alone?K=6.2"), "alone", "K=6 ")
    visit(site.url("curves") + "#%?K=6")  # Mistyped, and no script throws.


def test_going_back_to_an_address_with_controls_keeps_the_scroll_position(page):
    page.locator("#alone input").fill("6")
    page.wait_for_url("**#alone?K=6")
    scroll_to(page, "#step-2")
    page.locator("#step-2 .step-number").click()
    page.evaluate("addEventListener('hashchange', () => (window.back = location.hash))")
    page.go_back()
    page.wait_for_function("window.back == '#alone?K=6'")
    expect(page.locator("#step-2")).to_be_in_viewport()


def test_the_menu_hands_the_focus_back(page):
    page.locator("#alone summary").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(page.locator("#alone summary")).to_be_focused()


def test_an_image_is_never_blank_between_frames(visit, site):
    page = visit(site.url("widgets") + "#film")
    page.locator("#film[data-live]").wait_for()
    sources = page.evaluate("""async () => {
      const figure = dd.figures.find(({ name }) => name == "film"), seen = [];
      for (let k = 1; k < 9; k++) {
        await figure.live.paint({ k });
        seen.push(figure.picture.querySelector("image").href.baseVal);
      }
      return seen;
    }""")
    assert len({source for source in sources if source.startswith("data:image/png")}) == 8


def test_a_tap_shows_a_tooltip(visit, site):
    page = visit(site.url("widgets"), PHONE, has_touch=True, is_mobile=True)
    page.locator("#brushed[data-live] .mark-symbol path").nth(4).tap()
    expect(page.get_by_role("tooltip")).to_have_text("4")


def test_a_tooltip_is_text(page):
    scroll_to(page, "#step-3")
    expect_label(page, "walk", "</script>")
    page.locator("#walk .showing .role-mark path").nth(1).hover()
    expect(page.get_by_role("tooltip")).to_have_text("</script>")


def test_each_kind_of_input_drives_the_chart(visit, site):
    page = visit(site.url("widgets") + "#inputs")
    expect_label(page, "inputs", "0.01 false")
    words = page.locator("#inputs .live:not(.fading) .role-mark text")
    expect(words).to_have_text(["q", "0.01 false"])
    page.locator("#inputs select").select_option("p")
    page.locator("#inputs [type=range]").fill("1")
    page.locator("#inputs [type=checkbox]").check()
    expect(words).to_have_text(["p", "0.1 true"])


def test_a_brush_lands_under_the_pointer_on_a_scaled_chart(visit, site):
    page = visit(site.url("widgets"), {"width": 500, "height": 900})
    dots = page.locator("#brushed[data-live] .mark-symbol path")
    start, end = dots.nth(6).bounding_box(), dots.nth(9).bounding_box()
    page.mouse.move(start["x"] - 5, start["y"])
    page.mouse.down()
    page.mouse.move(end["x"] + 15, end["y"], steps=3)
    page.mouse.up()
    expect(page.locator("#brushed [fill=red]")).to_have_count(4)
    expect(dots.nth(6)).to_have_attribute("fill", "red")


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Auckland"])
def test_a_date_is_the_same_in_every_zone(visit, site, zone):
    expect_label(visit(site.url("widgets") + "#dated", timezone_id=zone), "dated", "01 Mar")


def test_the_theme_switch_recolours_charts_and_is_remembered_before_first_paint(page):
    line = page.locator("#alone .mark-line path")
    light = line.evaluate("e => getComputedStyle(e).stroke")
    page.get_by_role("button", name="Dark theme").click()
    assert line.evaluate("e => getComputedStyle(e).stroke") != light
    page.add_init_script("""new MutationObserver(() => document.body &&
      (window.first ??= document.documentElement.dataset.theme ?? "none")
    ).observe(document, { childList: true, subtree: true })""")
    page.reload()
    assert page.evaluate("first") == "dark"


def test_a_result_that_replaces_its_input_does_not_compound(visit, site):
    page = visit(site.url("widgets") + "#scaled")
    for key, shown in [("End", "9"), ("Home", "3"), ("End", "9"), ("ArrowLeft", "6")]:
        page.locator("#scaled input[type=range]").press(key)
        expect(page.locator("#scaled .live:not(.fading) text")).to_have_text(shown)
