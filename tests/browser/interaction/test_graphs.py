"""A computation graph that steps and a slider drive."""

import csv

import pytest
from playwright.sync_api import expect

from tests.browser.reading import download, expect_label, scroll_to
from tests.chromium import DESKTOP, PHONE
from tests.project import Project

FIGURES = """
from ddcore.authoring import figure
from ddcore.charts import graph, live, slider


@figure(alt="The loss and its gradient follow the weight.")
def neuron():
    @live(slider("w", [-1, 0, 1, 2], "Weight", value=1))
    def run(w):
        z = 3 * w
        return {"z": z, "loss": z**2, "dw": 6 * z}

    return graph(
        [("x", "z"), ("w", "z"), ("z", "loss")],
        labels={"z": "z = {z:.1f}", "loss": "L = {loss:.1f}", ("z", "loss"): "square"},
        gradients={"w": "{dw:.1f}"},
        weights={("x", "z"): "w"},
        params=run,
    )
"""
PAGE = """# Backwards

:::: scrolly neuron id=walk
::: step highlight=x,z id=forward
Forward.
:::
::: step reveal=w.grad highlight=w,w->z id=back
Back.
:::
::::
""" + ("\n\nWords to scroll past." * 30)


@pytest.fixture(scope="module")
def site(module_project):
    module_project.write({"figures.py": FIGURES, "index.md": PAGE}).build("--strict")
    return module_project


@pytest.mark.parametrize(("viewport", "axis"), [(DESKTOP, "x"), (PHONE, "y")])
def test_a_step_reveals_a_gradient_and_a_slider_changes_it(site, visit, viewport, axis):
    page = visit(site.url(), viewport)

    def part(name):
        return page.locator(f'#walk .live:not(.fading) [data-part="{name}"]')

    scroll_to(page, "#forward")
    expect_label(page, "walk", "L = 9.0")
    assert part("loss").bounding_box()[axis] > part("x").bounding_box()[axis] + 120
    for name, opacity in {"x->z": "1", "w->z": "0.22", "w.grad": "0"}.items():
        expect(part(name)).to_have_css("opacity", opacity)
    scroll_to(page, "#back")
    for name, opacity in {"x->z": "0.22", "w->z": "1", "w.grad": "1"}.items():
        expect(part(name)).to_have_css("opacity", opacity)
    expect(part("w.grad")).to_have_text("18.0")
    page.locator("#walk .showing [type=range]").fill("-1")
    expect(part("w.grad")).to_have_text("−18.0")
    expect(part("x->z")).to_have_css("stroke", "rgb(194, 69, 12)")
    rows = list(csv.DictReader(download(page, "#walk .showing", "csv").splitlines()))
    assert {row["part"]: row["text"] for row in rows}["z"] == "z = −3.0"


def test_without_javascript_each_step_has_its_picture(site, visit):
    page = visit(site.url(), PHONE, java_script_enabled=False)
    expect(page.locator('#forward [data-part="loss"]:visible')).to_have_css("opacity", "0.22")
    expect(page.locator('#forward [data-part="w.grad"]')).to_have_count(0)
    expect(page.locator('#back [data-part="w.grad"]:visible')).to_have_text("18.0")


def test_an_unknown_part_is_an_error_at_its_step(site, tmp_path):
    files = {"figures.py": FIGURES, "index.md": PAGE.replace("x,z", "nope")}
    errors = Project(tmp_path, site.cache).write(files).errors()
    assert 'index.md:4: error: step sets highlight=nope, but figure "neuron" has no such' in errors
