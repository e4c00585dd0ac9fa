"""The address, the controls, the numbers in the text and the picture always agree."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import expect_label, scroll_to, sliders_that_leave_a_trace
from tests.chromium import DESKTOP, PHONE
from tests.samples import ARTICLE, FIGURES

WIDGETS = """
@figure
def clicked():
    point = alt.selection_point(name="point", fields=["t"], value=[{"t": 5}], toggle=False)
    now = alt.param(name="now", expr="isArray(point.t) ? point.t[0] : point.t")
    dots = alt.Chart(data(t=range(11))).mark_circle(size=200).encode(x="t:Q").add_params(point)
    return (dots + label("at {now}", 5, 0)).add_params(now)

@figure
def bound():
    menu = alt.binding_select(options=[1, 2])
    point = alt.selection_point(name="point", fields=["t"], bind=menu, on="click", value=1)
    return alt.Chart(data(t=[1, 2])).mark_circle(size=200).encode(x="t:Q").add_params(point)

@figure
def tiny():
    even = alt.binding_range(min=0, max=4e-5, step=1e-5)
    return label("tiny", 0, 0).add_params(
        slider("lam", [1e-5, 3.16e-5, 0.000316228, 1, 1e6]),
        alt.param(name="even", value=1e-5, bind=even),
        alt.param(name="menu", value=1e-7, bind=alt.binding_select(options=[1e-7, -2.5e-9])),
    )

@figure
def many():
    return label("n={n}", 0, 0).add_params(slider("n", [1, 10**15], format="{:.0g}"))
