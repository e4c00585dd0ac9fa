import pytest
from playwright.sync_api import expect

from tests.browser.reading import SHIFTS, expect_label, scroll_to
from tests.chromium import DESKTOP, PHONE, hosted
from tests.samples import ARTICLE

STEPS = {
    "step-1": ("walk", "K=1 tone=low"),
    "step-2": ("walk", "K=5 tone=high"),
    "step-3": ("walk", "</script>"),
    "step-4": ("walk", "K=5 tone=high"),
    "step-5": ("last", "K=9 tone=low"),
    "step-6": ("last", "K=10 tone=low"),
}
LANDSCAPE = {"width": 720, "height": 360}
TALL = {
    "tall/figures.py": """
        import altair as alt
        from ddcore.authoring import figure
        from ddcore.charts import data

        LINE = alt.Chart(data(x=[0, 1])).mark_line().encode(x="x:Q", y="x:Q")

        @figure
        def panels():
            return [LINE] * 5

        @figure
        def joined():
            return LINE & LINE & (LINE | LINE)
    """,
    "tall/index.md": "".join(
        f":::: scrolly {name} layout=center\n::: step\n[One](#step-1) step.\n:::\n::::\n\n"
        for name in ("panels", "joined")
    ),
}


@pytest.fixture(scope="module")
def site(module_project):
    module_project.write(ARTICLE | TALL | {"plain.md": "Only words."}).build("--strict")
    return module_project


@pytest.fixture(params=["file", "http"])
def url(request, site):
    with hosted(site.site) as address:
        yield site.url("curves") if request.param == "file" else f"{address}curves/"


def resize(page, viewport):
    page.evaluate("window.resized = false, addEventListener('resize', () => (resized = true))")
    page.set_viewport_size(viewport)
    page.wait_for_function("resized")


def expect_step(page, step):
    expect(page.locator(f"#{step}")).to_have_attribute("aria-current", "step")
    expect_label(page, *STEPS[step])


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE, LANDSCAPE])
def test_jumps_either_way_land_on_the_right_picture_with_no_layout_shift(visit, site, viewport):
    page = visit(site.url("curves"), viewport, before=SHIFTS)
    page.wait_for_function("document.fonts.status == 'loaded'")
    page.evaluate("new Promise((done) => setTimeout(() => done((shifted = 0)), 200))")
    for number, block in zip([4, 1, 6, 3, 2, 5], ["start", "center"] * 3, strict=True):
        scroll_to(page, f"#step-{number}", block)
        expect_step(page, f"step-{number}")
    assert page.evaluate("shifted") == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_fast_scrolling_ends_on_the_last_step(visit, site):
    page = visit(site.url("curves"))
    for _ in range(12):
        page.mouse.wheel(0, 900)
    page.locator("#step-6[aria-current]").wait_for()
    scroll_to(page, "#step-6")
    expect_step(page, "step-6")


def test_an_anchor_a_reload_and_a_resize_keep_the_step(visit, url):
    page = visit(f"{url}#step-2")
    expect_step(page, "step-2")
    scroll_to(page, "#step-5")
    expect_step(page, "step-5")
    page.reload()
    expect_step(page, "step-5")
    for viewport in (LANDSCAPE, {"width": 1280, "height": 1500}, PHONE):
        resize(page, viewport)
        expect_step(page, "step-5")
        expect(page.locator("#step-5")).to_be_in_viewport()
    scroll_to(page, "#step-2")
    expect_step(page, "step-2")
    expect(page.locator("#walk .showing .live svg")).to_have_attribute("width", "328")


def test_a_number_passes_through_its_stops_unless_motion_is_reduced(visit, site):
    watch = """() => { window.seen = new Set(); new MutationObserver(() => seen.add(
        document.querySelector('#walk .live .role-mark text').textContent.split(' ')[0]
      )).observe(document.querySelector('#walk .live'), { subtree: true, childList: true }) }"""
    seen = {}
    for motion in ("no-preference", "reduce"):
        page = visit(site.url("curves") + "#step-1", reduced_motion=motion)
        expect_step(page, "step-1")
        page.evaluate(watch)
        scroll_to(page, "#step-2")
        expect_step(page, "step-2")
        seen[motion] = set(page.evaluate("[...seen]"))
    assert seen["reduce"] == {"K=5"}
    assert seen["no-preference"] & {"K=2", "K=3", "K=4"}


def test_entering_a_step_resets_what_the_reader_changed(visit, site):
    page = visit(site.url("curves") + "#step-4")
    page.locator("#step-4 input").fill("8")
    expect_label(page, "walk", "K=8")
    expect(page.locator("#step-4 .readout")).to_have_text("8")
    for step in ("step-3", "step-4"):
        scroll_to(page, f"#{step}")
        expect_step(page, step)
    expect(page.locator("#step-4 input")).to_have_value("5")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE, LANDSCAPE])
def test_a_tall_figure_never_hides_the_text(visit, site, viewport):
    page = visit(site.url("tall"), viewport)
    for step in ("#step-1", "#step-2"):
        scroll_to(page, step)
        assert page.locator(f"{step} p a").evaluate("""(link) => {
          const { x, y } = link.getBoundingClientRect();
          return document.elementFromPoint(x + 5, y + 5) == link;
        }""")


def test_in_a_short_window_a_centred_picture_stays_legible(visit, site):
    page = visit(site.url("curves") + "#step-5", LANDSCAPE)
    expect_step(page, "step-5")
    assert page.locator("#last .live text").first.bounding_box()["height"] >= 11


def test_arrow_keys_step(visit, site):
    page = visit(site.url("curves") + "#step-1")
    expect_step(page, "step-1")
    for key, step in [("ArrowRight", "step-2"), ("ArrowRight", "step-3"), ("ArrowLeft", "step-2")]:
        page.keyboard.press(key)
        expect_step(page, step)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_without_javascript_every_step_shows_its_own_picture(visit, site, viewport):
    page = visit(site.url("curves"), viewport, java_script_enabled=False)
    for step, (_, words) in STEPS.items():
        expect(page.locator(f"#{step} [data-figure] text:visible", has_text=words)).to_have_count(1)


def test_on_paper_each_step_is_beside_its_picture(visit, site):
    page = visit(site.url("curves"), {"width": 700, "height": 900})
    page.emulate_media(media="print")
    expect(page.locator("#walk .stage")).to_be_hidden()
    text, picture = (
        page.locator(f"#step-2 {part}").bounding_box() for part in (".step-text", ".picture")
    )
    assert text["x"] + text["width"] <= picture["x"]


def test_if_the_runtime_cannot_load_the_drawn_steps_still_follow(visit, site):
    with hosted(site.site) as address:
        page = visit(f"{address}plain/")
        page.route("**/runtime.js", lambda route: route.abort())
        page.goto(f"{address}curves/#step-2")
        expect(page.locator("#walk .showing text:visible", has_text="K=5")).to_have_count(1)


def test_a_page_without_figures_loads_no_runtime(visit, site):
    assert visit(site.url("plain")).evaluate("[...dd.loading.keys()]") == []
