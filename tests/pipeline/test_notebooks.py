"""Notebooks among the other pages of a site."""

import re

import pytest

from ddcore.pipeline.documents import FEW_PAGES
from tests.ipynb import SWITCHED_ON, chart, code, notebook, png, printed, raw, shown, text
from tests.project import Project

VEGA_LITE = "application/vnd.vegalite.v5+json"
REMOTE = chart(data={"url": "https://example.org/a.csv"})
STUDY = notebook(
    text("# A study\n[Itself](study.ipynb), [a draft](draft.ipynb) and [text](twin.md)."),
    code("key = 'SECRET'", printed("SECRET"), tags=["remove-cell"]),
    text("## First results", {"unused.png": {"image/png": png(note="SECRET")}}, note="SECRET"),
    code("evaluate()", printed("zebras in /home/SECRET/data\n"), shown({"image/png": png()})),
    text("## Charts"),
    code("", shown({VEGA_LITE: chart(usermeta={"by": "SECRET"})})),
    code("", shown({VEGA_LITE: REMOTE, "image/png": png((33, 11))})),
    colab={"user": "SECRET"},
)
FILES = SWITCHED_ON | {
    "study.ipynb": STUDY,
    "draft.ipynb": notebook(raw("---\ndraft: true\n---"), text("# SECRET")),
    ".ipynb_checkpoints/study-checkpoint.ipynb": notebook(text("# SECRET")),
    "twin.ipynb": notebook(text("# Twin in cells")),
    "twin.md": "# Twin in text\n[To](study.ipynb#First-results) [[study]]\n\n![[study#First results]]",
}


@pytest.fixture(scope="module")
def site(module_project):
    module_project.said = module_project.write(FILES).build().stderr
    return module_project


def test_nothing_private_is_in_any_file(site):
    files = site.output()
    assert [url for url, data in files.items() if b"SECRET" in data or "ipynb" in url] == []
    assert "zebras in ~/data" in site.page("study")


def test_markdown_keeps_its_address_beside_a_notebook_of_its_name(site):
    [other] = site.site.glob("twin-*/index.html")
    assert "<title>Twin in text" in site.page("twin")
    assert "<title>Twin in cells" in other.read_text("utf-8")


def test_links_embeds_and_search_reach_a_notebook(site):
    assert 'href="../study/index.html#first-results"' in site.page("twin")
    assert "zebras" in site.page("twin")
    assert "<svg" not in site.page("twin").partition('class="embed"')[2].partition("Linked")[0]
    assert any(b"zebras" in data for url, data in site.output().items() if "/search/" in url)
    assert re.findall(r"content/(\S+) warning", site.said.replace("cell ", "")) == [
        "study.ipynb:1:2:"
    ]


def test_a_chart_that_cannot_be_drawn_shows_its_stored_picture(site):
    page = site.page("study")
    assert page.count("data-figure=") == 1
    assert 'width="33" height="11"' in page
    assert "study.ipynb:cell 7: notice: a stored chart" in site.said


def test_an_export_holds_the_pictures(site):
    assert site.run("export", "study.ipynb", "-o", "a.html", "--cache", site.cache).returncode == 0
    page = (site.folder / "a.html").read_text("utf-8")
    assert page.count('<img src="data:image/png') == 2
    assert "SECRET" not in page


def test_notebooks_are_left_out_until_they_are_asked_for(project):
    project.write({"a.md": "A", "b.ipynb": notebook(), "c.ipynb": "broken"})
    assert project.build("--strict").stderr.count("notice: 2 notebooks are left out") == 1
    assert not (project.site / "b").exists()
    (project.content / "c.ipynb").unlink()
    assert "notice" not in project.build("--notebooks").stderr
    assert (project.site / "b").exists()


def test_a_new_site_has_them_on(project):
    assert project.run("new", "first").returncode == 0
    assert "\nnotebooks = true\n" in (project.content / "site.toml").read_text()


def test_problems_name_the_cell_and_the_line_in_it(project):
    damaged = code("") | {"outputs": [{"text": 1}]}
    cells = (
        text("---\ndate: never\n---\n\n[a](gone.md)"),
        code("x", tags=["remove-cell"]),
        text("gone", tags=["remove-cell"]),
        text("One\n\n![b](attachment:b.png)"),
        damaged,
        text("\n::: figure nothing\n:::"),
    )
    said = project.write(SWITCHED_ON | {"a.ipynb": notebook(*cells)}).errors()
    assert re.findall(r"a\.ipynb:cell ([\d:]+): (\w+)", said) == [
        *(("1:2", "warning"), ("1:5", "warning"), ("4:3", "warning")),
        *(("5", "error"), ("6:2", "error")),
    ]


def test_an_edit_reruns_no_experiment_and_gives_what_a_fresh_build_gives(tmp_path, shared_cache):
    def edition(colour):
        return {"a.ipynb": notebook(code(colour, shown({"image/png": png(colour=colour)})))}

    project = Project(tmp_path, shared_cache)
    project.write(SWITCHED_ON | edition("red") | {"experiments/e.py": "def run(): return {'n': 7}"})
    assert "experiments/e.py" in project.build().stderr
    [before] = project.site.glob("_assets/notebooks/*")
    assert "experiments/e.py" not in project.write(edition("blue")).build().stderr
    assert not before.exists()
    fresh = Project(tmp_path / "other", shared_cache)
    fresh.write(SWITCHED_ON | edition("blue") | {"experiments/e.py": "def run(): return {'n': 7}"})
    fresh.build()
    assert project.output() == fresh.output()


def test_so_many_that_workers_render_them(project):
    cells = {n: code("", shown({"image/png": png((n, 5))})) for n in range(1, FEW_PAGES + 2)}
    project.write(SWITCHED_ON | {f"{n}.ipynb": notebook(cell) for n, cell in cells.items()})
    project.build("--jobs", 2)
    assert len(list(project.site.glob("_assets/notebooks/*.png"))) == len(cells)
    assert 'width="7" height="5"' in project.page("7")