"""
PAGE = """
:::: scrolly curve id=walk
::: step K=9
It [rises]{claim=rises}, as [others](https://example.org) do.
:::
::: step K=2
At []{show=K}, or [three]{K=3}.

::: control K
:::
:::
::: step K=4
Last, and [long](https://example.org).
:::
::::

::: figure clicked id=clicked
In words, []{show=now}.
:::

::: figure bound id=bound
:::

::: figure tiny id=tiny
With []{show=lam format=.1e}.
:::

:::: scrolly many
::: step
With []{show=n format=,d} points or []{show=n format=,d} more.

::: control n
:::
:::
::::
"""


@pytest.fixture(scope="module")
def url(module_project):
    files = {"curves/index.md": PAGE, "curves/figures.py": FIGURES + WIDGETS}
    module_project.write(ARTICLE | files).build("--strict")
    return module_project.url("curves")


def test_the_address_drops_the_settings_that_a_new_step_undoes(visit, url):
    page = visit(url + "#step-2")
    page.locator("#step-2 input").fill("8")
    page.wait_for_url("**#step-2?K=8")
    for each in (page, visit(page.url)):
        expect_label(each, "walk", "K=8")
        scroll_to(each, "#step-3")
        expect(each).to_have_url(url + "#step-3")


def test_going_back_to_a_step_brings_its_settings_back(visit, url):
    page = visit(url + "#step-2?K=8")
    expect_label(page, "walk", "K=8")
    page.evaluate("location.hash = 'step-3'")
    expect_label(page, "walk", "K=4")
    page.go_back()
    expect_label(page, "walk", "K=8")
    expect(page).to_have_url(url + "#step-2?K=8")


def test_a_control_agrees_with_the_text_of_its_step_before_that_is_reached(visit, url):
    page = visit(url + "#step-1")
    expect_label(page, "walk", "K=9")
    expect(page.locator("#step-2 input")).to_have_value("2")
    expect(page.locator("#step-2 :is(.readout, output)")).to_have_text(["2", "2"])


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE, {"width": 1280, "height": 1600}])
def test_tabbing_into_a_step_makes_it_current(visit, url, viewport):
    page = visit(url, viewport)
    page.locator("#step-1 .step-number").focus()
    seen = []
    for key in ["Tab"] * 8 + ["Shift+Tab"] * 8:
        page.keyboard.press(key)
        page.evaluate("new Promise((done) => requestAnimationFrame(done))")
        expect(page.locator("#walk [aria-current] :focus")).to_be_in_viewport()
        seen.append(page.locator("#walk [aria-current]").get_attribute("id"))
    assert list(dict.fromkeys(seen)) == ["step-1", "step-2", "step-3"]


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_a_card_in_a_step_shuts_before_it_can_drift_over_the_picture(visit, url, viewport):
    page = visit(url + "#step-1", viewport)
    page.locator(".claim").click(position={"x": 5, "y": 9})
    expect(page.locator(":popover-open")).to_have_count(1)
    page.evaluate("scrollBy(0, 80)")
    expect(page.locator(":popover-open")).to_have_count(0)


def test_a_click_in_the_chart_reaches_the_text_and_the_controls(visit, url):
    page = visit(url + "#clicked")
    page.locator("#clicked[data-live] .mark-symbol path").nth(8).click()
    expect_label(page, "clicked", "at 8")
    expect(page.locator("#clicked .readout")).to_have_text("8")
    page.locator("#bound[data-live] .mark-symbol path").nth(1).click()
    expect(page.locator("#bound option:checked")).to_have_text("2")


def test_a_number_leaves_no_hole_in_its_sentence_and_moves_no_control(visit, url):
    page = visit(url + "#step-4", PHONE)
    page.locator("#step-4[aria-current]").wait_for()
    page.locator(".scrolly:has(#step-4) [data-live]").wait_for()
    number, slider = page.locator("#step-4 .readout").first, page.locator("#step-4 input")
    before = slider.bounding_box()
    assert number.bounding_box()["width"] < 12
    slider.fill("1")
    expect(number).to_have_text("1,000,000,000,000,000")
    assert slider.bounding_box() == pytest.approx(before, abs=0.5)


@pytest.mark.parametrize("scripts", [True, False])
def test_small_numbers_are_written_as_in_print(visit, url, scripts):
    page = visit(url + "#tiny", java_script_enabled=scripts)
    if scripts:
        expect_label(page, "tiny", "tiny")
    expect(page.locator("#tiny output")).to_have_text(["10⁻⁵", "0.00001"])
    expect(page.locator("#tiny option")).to_have_text(["10⁻⁷", "−2.5 × 10⁻⁹"])
    expect(page.locator("#tiny .readout")).to_have_text("1.0 × 10⁻⁵")


def test_a_slider_keeps_its_length_whatever_it_reads(visit, url):
    page = visit(url + "#tiny")
    expect_label(page, "tiny", "tiny")
    slider, reading = page.locator("#tiny .stops input"), page.locator("#tiny .stops output")
    before = slider.bounding_box()
    for stop, words in enumerate(["10⁻⁵", "3.16 × 10⁻⁵", "0.000316228", "1", "10⁶"]):
        slider.fill(str(stop))
        expect(reading).to_have_text(words)
        assert slider.bounding_box() == pytest.approx(before, abs=0.5)


def test_a_slider_that_leaves_a_trace_would_be_noticed(visit, url):
    page = visit(url + "#tiny", reduced_motion="reduce")
    assert sliders_that_leave_a_trace(page)["traces"] == []
    page.evaluate("""{
      const figure = dd.figures.find(({ name }) => name == "tiny");
      figure.listeners.push(() => figure.live.layer.append("."));
    }""")
    assert [trace[1] for trace in sliders_that_leave_a_trace(page)["traces"]] == ["lam", "even"]


def test_copying_a_link_says_how_it_went(visit, url):
    page = visit(url + "#step-2?K=8", permissions=["clipboard-read", "clipboard-write"])
    expect_label(page, "walk", "K=8")
    for words in ("Link copied", "The link is in the address bar"):
        page.locator("#walk summary").click()
        page.locator("#walk [data-offer=link]").click()
        expect(page.locator("#walk").get_by_text(words)).to_be_in_viewport()
        assert page.evaluate("navigator.clipboard.readText()") == url + "#step-2?K=8"
        page.evaluate("void (navigator.clipboard.writeText = () => Promise.reject())")
