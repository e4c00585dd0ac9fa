"""A @live function in a built page, opened from disk."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
import vl_convert
from playwright.sync_api import expect

from ddcore.lab.least_squares import ridge
from ddcore.lab.polynomials import powers
from tests.browser.reading import download, expect_label, gzipped, requests_of
from tests.project import Project

FIGURES = """
import altair as alt
import numpy as np

from ddcore.authoring import figure, value
from ddcore.charts import MODEL, TRAIN, handles, label, live, slider, x_axis, y_axis
from ddcore.lab.least_squares import ridge
from ddcore.lab.polynomials import powers
from helpers import GRID


@figure(alt="A polynomial refits as its points are dragged.")
def refit():
    points = handles("points", x=[-0.5, 0, 0.5, 0.9], y=[1, 0, -1, 0.5])
    lam = slider("lam", [0, 0.01, 1], "Penalty", value=0.01)

    @live(points, lam)
    def fit(points, lam):
        w = ridge(powers(points[:, 0], 9), points[:, 1:], lam)
        return {"x": GRID, "y": (powers(GRID, 9) @ w)[:, 0], "size": np.linalg.norm(w)}

    curve = fit.chart().mark_line(color=MODEL)
    dots = points.chart().mark_circle(color=TRAIN)
    layers = alt.layer(curve, dots, label("size {size:.2f}", 0, 1.5))
    return layers.encode(x_axis("x", "x", (-1, 1)), y_axis("y", "y", (-2, 2)))


@figure(alt="A slow wave.")
def wave():
    @live(slider("k", range(60), "Turns"))
    def made(k):
        z = np.add.outer(GRID, GRID) * k
        slow = np.sin(z[..., None] * np.arange(2000)).sum()
        return {"z": z, "turns": k + 0 * slow}

    return made.field("z", (-1, 1), (-1, 1), domain=(-9, 9))
"""
PAGE = r"""
---
title: Fits
---
The size is []{show=size}, or $\|w\| = \val{size:.2f}$, after []{show=turns} turns.

::: figure refit
:::

