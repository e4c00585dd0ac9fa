import os
import sys

import pytest
from playwright.sync_api import sync_playwright

from tests import webdriver
from tests.chromium import DESKTOP, find_chromium, launch


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("no Chromium or Chrome on PATH; on Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if a script throws or anything is asked of another host."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith(("file:", "data:", "blob:", "http://127.0.0.1:")):
            faults.append(request.url)

    def open_page(url, viewport=DESKTOP, before="", **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", faults.append)
        page.on("request", note_request)
        if before:
            page.add_init_script(before)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="module")
def engine(request, tmp_path_factory):
    """Firefox or WebKit, as the test's indirect parameter says."""
    name, *flags = request.param.split()
    start, found = webdriver.BROWSERS[name]
    if sys.platform != "linux":
        pytest.skip("these browsers are driven as Debian ships them")
    if not found:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"no {name}; on Debian: apt-get install firefox-esr webkit2gtk-driver xvfb xauth")
    with start(tmp_path_factory.mktemp(name), *flags) as browser:
        browser.resize(1280, 900)
        yield browser
