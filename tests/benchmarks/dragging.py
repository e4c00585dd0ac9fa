"""Figures with a @live function, dragged in Chromium."""

import gzip
import math
import re
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from tests.benchmarks.measuring import row, table
from tests.benchmarks.reading import go_live, open_page
from tests.browser.reading import gzipped
from tests.chromium import launch
from tests.project import Project

# Pyodide 314 with numpy, measured once on the same ridge. This does not fetch it.
PYODIDE_BYTES, PYODIDE_MILLISECONDS = 11_800_000, 2600
_FIGURES = """
import altair as alt
import numpy as np

from ddcore.authoring import figure
from ddcore.charts import data, handles, live, x_axis, y_axis
from ddcore.lab import nn
from ddcore.lab.landscapes import Ravine, descend
from ddcore.lab.least_squares import ridge
from ddcore.lab.random_features import soft_steps, spread_knots

RNG = np.random.default_rng({seed})
X, GRID, KNOTS = np.linspace(-2, 2, 36), np.linspace(-2, 2, 200), spread_knots(RNG, 256, 36, 2.2)
POINTS = handles("points", x=X, y=np.sin(2 * X) + RNG.normal(0, 0.2, 36))
AXES = x_axis("x", "x", (-2.2, 2.2)), y_axis("y", "y", (-2, 2))


def fit(points):
    w = ridge(soft_steps(points[:, 0], KNOTS), points[:, 1], 0.1)
    return {{"x": GRID, "y": soft_steps(GRID, KNOTS) @ w}}


@figure
def refit():
    return alt.layer(live(POINTS)(fit).chart().mark_line(), POINTS.chart()).encode(*AXES)


@figure
def fixed():
    return alt.layer(alt.Chart(data(**fit(POINTS.start))).mark_line(), POINTS.chart()).encode(*AXES)


@figure
def race():
    start = handles("start", x=-1.5, y=1)

    @live(start)
    def paths(start):
        racers = [nn.SGD(0.05), nn.Momentum(0.02), nn.RMSprop(0.01), nn.Adam(0.05)]
        w = np.array([descend(each, Ravine(20, 0.4).gradient, start[0], 200) for each in racers])
        return {{"x": w[..., 0], "y": w[..., 1], "t": np.arange(201), "racer": np.arange(4)[:, None]}}

    lines = paths.chart().mark_line().encode(color="racer:N", order="t:Q")
    return alt.layer(lines, start.chart()).encode(*AXES)
"""
# From a move's event to the end of the first frame in which the curve has changed.
_WATCH = """() => {
  window.costs = [];
  const curve = () => document.querySelector(".live .mark-line path").getAttribute("d");
  const painted = () => new Promise((resume) => requestAnimationFrame(() => scheduler.postTask(resume, { priority: "user-blocking" })));
  addEventListener("pointermove", async () => {
    const [started, before] = [performance.now(), curve()];
    do await painted(); while (curve() === before);
    costs.push(performance.now() - started);
  }, true);
}"""


def _moves(browser, file, slowdown, count):
    page, _ = open_page(browser, file, slowdown)
    go_live(page)
    box = page.locator("[data-handle]").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y)
    page.evaluate(_WATCH)
    for move in range(1, count + 1):
        page.mouse.move(x + 30 + 30 * math.cos(move / 3), y + 30 * math.sin(move / 3))
        page.wait_for_function(f"costs.length >= {move}")
    costs = page.evaluate("costs")
    page.close()
    return float(median(costs)), float(quantiles(costs, n=20)[-1])


def _load(browser, file):
    """Bytes of script, and milliseconds from asking for the first of them until the chart is live."""
    page = browser.new_page()
    files = set()
    page.on("request", lambda r: r.url.endswith(".js") and files.add(file.from_uri(r.url)))
    page.add_init_script("""new MutationObserver((changes) => {
      if (changes.some((change) => change.addedNodes[0]?.src?.includes("runtime"))) window.asked ??= performance.now();
      if (changes.some((change) => change.attributeName)) window.alive ??= performance.now();
    }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-live"] })""")
    page.goto(file.as_uri())
    taken = page.wait_for_function("window.alive - window.asked").json_value()
    page.close()
    return gzipped(files), taken


def _program_bytes(site, file):
    script = site / re.search(r'data-chart="([^"]+)', file.read_text("utf-8"))[1]
    code = re.search(r'"code":"((?:[^"\\]|\\.)*)"', script.read_text("utf-8"))[1]
    return len(gzip.compress(code.replace('\\"', '"').encode()))


def live(options):
    project = Project(options.scratch / "live", options.scratch / "live-cache")
    names = ("refit", "race", "fixed")
    project.write({f"{name}.md": f"# Drag\n\n::: figure {name}\n:::\n" for name in names})
    project.write({"figures.py": _FIGURES.format(seed=options.seed)}).build()
    refit, race, fixed = (project.site / name / "index.html" for name in names)
    table("The evaluator", "KB gzipped")
    row("`live.js`", gzipped(project.site.glob("_assets/**/live.js")) / 1000)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        table(
            "Dragging", "Program, KB", "Median move, ms", "95th percentile", "Both, CPU slowed 4x"
        )
        for name, file in (
            ("Ridge, 36 points, 256 features", refit),
            ("Four optimizers, 200 steps", race),
        ):
            fast, slow = (_moves(browser, file, n, 40 * options.runs) for n in (1, 4))
            row(
                name,
                _program_bytes(project.site, file) / 1000,
                *fast,
                "{:.0f} / {:.0f}".format(*slow),
            )
        pairs = [(_load(browser, refit), _load(browser, fixed)) for _ in range(3 * options.runs)]
    size, time = (median(ours[at] - plain[at] for ours, plain in pairs) for at in (0, 1))
    table("Added to the ridge chart", "`@live`", "Pyodide with numpy", "Ratio")
    row("KB gzipped", size / 1000, PYODIDE_BYTES / 1000, f"{PYODIDE_BYTES / size:,.0f}x")
    ratio = f"{PYODIDE_MILLISECONDS / time:,.0f}x" if time > 0 else "below the noise"
    row("Going live, ms", float(time), float(PYODIDE_MILLISECONDS), ratio)
