"""Tables as the reader sees them."""

import pytest

from tests.browser.test_print import words_of
from tests.chromium import PHONE

FIGURES = """
from ddcore.authoring import table

@table(formats={"x": "g"})
def mixed():
    return {"x": [1.5, -120.25, 3.125, 7.0]} | {f"wide{n}": [f"last{n}"] * 4 for n in range(14)}

@table
def long():
    return {"heading": [f"row{n}." for n in range(120)]}
"""
POINTS = """cells => cells.map(cell => {
  const range = new Range(), end = cell.textContent.split(".")[0].length;
  range.setStart(cell.firstChild, 0), range.setEnd(cell.firstChild, end);
  return range.getBoundingClientRect().right;
})"""


@pytest.fixture(scope="module")
def site(module_project):
    text = "::: table mixed\n:::\n\n::: table long\n:::\n"
    module_project.write({"a/index.md": text, "a/figures.py": FIGURES}).build("--strict")
    return module_project


def test_on_a_phone(site, visit):
    page = visit(site.url("a"), PHONE, java_script_enabled=False)
    points = page.locator("#table-mixed td:first-child").evaluate_all(POINTS)
    assert len(points) == 4
    assert max(points) - min(points) < 0.5
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    box = page.locator("#table-long .table-box")
    assert box.evaluate("box => (box.scrollTop = 2000, box.scrollTop)") == 2000
    assert box.locator("th").bounding_box()["y"] == pytest.approx(box.bounding_box()["y"], abs=1)


def test_paper_has_every_row_and_column(site, visit):
    printed = words_of(visit(site.url("a")).pdf())
    assert all(f"row{n}." in printed for n in range(120))
    assert "last13" in printed
    assert printed.count("heading") > 1


def test_an_edit_to_the_table_reaches_the_page(site):
    site.write({"a/figures.py": FIGURES.replace("row{n}", "line{n}")}).build("--strict")
    assert "line119." in site.page("a")
    site.write({"a/figures.py": FIGURES.replace('"x": "g"', '"y": "g"')})
    assert "figures.py:3: error" in site.errors()
    site.write({"a/figures.py": FIGURES}).build()
