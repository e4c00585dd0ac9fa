"""Claims, previews, margin notes, copy buttons and wide math, as a reader meets them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.chromium import PHONE

LONG = "+".join(f"x_{{{n}}}" for n in range(40))
FILES = {
    "figures.py": '''
        from ddcore.authoring import claim

        @claim
        def small():
            """One is less than two."""
            return 1 < 2
    ''',
    "refs.bib": "@misc{toy, title={Small Sets}, year=2021} @misc{two, title={More}, year=2022}",
    "b.md": "---\ntitle: Generalization, notwithstanding\nbibliography: refs.bib\n---\n"
    "So [@toy; @two] say.[^a][^b]\n\n[^a]: One.\n[^b]: Two.",
    "a.md": f"""
        ---
        bibliography: refs.bib
        ---
        It [stays small]{{claim=small}} [@toy].[^a]

        [^a]: Beside the text.

        #### Deep

        ${LONG}$ and $${LONG}$$

        > [!warning] Mind
        > - [x] `done`

        | | b |
        |---|---|
        | 1 | 2 |

        ```python
        def f(x):  # one
            return len("a") < 1
        ```
    """,
}
CARD = ".note-card:popover-open"


@pytest.fixture(scope="module")
def url(module_project):
    module_project.write(FILES).build("--strict")
    return module_project.url("a")


def test_a_claim_opens_beside_itself_and_closes_again(visit, url):
    page = visit(url)
    claim = page.locator(".claim")
    claim.click(position={"x": 5, "y": 10})
    expect(page.locator(CARD)).to_contain_text("One is less than two.")
    assert 0 < page.locator(CARD).bounding_box()["y"] - claim.bounding_box()["y"] < 50
    claim.click(position={"x": 5, "y": 10})
    expect(page.locator(CARD)).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_claim_opens_by_keyboard(visit, url, scripts):
    page = visit(url, java_script_enabled=scripts)
    page.get_by_label("What was checked").press("Enter")
    expect(page.locator(CARD)).to_be_visible()


@pytest.mark.parametrize("action", ["hover", "focus"])
def test_a_citation_previews(visit, url, action):
    page = visit(url)
    getattr(page.locator(".cite a"), action)()
    expect(page.locator(CARD)).to_contain_text("Small Sets")
    page.keyboard.press("Escape")
    expect(page.locator(CARD)).to_have_count(0)


def test_a_footnote_is_in_the_margin_of_a_wide_screen(visit, url):
    page = visit(url)
    text, note = (page.locator(part).bounding_box() for part in (".prose", ".margin-note"))
    assert text["x"] + text["width"] < note["x"] < 1280 - note["width"]


def test_on_a_phone_one_tap_previews_and_the_next_follows(visit, url):
    page = visit(url, PHONE, has_touch=True)
    expect(page.locator(".margin-note")).to_be_hidden()
    page.tap(".note-ref a")
    expect(page.locator(CARD)).to_contain_text("Beside the text.")
    assert page.url == url
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.tap(".note-ref a")
    expect(page).to_have_url(url + "#note-1")


def test_on_a_phone_each_citation_and_note_is_a_fingers_target(visit, url):
    page = visit(url.replace("/a/", "/b/"), PHONE, has_touch=True, is_mobile=True)
    reached = page.locator("[data-preview]").evaluate_all("""(links) => links.map((link) => {
      const { x, y, width, height } = link.getBoundingClientRect();
      const hits = (dx, dy) => document.elementFromPoint(x + width / 2 + dx, y + height / 2 + dy);
      return [-11.5, 11.5].every((by) => hits(by, 0) == link && hits(0, by) == link);
    })""")
    assert reached == [True] * 4


def test_on_a_phone_the_next_articles_title_breaks_only_between_words(visit, url):
    lines = (
        visit(url, PHONE)
        .locator(".onward a")
        .evaluate("""(card) => {
      const range = new Range(), title = card.lastChild;
      return [...title.data.matchAll(/\\S+/g)].map(({ 0: word, index }) => {
        range.setStart(title, index), range.setEnd(title, index + word.length);
        return range.getClientRects().length;
      });
    }""")
    )
    assert lines == [1, 1]


def test_copy(visit, url):
    page = visit(url, permissions=["clipboard-read", "clipboard-write"])
    page.click(".copy")
    expect(page.locator(".copy")).to_have_text("Copied")
    assert (
        page.evaluate("navigator.clipboard.readText()")
        == 'def f(x):  # one\n    return len("a") < 1'
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_accessibility_rule_is_broken(visit, url, scheme):
    page = visit(url, PHONE, color_scheme=scheme)
    assert [found["id"] for found in Axe().run(page).response["violations"]] == []
