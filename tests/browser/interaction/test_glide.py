"""Keyed marks between two steps, on a clock that the test moves."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.interaction.moving import within
from tests.browser.reading import scroll_to

CLOCK = "window.now = 0; performance.now = () => now;"
HALFWAY, AFTER = 275, 600
DOTS = "#walk .showing .live:not(.fading) .mark-symbol path"


@pytest.fixture
def page(visit, site):
    page = visit(site.url("glide"), before=CLOCK)
    scroll_to(page, "#left")
    expect(page.locator("#walk [data-live]")).to_have_count(2, timeout=20_000)
    return page


def enter(page, step):
    scroll_to(page, f"#{step}")
    expect(page.locator(f"#{step}")).to_have_attribute("aria-current", "step")


def wait(page, milliseconds):
    later = "(by) => new Promise((done) => requestAnimationFrame(done, (now += by)))"
    page.evaluate(later, milliseconds)


def places(page, selector):
    return np.array([within(mark) for mark in page.locator(selector).all()])


def test_place_size_and_colour_pass_halfway_while_the_rest_fades(page):
    left, small = places(page, DOTS), page.locator(DOTS).first.bounding_box()["width"]
    page.evaluate("Element.prototype.animate = () => ({})")  # The old picture stays to be seen.
    enter(page, "right")
    wait(page, HALFWAY)
    flying = page.locator(".flight path")
    assert places(page, ".flight path") == pytest.approx((left + places(page, DOTS)) / 2, abs=1)
    assert flying.first.bounding_box()["width"] == pytest.approx(1.5 * small, abs=1)
    expect(flying.first).to_have_css("fill", "color(srgb 0.5 0 0.5)")
    expect(page.locator(".fading text", has_text="left")).to_be_visible()
    expect(page.locator(".live .mark-symbol path:visible")).to_have_count(0)
    wait(page, AFTER)
    expect(flying).to_have_count(0)
    expect(page.locator(f"{DOTS}:visible")).to_have_count(3)


def test_turning_back_starts_from_where_the_marks_are(page):
    left = places(page, DOTS)
    enter(page, "right")
    wait(page, HALFWAY)
    midway = places(page, ".flight path")
    enter(page, "left")
    assert places(page, ".flight path") == pytest.approx(midway, abs=1)
    wait(page, AFTER)
    assert places(page, f"{DOTS}:visible") == pytest.approx(left, abs=1)


def test_a_step_that_moves_no_keyed_mark_changes_as_in_any_figure(page):
    enter(page, "right")
    wait(page, AFTER)
    enter(page, "faint")
    wait(page, HALFWAY)
    expect(page.locator(".flight")).to_have_count(0)
    expect(page.locator(".live:not(.fading) text", has_text="right")).to_have_css("opacity", "0.75")


def test_dots_become_the_bars_of_another_figure(page):
    enter(page, "right")
    wait(page, AFTER)
    dots = places(page, DOTS)
    enter(page, "bars")
    wait(page, HALFWAY)
    bars = "#walk .showing .mark-rect path"
    midway = (dots[::-1] + places(page, bars)) / 2
    assert places(page, ".flight path") == pytest.approx(midway.repeat(2, axis=0), abs=1)
    wait(page, AFTER)
    expect(page.locator(f"{bars}:visible")).to_have_count(3)


def test_nothing_moves_for_a_reader_who_asks_for_that(page):
    page.emulate_media(reduced_motion="reduce")
    for step in ("right", "bars"):
        enter(page, step)
        wait(page, 0)
        assert page.locator(".flight, .fading, .in-flight").count() == 0
