"""What a reader is told while a file will not load, and what happens once it does."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.reading import expect_label, scroll_to
from tests.chromium import PHONE, hosting
from tests.samples import ARTICLE

# Holds back the pauses between attempts, so that only the reader or the network ends one.
NO_PAUSE_ENDS = """{
  const later = setTimeout;
  window.setTimeout = (then, pause) => (pause >= 1000 ? 0 : later(then, pause));
}"""


@pytest.fixture(scope="module")
def site(module_project):
    module_project.write(ARTICLE | {"note.md": "Aardvark"}).build()
    return module_project.site


@pytest.fixture
def host(site):
    with hosting(site) as host:
        yield host


def expect_notice(page, words):
    expect(page.get_by_role("alert")).to_contain_text(f"Could not load {words}", timeout=40_000)


@pytest.mark.parametrize(("file", "trouble"), [("*runtime.js", 503), ("*/figures/*", "drop")])
def test_a_figure_comes_alive_by_itself_where_the_reader_left_it(visit, host, file, trouble):
    host.trouble = {file: trouble}
    page = visit(f"{host.address}curves/")
    scroll_to(page, "#alone", "center")
    expect_notice(page, "the interactive figures")
    expect(page.locator("#alone .drawing:visible")).to_contain_text("K=3")
    page.get_by_role("link", name="seven").click()
    host.recover()
    expect_label(page, "alone", "K=7")
    expect(page.get_by_role("alert")).to_have_count(0, timeout=20_000)


@pytest.mark.parametrize("file", ["*search-ui.js", "*search/index.js", "*search/0.js"])
def test_search_answers_by_itself_once_it_loads(visit, host, file):
    host.trouble = {file: 503}
    page = visit(f"{host.address}note/")
    page.get_by_label("Search").fill("aardvark")
    expect_notice(page, "search")
    expect(page.locator(".search")).not_to_contain_text("No page matches")
    host.recover()
    expect(page.get_by_role("option")).to_have_count(1, timeout=20_000)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_load_that_hangs_is_admitted_and_still_awaited(visit, host):
    page = visit(f"{host.address}note/")
    host.trouble = {"*search/0.js": "hang"}
    page.get_by_label("Search").fill("aardvark")
    expect_notice(page, "search")
    host.recover()
    expect(page.get_by_role("option")).to_have_count(1, timeout=20_000)


def test_a_download_arrives_once_its_script_does(visit, host):
    host.trouble = {"*downloads.js": 503}
    page = visit(f"{host.address}curves/")
    page.locator("#alone summary").click()
    page.locator("#alone [data-offer=csv]").click()
    expect_notice(page, "the download")
    with page.expect_download() as saved:
        host.recover()
    assert saved.value.suggested_filename.endswith(".csv")


@pytest.mark.parametrize("cause", ["button", "network"])
def test_the_reader_need_not_wait_for_the_next_attempt(visit, host, cause):
    host.trouble = {"*search-ui.js": 503}
    page = visit(f"{host.address}note/", PHONE, before=NO_PAUSE_ENDS)
    page.get_by_label("Search").fill("aardvark")
    expect_notice(page, "search")
    host.recover()
    if cause == "button":
        page.get_by_role("button", name="Try now").click()
    else:
        page.context.set_offline(True)
        page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_have_count(0, timeout=20_000)


def test_the_notice_fits_a_phone_and_stays_closed(visit, host):
    host.trouble = {"*search-ui.js": 503}
    page = visit(f"{host.address}note/", PHONE)
    page.get_by_label("Search").focus()
    expect_notice(page, "search")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert Axe().run(page, context=".load-notice").response["violations"] == []
    page.get_by_role("button", name="Close").click()
    for _ in range(2):
        page.wait_for_event("request", lambda request: request.url.endswith("search-ui.js"))
    expect(page.locator(".load-notice")).to_be_hidden()


def test_without_the_shim_each_step_shows_its_own_picture(visit, host):
    host.trouble = {"*shim.js": 503}
    page = visit(f"{host.address}curves/")
    expect(page.locator("#step-2 .drawing:visible")).to_contain_text("K=5")
