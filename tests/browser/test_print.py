"""What is on the paper, read back from a PDF."""

import io
import subprocess

import pytest
from pypdf import PdfReader

from tests.browser.reading import expect_label, scroll_to
from tests.chromium import PHONE, find_chromium
from tests.samples import ARTICLE, PROSE

FOLDED = """
Plain words.

> [!note]- A callout
> Callout words.

:::: details A box
Box words.

::: details Another inside it
Inner words.
:::
::::

<details><summary>Written as HTML</summary>

Raw words.

</details>

::: code listed.py open=false
:::
"""
INSIDE = ["Plain words", "Callout words", "Box words", "Inner words", "Raw words", "listed_words"]


@pytest.fixture(scope="module")
def site(module_project):
    files = {"folded/index.md": FOLDED, "folded/listed.py": "listed_words = 1\n"}
    files["curves/index.md"] = PROSE + "\nOutside, at []{show=K figure=walk}.\n"
    module_project.write(ARTICLE | files).build("--strict")
    return module_project


def words_of(pdf):
    pages = PdfReader(io.BytesIO(pdf)).pages
    return " ".join(word for page in pages for word in page.extract_text().split())


@pytest.mark.parametrize("scripts", [True, False])
def test_shut_boxes_and_listings_print_and_stay_shut_on_screen(visit, site, scripts):
    page = visit(site.url("folded"), java_script_enabled=scripts)
    printed = words_of(page.pdf())
    assert [words for words in INSIDE if words not in printed] == []
    assert not page.get_by_text("Box words").is_visible()


def test_an_older_browser_opens_them_while_it_prints(visit, site):
    page = visit(site.url("folded"), before="CSS.supports = () => false")
    page.get_by_text("A callout").click()
    for event, count in (("beforeprint", 5), ("afterprint", 1)):
        page.evaluate("(event) => dispatchEvent(new Event(event))", event)
        assert page.locator("main details[open]").count() == count


@pytest.mark.usefixtures("browser")
def test_text_prints_before_its_font_has_loaded(site, tmp_path):
    pdf = tmp_path / "page.pdf"
    flags = ["--headless", "--no-sandbox", "--disable-background-networking"]
    flags += [f"--user-data-dir={tmp_path}", f"--print-to-pdf={pdf}"]
    subprocess.run([find_chromium(), *flags, site.url("folded")], check=True, capture_output=True)
    printed = words_of(pdf.read_bytes())
    assert [words for words in INSIDE if words not in printed] == []


def test_each_number_describes_the_picture_printed_with_it(visit, site):
    page = visit(site.url("curves") + "#alone?K=6")
    expect_label(page, "alone", "K=6")
    scroll_to(page, "#step-4")
    page.locator("#step-4 input").fill("8")
    expect_label(page, "walk", "K=8")
    printed = words_of(page.pdf()).replace(" .", ".")
    assert "Fourth, at 5." in printed
    assert "K=8" not in printed
    assert "at 8" not in printed
    assert "K=6" in printed
    assert "It ends at 6.0." in printed


def test_a_chart_made_live_on_a_phone_keeps_its_shape_on_paper(visit, site):
    page = visit(site.url("curves") + "#alone", PHONE)
    expect_label(page, "alone", "K=3")
    shape = "e => e.offsetWidth / e.offsetHeight"
    before = page.locator("#alone .picture").evaluate(shape)
    # Printing lays the page out again, and runs no script before it paints.
    page.evaluate("dd.figures.forEach(({ live }) => live && (live.mount = () => {}))")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 900})
    assert page.locator("#alone .picture").evaluate(shape) == pytest.approx(before, abs=0.02)