::: figure wave
:::
"""
X, Y, GRID = (
    np.array([-0.5, 0, 0.5, 0.9]),
    np.array([[1], [0], [-1], [0.5]]),
    np.linspace(-1, 1, 21),
)
PLAIN = '---\ntitle: Plain\n---\n```vega-lite\n{"data": {"values": [{}]}, "mark": "point"}\n```\n'
FILES = {
    "site.toml": 'url = "https://example.org/"',
    "a/figures.py": FIGURES,
    "a/helpers.py": "import numpy as np\nGRID = np.linspace(-1, 1, 21)",
    "a/index.md": PAGE,
    "plain.md": PLAIN,
}


def size(lam):
    return np.linalg.norm(ridge(powers(X, 9), Y, lam))


@pytest.fixture(scope="module")
def site(module_project):
    module_project.write(FILES).build("--strict")
    return module_project


def figure_of(page, name):
    return page.locator(f"[data-figure={name}]")


def slide(page, name, place):
    figure_of(page, name).locator("[type=range]").fill(str(place))


def test_without_javascript_the_page_has_numpys_numbers(site, visit):
    page = visit(site.url("a"), java_script_enabled=False)
    assert page.locator(".readout").all_inner_texts() == [
        f"{size(0.01):.4g}",
        f"{size(0.01):.2f}",
        "0",
    ]
    expect(page.locator("math .readout")).to_be_visible()
    expect(page.get_by_text(f"size {size(0.01):.2f}").first).to_be_visible()
    assert any(name.endswith(".png") and "cards" in name for name in site.output())


def test_a_move_refits_and_a_singular_matrix_leaves_a_gap(site, visit):
    page = visit(site.url("a"))
    host = figure_of(page, "refit").get_attribute("id")
    curve = page.locator(f"#{host} .live .mark-line path")
    expect_label(page, host, f"size {size(0.01):.2f}")
    before = curve.get_attribute("d")
    slide(page, "refit", 2)
    expect_label(page, host, f"size {size(1):.2f}")
    expect(page.locator("math .readout")).to_have_text(f"{size(1):.2f}")

    rows = list(csv.DictReader(download(page, f"#{host}", "csv").splitlines()))
    heights = [float(row["y"]) for row in rows if "line" in row["layer"]]
    np.testing.assert_allclose(
        heights, (powers(GRID, 9) @ ridge(powers(X, 9), Y, 1))[:, 0], atol=1e-12
    )
    spec = download(page, f"#{host}", "spec")
    assert "live(" not in spec
    assert f"size {size(1):.2f}" in vl_convert.vegalite_to_svg(json.loads(spec))

    slide(page, "refit", 0)  # The point at zero has no features, so with no penalty it is singular.
    expect(page.locator("math .readout")).to_have_text("—")
    assert not curve.get_attribute("d")
    expect(page.locator(f"#{host} .live .mark-symbol path")).to_have_count(4)
    slide(page, "refit", 1)
    expect(curve).to_have_attribute("d", before)


def test_a_slow_program_skips_to_the_latest_move(site, visit):
    page = visit(site.url("a"))
    wave = figure_of(page, "wave")
    wave.scroll_into_view_if_needed()
    expect(wave).to_have_attribute("data-live", "")
    image = wave.locator(".live image")
    before = image.evaluate("e => e.href.baseVal")
    slide(page, "wave", 1)
    expect(page.locator("[data-show=turns]")).to_have_text("1")
    runs = wave.locator("[type=range]").evaluate("""async (input) => {
      const { live } = dd.figures[1];
      let runs = 0;
      live.views[0].addSignalListener("turns", () => runs++);
      for (let k = 2; k < 60; k++) {
        input.value = k;
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }
      while (live.views[0].signal("turns") < 59) await new Promise(requestAnimationFrame);
      return runs;
    }""")
    assert runs <= 2
    expect(page.locator("[data-show=turns]")).to_have_text("59")
    assert image.evaluate("e => e.href.baseVal") != before
    rows = list(csv.DictReader(download(page, "[data-figure=wave]", "csv").splitlines()))
    assert (len(rows), float(rows[-1]["value"])) == (21 * 21, 118)


def test_the_evaluator_is_8_kb_and_loads_only_where_it_is_used(site, visit):
    def evaluator(address):
        page = visit("about:blank")
        files = requests_of(page, site.url(address))
        page.wait_for_selector("[data-live]")
        return [file for file in files if Path(file).name == "live.js"]

    assert not evaluator("plain")
    assert 0 < gzipped(evaluator("a")) <= 8000


def test_an_export_is_live(site, visit):
    assert site.run("export", "a", "--cache", site.cache, "-o", "a.html").returncode == 0
    page = visit((site.folder / "a.html").as_uri())
    slide(page, "refit", 2)
    expect(page.locator("math .readout")).to_have_text(f"{size(1):.2f}")


def test_edits_show_and_mistakes_are_at_the_authors_line(site, tmp_path):
    project = Project(tmp_path, site.cache).write(FILES)
    project.build()
    before = project.output()
    project.write({"a/helpers.py": FILES["a/helpers.py"].replace("-1, 1,", "-1, 0,")}).build()
    scripts = [{n for n in files if "/figures/" in n} for files in (before, project.output())]
    assert len(scripts[1] - scripts[0]) == 2

    project.write({"a/figures.py": FIGURES.replace("1:], lam)", "1:], lam or 1)")})
    assert (
        'a/figures.py:18: error: figure "refit" cannot be made live: Python branches'
        in project.errors()
    )
    project.write({"a/figures.py": f"{FIGURES}\n@value\ndef size():\n    return 1\n"})
    assert 'a/index.md:4: error: "size" is both a @value and a live number' in project.errors()
