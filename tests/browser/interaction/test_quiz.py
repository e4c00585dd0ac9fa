"""Questions, answered by mouse and keys, with no JavaScript, and on paper."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.reading import expect_label, scroll_to

FIGURES = """
from ddcore.authoring import figure
from ddcore.charts import label, unbound

@figure(alt="A number.")
def number():
    return label("seen {seen}", 0, 0).add_params(*unbound(seen=0)).properties(height=80)
"""
PAGE = """
# Questions

::: quiz id=one
What does more data do to the variance, $\\sigma^2 / n$?

- [ ] Raises it

  Look at where $n$ stands.
- [ ] Leaves it as it was
- [x] Lowers it

  Errors average out.

The bias stays.
:::

::: quiz id=many
Which of these are penalties?

- [x] Ridge
- [ ] Momentum

  That is an optimizer.
- [x] Lasso
- [ ] Softmax
:::

::: solution
It is four.
:::

:::: scrolly number id=walk
::: step id=ask
::: quiz seen=1 id=bet
Will it change?

- [x] Yes
- [ ] No
:::
:::
::: step seen=2 id=after
Later.
:::
::::
"""


@pytest.fixture(scope="module")
def url(module_project):
    module_project.write({"figures.py": FIGURES, "index.md": PAGE}).build("--strict")
    return module_project.url()


def feedback(page, quiz):
    texts = page.locator(f"#{quiz} :is(.feedback, .explanation):visible").all_inner_texts()
    return [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize("scripts", [True, False])
def test_an_answer_shows_its_own_feedback(visit, url, scripts):
    page = visit(url, java_script_enabled=scripts)
    assert feedback(page, "one") == []
    page.get_by_text("Leaves it").click()
    assert feedback(page, "one") == ["Incorrect.", "The bias stays."]
    page.get_by_text("Lowers it").click()
    assert feedback(page, "one") == ["Correct. Errors average out.", "The bias stays."]

    page.get_by_label("Ridge").check()
    page.get_by_label("Momentum").check()
    assert feedback(page, "many") == []
    page.get_by_text("Check", exact=True).click()
    assert feedback(page, "many") == [
        "Correct.",
        "Incorrect. That is an optimizer.",
        "Correct. You missed this one.",
    ]

    expect(page.get_by_text("It is four.")).to_be_hidden()
    page.get_by_text("Solution").click()
    expect(page.get_by_text("It is four.")).to_be_visible()


def test_arrow_keys_pass_an_option_without_choosing_it(visit, url):
    page = visit(url)
    page.get_by_label("Raises it").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    assert feedback(page, "one") == []
    page.keyboard.press("Space")
    assert feedback(page, "one")[0].startswith("Correct.")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_an_answer_sets_the_figure_whenever_its_step_is_current(visit, url):
    page = visit(url, reduced_motion="reduce")
    scroll_to(page, "#ask")
    expect_label(page, "walk", "seen 0")
    page.get_by_label("No", exact=True).click()
    expect_label(page, "walk", "seen 1")
    scroll_to(page, "#after")
    expect_label(page, "walk", "seen 2")
    scroll_to(page, "#ask")
    expect_label(page, "walk", "seen 1")


def test_paper_has_every_verdict_and_the_solution(visit, url):
    page = visit(url)
    page.emulate_media(media="print")
    assert len(feedback(page, "one")) == 4
    assert feedback(page, "many")[2:] == ["Correct.", "Incorrect."]
    expect(page.get_by_text("Check", exact=True)).to_be_hidden()
    assert "It is four." in page.locator("main").inner_text()


def test_an_unknown_parameter_is_an_error_at_the_quiz(project):
    project.write({"figures.py": FIGURES, "index.md": PAGE.replace("seen=1", "sen=1")})
    assert 'index.md:34: error: quiz sets "sen"' in project.errors()
