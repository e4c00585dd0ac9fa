import pytest
from playwright.sync_api import expect

from tests.browser.reading import expect_label, scroll_to
from tests.chromium import SUB_PATH, hosted, hosting
from tests.samples import ARTICLE, PROSE

DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'


def test_an_export_works_alone(visit, project, tmp_path_factory):
    prose = PROSE.replace("date:", "script: own.js\ndate:") + "\n![A dot](dot.svg) [[other]]\n"
    own = "document.title = '</script> ' + dd.figures.length;"
    project.write(ARTICLE | {"curves/index.md": prose, "curves/dot.svg": DOT, "curves/own.js": own})
    project.write({"other.md": "Elsewhere"})
    file = tmp_path_factory.mktemp("mail") / "any name.html"
    assert project.run("export", "curves", "-o", file, "--cache", project.cache).returncode == 0
    page = visit("about:blank")
    asked = []
    page.on(
        "request", lambda request: request.url.startswith("file:") and asked.append(request.url)
    )
    page.goto(file.as_uri())
    assert page.title() == "</script> 4"
    scroll_to(page, "#step-2")
    expect_label(page, "walk", "K=5")
    scroll_to(page, "img")
    page.wait_for_function("document.querySelector('img').naturalWidth == 7")
    assert page.locator("a[href]:not([href^='#'], [href^='http'], [href^='data:'])").count() == 0
    page.keyboard.press("/")
    page.keyboard.type("alone")
    page.get_by_role("option").first.click()
    assert page.url.startswith(f"{file.as_uri()}#alone")
    assert asked == [file.as_uri()]


@pytest.fixture
def deployed(project):
    project.write(ARTICLE | {"note.md": "First edition"}).build(
        "--url", f"https://example.org{SUB_PATH}"
    )
    return project


def test_the_saved_site_works_offline_and_follows_a_deploy(visit, deployed):
    with hosted(deployed.site) as address:
        page = visit(f"{address}note/")
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        page.get_by_role("button", name="Keep this site offline").click()
        expect(page.locator(".offline-status")).to_contain_text("is saved", timeout=20_000)
        deployed.write({"note.md": "Second edition"}).build()
        page.goto(f"{address}note/index.html")
        expect(page.locator("main")).to_contain_text("Second edition")
        page.evaluate("""async () => {
          const registration = await (await navigator.serviceWorker.ready).update();
          while (registration.installing || registration.waiting || registration.active.state != "activated")
            await new Promise((resume) => setTimeout(resume, 50));
        }""")
    page.goto(f"{address}note")
    expect(page.locator("main")).to_contain_text("Second edition")
    page.goto(f"{address}curves/#step-2")
    expect_label(page, "walk", "K=5")
    page.get_by_role("button", name="Remove the offline copy").click()
    expect(page.locator(".offline-status")).to_be_empty()
    assert page.evaluate("caches.keys()") == []


def keep(page):
    page.get_by_role("button", name="Keep this site offline").click()
    expect_saved(page)


def expect_saved(page):
    expect(page.locator(".offline-status")).to_contain_text("is saved", timeout=30_000)


@pytest.fixture
def host(project):
    project.write({"a.md": "Aardvark", "b.md": "Buffalo", "CNAME": "example.org"}).build()
    with hosting(project.site) as host:
        yield host


def expect_a_whole_copy(page, host, trouble="drop"):
    host.trouble = {"*": trouble}
    page.goto(f"{host.address}b/")
    expect(page.locator("main")).to_contain_text("Buffalo")
    page.get_by_label("Search").fill("aardvark")
    expect(page.get_by_role("option")).to_have_count(1, timeout=20_000)


def test_keep_remove_keep(visit, host):
    host.trouble = {"CNAME": 404}  # Some hosts keep it to themselves.
    page = visit(f"{host.address}a/")
    for _ in range(2):
        keep(page)
        page.get_by_role("button", name="Remove the offline copy").click()
        expect(page.get_by_role("button", name="Keep this site offline")).to_be_enabled()
        assert page.evaluate("caches.keys()") == []
    keep(page)
    expect_a_whole_copy(page, host)


@pytest.mark.parametrize("where", ["same page", "next page", "other tab"])
def test_a_second_click_while_saving_loses_nothing(visit, host, where):
    page = visit(f"{host.address}a/")
    host.trouble = {"b/index.html": "hang"}
    page.locator(".keep-offline").click()
    while "b/index.html" not in host.asked:
        page.wait_for_timeout(50)
    if where != "same page":
        page = page.context.new_page() if where == "other tab" else page
        page.goto(host.address)
    expect(page.locator(".offline-status")).to_have_text("Saving…", timeout=20_000)
    page.locator(".keep-offline").click(force=True)
    host.recover()
    expect_saved(page)
    expect_a_whole_copy(page, host)


def test_a_save_that_fails_says_so_keeps_nothing_and_can_be_tried_again(visit, host):
    page = visit(f"{host.address}a/")
    for failing in ("*offline.js", "sw.js", "b/index.html"):
        host.trouble = {failing: 503}
        page.locator(".keep-offline").click()
        expect(page.locator(".offline-status")).to_contain_text("try again", timeout=20_000)
        page.locator(".offline-status").evaluate("e => e.replaceChildren()")
        assert page.evaluate("caches.keys()") == []
    host.recover()
    keep(page)
    expect_a_whole_copy(page, host)


@pytest.mark.parametrize("trouble", ["hang", "stall", 503, 429])
def test_the_copy_answers_for_a_host_in_trouble(visit, host, trouble):
    page = visit(f"{host.address}a/")
    keep(page)
    expect_a_whole_copy(page, host, trouble)


def test_the_copy_does_not_bring_back_a_withdrawn_page(visit, project, host):
    page = visit(f"{host.address}a/")
    keep(page)
    (project.content / "b.md").unlink()
    project.build()
    page.goto(f"{host.address}b/")
    expect(page.locator("h1")).to_have_text("Page not found")


@pytest.mark.parametrize("flags", [[], ["--url", f"https://example.org{SUB_PATH}"]])
def test_offline_the_404_page_leads_home(visit, project, host, flags):
    project.build(*flags)
    page = visit(f"{host.address}a/")
    keep(page)
    host.trouble = {"*": "drop"}
    for missing in ("no/such/page", "constructor", "100%/"):
        page.goto(host.address + missing)
        home = page.get_by_role("link", name="home page")
        page.wait_for_function(
            "([link, home]) => link.href == home",
            arg=[home.element_handle(), f"{host.address}index.html"],
        )
    home.click()
    expect(page.locator("main")).to_contain_text("Buffalo")


def test_without_a_public_address_the_404_page_finds_the_way_home(visit, project):
    project.write({"a.md": "A"}).build()
    with hosted(project.site) as address:
        page = visit(f"{address}a/no/such/page")
        expect(page.get_by_role("link")).to_have_attribute("href", f"{address}index.html")


def test_the_404_page_works_at_any_depth(visit, deployed):
    with hosted(deployed.site) as address:
        page = visit(f"{address}no/such/page/")
        assert "Source Serif" in page.locator("h1").evaluate("e => getComputedStyle(e).fontFamily")
        page.get_by_role("link", name="home page").click()
        assert page.url == f"{address}index.html"
