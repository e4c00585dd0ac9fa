"""A reader's hands, and what they move."""

import numpy as np

from tests.browser.reading import scroll_to


def grips(page, host):
    """Those of a figure that has been brought to the middle of the window."""
    scroll_to(page, f"#{host}", "center")
    found = page.locator(f"#{host} [data-handle]")
    found.first.wait_for()
    return found


def value(page, host, name):
    state = "([host, name]) => dd.figures.find((f) => f.host.id === host).state[name]"
    return np.array(page.evaluate(state, [host, name]))


def within(locator, across=0.5, down=0.5):
    box = locator.bounding_box()
    return np.array([box["x"] + across * box["width"], box["y"] + down * box["height"]])


def settle(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def with_mouse(page, start, *path):
    page.mouse.move(*start)
    page.mouse.down()
    for place in path:
        page.mouse.move(*place, steps=3)
    page.mouse.up()
    settle(page)


def with_finger(page, start, *path):
    """The browser's own touches, which scroll the page unless something stops them."""
    session = page.context.new_cdp_session(page)

    def touch(kind, *places):
        points = [{"x": float(x), "y": float(y)} for x, y in places]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        settle(page)

    touch("touchStart", start)
    for last, end in zip([start, *path], path, strict=False):
        for place in np.linspace(last, end, 4)[1:]:
            touch("touchMove", place)
    touch("touchEnd")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)
