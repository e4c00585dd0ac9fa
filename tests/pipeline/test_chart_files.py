"""A chart's data file is read in one way, whether a fence or a figures.py names it."""

import pytest

FENCE = """```vega-lite\n{"data": {"url": "%s"}, "mark": "text", "encoding": {"text": {"field": "v"}}}\n```"""
FIGURES = """
import altair as alt
from ddcore.authoring import figure
@figure
def f(): return alt.Chart("%s").mark_text().encode(text="v:N")
"""


def article(how, url):
    if how == "fence":
        return {"a/index.md": FENCE % url}
    return {"a/index.md": "::: figure f\n:::", "a/figures.py": FIGURES % url}


@pytest.mark.parametrize("how", ["fence", "function"])
def test_an_edit_reaches_the_page(project, how):
    for word in ("first", "second"):
        project.write(article(how, "../rows.csv") | {"rows.csv": f"v\n{word}"}).build()
        assert f">{word}</text>" in project.page("a")


@pytest.mark.parametrize("how", ["fence", "function"])
@pytest.mark.parametrize("url", ["../../outside.csv", "missing.csv", ".private/rows.csv"])
def test_a_file_that_the_content_does_not_show_is_refused(project, how, url):
    project.write(article(how, url) | {"../outside.csv": "v\n1", "a/.private/rows.csv": "v\n1"})
    assert f'"{url}" is not in the content folder' in project.errors()
