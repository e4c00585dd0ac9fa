import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.chromium import DESKTOP, PHONE, hosted

FILLER = "Nothing to see in this sentence.\n\n" * 60
PAGES = {
    "Kernels.md": "A similarity between points.",
    "deep/Ridge Regression.md": f"""
Shrinks the weights.

## The penalty

Kernels, kernels and more kernels.

{FILLER}
## Größe

{"Padding words. " * 40}A naïve estimate by Gauß overshoots. %%HIDDEN%%

{FILLER}""",
    "Scattered.md": "The rate of learning, and learning at any rate, rate or rate.",
    "Together.md": "Choose the learning rate.",
    "CJK.md": "机器学习模型会过拟合。ニューラルネットワーク",
    "Markup.md": "---\ntitle: <img src=x> tags\n---\nWrite `</script><b>bold</b>` in C++.",
    "Draft.md": "---\ndraft: true\n---\nHIDDEN",
    **{f"many/{n}.md": f"Common topic, item{n}." for n in range(70)},
}


@pytest.fixture(scope="module")
def site(module_project):
    module_project.write(PAGES).build()
    return module_project


@pytest.fixture
def page(site, visit):
    return visit(site.url("many/3/"))


def search(page, query):
    page.get_by_label("Search").fill(query)
    expect(page.locator(".search [role=status]")).to_contain_text("page")
    return page.locator(".search-title").all_inner_texts()


def test_a_result_leads_to_its_section_from_disk_and_under_a_sub_path(site, visit):
    with hosted(site.site) as address:
        for url in (site.url("many/3/"), f"{address}many/3/"):
            page = visit(url)
            assert page.locator("script[src*=search]").count() == 0
            page.keyboard.press("/")
            page.keyboard.type("oversh")
            page.keyboard.press("Enter")  # at once, while search may still be loading
            page.wait_for_url("**/deep/ridge-regression/index.html#*")
            expect(page.get_by_role("heading", name="Größe")).to_be_in_viewport()


def test_ranking(page):
    assert search(page, "kern") == ["Kernels", "Ridge Regression"]
    assert search(page, "learning rate") == ["Together", "Scattered"]
    assert search(page, "ridge penalty") == ["Ridge Regression"]
    assert page.locator(".search-section").inner_text() == "The penalty"
    assert search(page, "ridge similarity") == search(page, "HIDDEN") == search(page, "(") == []


def test_matches_are_marked_in_any_script(page):
    marks = {"NAIVE gauss": "naïveGauß", "学习模型": "学习模型", "拟": "拟", "c++": "C++"}
    for query, marked in {**marks, "ネット": "ネット"}.items():
        assert len(search(page, query)) == 1
        assert "".join(page.locator(".search-passage mark").all_inner_texts()) == marked


def test_text_stays_text(page):
    assert search(page, "<b>bold") == ["<img src=x> tags"]
    assert "</script><b>bold</b>" in page.locator(".search-passage").inner_text()
    assert page.locator(".search :is(img, b)").count() == 0


def test_the_keyboard_reaches_every_result(page):
    search(page, "common")
    box = page.get_by_role("combobox")
    expect(page.locator(".search [role=status]")).to_have_text("70 pages")
    for _ in range(69):
        page.keyboard.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", "dd-result-69")
    expect(page.get_by_role("option", selected=True)).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    page.keyboard.press("/")
    expect(box).to_have_value("common/")


def test_a_result_on_the_same_page_closes_the_list(site, visit):
    page = visit(site.url("deep/ridge-regression/"), PHONE, has_touch=True)
    search(page, "overshoots")
    page.get_by_role("option").tap()
    expect(page.get_by_role("listbox")).to_be_hidden()
    expect(page.get_by_role("heading", name="Größe")).to_be_in_viewport()


def test_a_shard_that_does_not_load_is_admitted(site, visit):
    with hosted(site.site) as address:
        page = visit(address)
        page.route("**/search/1.js?*", lambda route: route.abort())
        assert search(page, "common")
        expect(page.locator(".search [role=status]")).to_contain_text("did not load")


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_open_results_are_accessible_and_fit(site, visit, viewport, scheme):
    page = visit(site.url("kernels/"), viewport, color_scheme=scheme)
    search(page, "common")
    box = page.locator(".search-panel").bounding_box()
    assert 0 <= box["x"] <= viewport["width"] - box["width"]
    assert Axe().run(page, context=".search").response["violations"] == []
