"""An author's copies of the first release's theme files, among today's."""

import zipfile
from fnmatch import fnmatch
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ddcore.site.theme import BUILT_IN
from tests.browser.reading import expect_label, scroll_to
from tests.chromium import SUB_PATH, hosting
from tests.samples import ARTICLE

# From `git archive --format=zip 8833a05:theme css js lazy templates preview.js`.
with zipfile.ZipFile(Path(__file__).with_name("first_theme.zip")) as archive:
    FIRST = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
CHANGED = [
    name
    for name, data in FIRST.items()
    if name.startswith(("js/", "templates/")) and data != (BUILT_IN / name).read_bytes()
]
NOTES = {
    "note.md": "---\ntags: [t]\ncredits: Us\n---\nAardvark, and [[Curves]].",
    "site.toml": "[[series]]\ntitle = 'All'\narticles = ['curves', 'note']",
}


@pytest.mark.parametrize("kept", ["*", "css/*", *CHANGED])
def test_the_site_works_with_old_theme_files(visit, project, kept):
    copies = {f"../theme/{name}": data for name, data in FIRST.items() if fnmatch(name, kept)}
    project.write(ARTICLE | NOTES | copies)
    project.build("--strict", *["--url", f"https://example.org{SUB_PATH}"] * ("adrift" not in kept))
    assert "min read" in project.page("curves")
    assert 'aria-label="A curve that steepens."' in project.page()
    assert "Vega" in project.page("_credits")

    with hosting(project.site) as host:
        page = visit(f"{host.address}curves/index.html")
        scroll_to(page, "#step-2")
        expect_label(page, "walk", "K=5")
        scroll_to(page, "#alone", "center")
        page.get_by_role("link", name="seven").click()
        expect_label(page, "alone", "K=7")
        page.locator("#alone input[type=range]").press("ArrowRight")
        expect_label(page, "alone", "K=8")
        expect(page.locator("#alone .readout")).to_contain_text("8.0")
        page.locator("#alone summary").click()
        with page.expect_download():
            page.locator("#alone [data-offer=csv]").click()
        page.get_by_label("Search").fill("aardvark")
        expect(page.get_by_role("option")).to_have_count(1, timeout=20_000)
        page.get_by_role("button", name="Keep this site offline").click()
        expect(page.locator(".offline-status")).to_contain_text("is saved", timeout=30_000)
        assert set(host.asked) <= project.output().keys()
        assert page.evaluate(
            "[...document.fonts].some((f) => /Math/.test(f.family) && f.status == 'loaded')"
        )

        page.goto(f"{host.address}no/such/page")
        expect(page.get_by_role("link", name="home page")).to_have_js_property(
            "href", f"{host.address}index.html", timeout=20_000
        )


def test_a_template_may_name_a_font_itself(project):
    head = '{% block head %}<link rel="prefetch" href="{{ root }}_assets/fonts/sans.woff2">{% endblock %}'
    project.write({"a.md": "A", "../theme/page.html": '{% extends "ddcore/page.html" %}' + head})
    project.build()
    assert "_assets/fonts/sans.woff2" in project.output()
