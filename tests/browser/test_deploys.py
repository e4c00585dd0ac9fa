"""A page that is open, or in the browser's cache, while the site is replaced."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import expect_label, scroll_to
from tests.chromium import hosting
from tests.samples import ARTICLE, PROSE

# The figures are far below, so that nothing of theirs loads until the reader scrolls.
LONG = PROSE.replace("## Steps", "Filler.\n\n" * 80 + "## Steps")
MARK = "window.untouched = true"


@pytest.fixture
def host(project):
    project.write(ARTICLE | {"curves/index.md": LONG, "note.md": "Aardvark"}).build()
    with hosting(project.site) as host:
        yield host


def restyle(project, order):
    files = {
        "../theme/own.css": f"main {{ order: {order} }}",
        "../theme/own.js": f"dd.order = {order}",
    }
    project.write(files).build()


def expect_style(page, order):
    expect(page.locator("main")).to_have_css("order", str(order), timeout=20_000)
    page.wait_for_function(f"window.dd?.order == {order}")


def search(page, word):
    page.get_by_label("Search").click()
    page.keyboard.type(word)
    return page.get_by_role("option")


def forget(page, host, *globs):
    """As when these files expire, or are evicted, before the page that names them."""
    host.trouble = dict.fromkeys(globs, 503)
    page.goto(f"{host.address}curves/index.html", wait_until="networkidle")
    page.goto("about:blank")
    host.recover()


def test_an_open_page_whose_figure_changed_moves_on_where_the_reader_is(visit, project, host):
    page = visit(f"{host.address}curves/")
    project.write({"curves/shape.py": "POWER = 3\n"}).build()
    page.evaluate(MARK)
    scroll_to(page, "#step-2")
    expect_label(page, "walk", "K=5")
    assert not page.evaluate("window.untouched")


def test_an_open_page_never_runs_the_scripts_of_another_theme(visit, project, host):
    page = visit(f"{host.address}curves/")
    restyle(project, 2)
    scroll_to(page, "#step-2")
    expect_label(page, "walk", "K=5")
    expect_style(page, 2)


def test_an_edit_elsewhere_leaves_an_open_page_alone(visit, project, host):
    page = visit(f"{host.address}curves/")
    project.write({"note.md": "Buffalo"}).build()
    page.evaluate(MARK)
    scroll_to(page, "#step-2")
    expect_label(page, "walk", "K=5")
    expect(search(page, "buffalo")).to_have_count(1)
    assert page.evaluate("window.untouched")


@pytest.mark.parametrize("lost", ["*.css", "*shim.js"])
def test_a_cached_page_whose_files_have_gone_moves_on(visit, project, host, lost):
    restyle(project, 1)
    page = visit("about:blank")
    forget(page, host, lost)
    restyle(project, 2)
    page.goto(f"{host.address}curves/index.html", wait_until="commit")
    expect_style(page, 2)


def test_a_cached_page_does_without_a_stylesheet_that_is_not_its_own(visit, project, host):
    page = visit("about:blank", java_script_enabled=False)
    forget(page, host, "*.css")
    restyle(project, 2)
    page.goto(f"{host.address}curves/index.html")
    expect(page.locator("main")).to_have_css("order", "0")


@pytest.mark.parametrize("status", [404, 503])
def test_a_file_that_merely_fails_is_rejected_and_reloads_nothing(visit, host, status):
    host.trouble = {"*.css": status, "*runtime.js": status}
    page = visit(f"{host.address}curves/")
    page.evaluate(MARK)
    load = "dd.load('_assets/runtime.js').then(() => 'loaded', () => 'failed')"
    assert page.evaluate(load) == "failed"
    page.wait_for_load_state("networkidle")
    host.recover()
    assert page.evaluate(load) == "loaded"
    assert page.evaluate("window.untouched")


def test_search_is_never_older_than_the_site(visit, project, host):
    page = visit(f"{host.address}note/")
    expect(search(page, "aardvark")).to_have_count(1)
    # Enough pages for a second shard.
    project.write({f"{n}.md": "Words" for n in range(40)} | {"note.md": "Buffalo"}).build()
    page.goto(f"{host.address}7/")
    expect(search(page, "buffalo")).to_have_count(1)
    page.wait_for_function("dd.searchIndex.pages.length == 42")


@pytest.mark.parametrize("others", [1, 20])
def test_a_new_symbol_gets_the_font_that_has_it(visit, project, others):
    project.write({f"{n}.md": "$x$" for n in range(others)}).build()
    with hosting(project.site) as host:
        page = visit(f"{host.address}0/")
        page.evaluate("document.fonts.ready")
        project.write({"new.md": r"$\oint x$"}).build()
        with page.expect_response("**/math*") as font:
            page.goto(f"{host.address}new/")
        assert font.value.body() == next(project.site.rglob("math*.woff2")).read_bytes()
        loaded = "[...document.fonts].filter((font) => font.status == 'loaded').map((font) => font.family)"
        page.wait_for_function(
            f"{loaded}.some((name) => getComputedStyle(document.querySelector('math')).fontFamily.includes(name))"
        )


def test_a_new_page_gets_its_own_widget_and_not_the_cached_one(visit, project):
    def deploy(order):
        files = {"w.css": f"main {{ order: {order} }}", "w.js": f"dd.order = {order}"}
        project.write(files | {"a.md": "---\nscript: w.js\nstylesheet: w.css\n---\nA"}).build()

    deploy(1)
    with hosting(project.site) as host:
        page = visit(f"{host.address}a/")
        deploy(2)
        page.goto(f"{host.address}a/index.html")
        expect_style(page, 2)
