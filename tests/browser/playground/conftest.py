import re

import pytest
from playwright.sync_api import expect

from tests.browser.playground.playing import PATIENCE, part
from tests.project import Project

BARE = """---
title: Only the playground
{files}
---

<div id="playground" class="wide"></div>

::: data playground_data
:::
"""


@pytest.fixture(scope="session")
def article(tmp_path_factory, shared_cache):
    project = Project(tmp_path_factory.mktemp("playground"), shared_cache)
    folder = project.copy_article("playground").content / "playground"
    source = (folder / "index.md").read_text(encoding="utf-8")
    files = re.search(r"^script:.*?(?=\n---)", source, re.MULTILINE | re.DOTALL)[0]
    (folder / "bare.md").write_text(BARE.format(files=files), encoding="utf-8")
    project.build()
    return project


@pytest.fixture
def url(article):
    return article.url("playground")


@pytest.fixture
def playground(visit, article):
    """Opens a set-up. Without the article around it, the playground loads several times sooner."""

    def open_with(settings="", *arguments, in_article=False, **options):
        url = article.url("playground" if in_article else "playground/bare")
        page = visit(f"{url}#playground?{settings}", *arguments, **options)
        expect(part(page, "hint")).to_have_attribute("data-kind", re.compile("."), **PATIENCE)
        return page

    return open_with
