"""The live playground, used as a reader would use it, from file://."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.playground.playing import (
    PATIENCE,
    add_points,
    at_epoch,
    control,
    edit_weight,
    hint_becomes,
    part,
    picture,
    step_to,
)
from tests.chromium import DESKTOP, PHONE

LARGEST = "layers=8,8,8,8,8,8&inputs=x1,x2,x1x1,x2x2,x1x2,sin1,sin2,r,phi,spiral"


def test_step_and_reset_repeat_a_run_and_new_weights_do_not(playground):
    page = playground("data=clusters")
    first = step_to(page, 1)
    assert float(step_to(page, 2)) < float(first)
    part(page, "reset").click()
    at_epoch(page, 0)
    assert step_to(page, 1) == first
    part(page, "reseed").click()
    expect(part(page, "epoch")).to_have_text("0")
    assert step_to(page, 1) != first


def test_a_pinned_run_stays_through_a_change(playground):
    page = playground()
    loss = step_to(page, 1)
    part(page, "pin").click()
    page.locator("[name=activation]").select_option("ReLU")
    expect(part(page, "pinned")).to_contain_text(re.compile(f"Activation Tanh → ReLU.*{loss}"))
    with_pin = picture(page, "curves")
    part(page, "pin").click()
    expect(part(page, "pinned")).to_be_hidden()
    assert picture(page, "curves") != with_pin


def press(name):
    return lambda page: page.get_by_role("button", name=name).click()


def test_a_pin_names_each_change_as_its_control_does(playground):
    page = playground("strength=0.1")
    part(page, "pin").click()
    control(page, "discrete").check()
    expect(part(page, "pinned")).to_have_text(re.compile("^Pinned"))
    changes = {
        "x₁² switched on": press("input x1 squared"),
        "x₂ switched off": press("(input x2)"),
        "Hidden neurons 4–2 → 4–3": press("Add a neuron in layer 2"),
        "new weights": press("New weights"),
        "data regenerated": press("Regenerate"),
        "Data Circles → XOR": lambda page: page.get_by_role("radio", name="XOR").check(),
        "Noise 0.0 → 0.3": lambda page: control(page, "noise").fill("0.3"),
        "Training share 50% → 70%": lambda page: control(page, "share").fill("70"),
        "Learning rate 0.03 → 0.00001": lambda page: control(page, "rate").select_option("0.00001"),
        "Optimizer SGD → Adam": lambda page: control(page, "optimizer").select_option("Adam"),
        "Batch size 10 → All": lambda page: control(page, "batch").select_option("All"),
        "Penalty None → L2": lambda page: control(page, "penalty").select_option("L2"),
        "Penalty rate 0.1 → 1": lambda page: control(page, "strength").select_option("1"),
        "your points 0 → 1": lambda page: add_points(page, "Class +1", [(0.2, 0.2)]),
        "Mine only off → on": lambda page: control(page, "alone").check(),
        "weights edited": lambda page: edit_weight(page, "Output neuron", "bias", 2),
    }
    for words, change in changes.items():
        change(page)
        expect(part(page, "pinned")).to_contain_text(f"Since the pin: {words}.")
        part(page, "pin").dblclick()


def test_a_huge_loss_is_written_without_an_exponent(playground):
    page = playground("data=plane&layers=&edits=0,0,0,1000")
    expect(part(page, "train")).to_have_text("> 999")


COVERED = """(controls) => {
  const results = ["map", "curves", "test", "play"].map((name) => document.querySelector(`[data-part=${name}]`));
  const shows = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const hit = (share) => document.elementFromPoint(left + width / 2, top + height * share);
    return [0.1, 0.9].every((share) => element.contains(hit(share)));
  };
  return controls.filter((control) => {
    control.scrollIntoView({ block: "nearest", behavior: "instant" });
    return ![control, ...results].every(shows);
  }).map((control) => control.outerHTML);
}"""


@pytest.mark.parametrize("size", [(360, 720), (320, 568), (720, 360), (768, 1024), (1280, 560)])
def test_the_result_is_in_sight_from_every_control(playground, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = playground("data=xor&rate=10", viewport, in_article=True)
    # A long list of changes and some advice make the tallest status bar.
    part(page, "pin").click()
    page.evaluate("location.hash = 'playground?rate=3&batch=5&penalty=l2&noise=0.1&seed=2'")
    edit_weight(page, "Output neuron", "bias", 2)
    step_to(page, 70)
    expect(part(page, "remedy")).to_be_visible(**PATIENCE)
    controls = page.locator("#playground :is(button, select, input):visible")
    assert controls.count() > 50
    assert controls.evaluate_all(COVERED) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_the_keyboard_reaches_points_neurons_and_weights(playground):
    page = playground("layers=2")
    page.get_by_role("radio", name="Class +1").press("Space")
    for key in ["ArrowRight", "ArrowUp", "ArrowUp", "Enter"]:
        part(page, "map").press(key)
    page.wait_for_url(re.compile(r"points=0\.5,1,1"))
    page.get_by_role("button", name="Add a neuron in layer 1").focus()
    for key in ["Enter", "Enter", "Tab", *["ArrowDown"] * 3, "Enter"]:
        page.keyboard.press(key)
    expect(part(page, "showing")).to_have_text("Layer 1, neuron 4")
    before = part(page, "train").inner_text()
    page.get_by_label("bias", exact=True).fill("-9")
    expect(part(page, "train")).not_to_have_text(before)


def test_canvases_follow_the_theme(playground):
    page = playground(color_scheme="light")
    light = picture(page, "heat")
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    page.wait_for_function(
        "(light) => document.querySelector('[data-part=heat]').toDataURL() !== light", arg=light
    )


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_the_largest_network_fits_and_passes_axe(playground, viewport, scheme):
    page = playground(LARGEST, viewport, in_article=True, color_scheme=scheme)
    page.get_by_role("button", name="Layer 1, neuron 1").click()
    part(page, "pin").click()
    expect(part(page, "pinned")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    assert Axe().run(page, context="#playground").response["violations"] == []


@pytest.mark.parametrize("scripts", [True, False])
def test_a_recorded_run_stands_in_without_javascript(visit, url, scripts):
    page = visit(url, java_script_enabled=scripts)
    assert page.locator("#recorded-run").is_visible() != scripts
    assert page.locator("#playground").is_visible() == scripts
    assert page.locator("[data-setup]").first.is_visible() == scripts


def test_it_trains_inside_a_one_file_export(article, visit):
    file = article.folder / "alone.html"
    done = article.run("export", "playground", "-o", file, "--cache", article.cache)
    assert done.returncode == 0, done.stderr
    page = visit(f"{file.as_uri()}#playground?data=clusters")
    part(page, "play").click()
    hint_becomes(page, "good")
