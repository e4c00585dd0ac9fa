"""The set-up in the address, and through links, reloads and the Back button."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playground.playing import (
    PATIENCE,
    at_epoch,
    control,
    edit_weight,
    hint_becomes,
    part,
    picture,
    step_to,
)
from tests.chromium import DESKTOP, PHONE


def test_the_address_holds_the_whole_set_up(playground, visit):
    page = playground()
    for name in ["Input x1 times x2", "Add a hidden layer", "Remove a neuron in layer 1"]:
        page.get_by_role("button", name=name).click()
    part(page, "regenerate").click()
    page.get_by_role("radio", name="XOR").check()
    page.locator("[name=optimizer]").select_option("Adam")
    page.locator("[name=noise]").fill("0.3")
    page.get_by_role("radio", name="Class −1").check()
    part(page, "map").click(position={"x": 60, "y": 60})
    page.wait_for_url(re.compile(r"layers=3,2,2&pg.points=-3\.\d+,3\.\d+,-1&pg.inputs=x1,x2,x1x2"))
    twin = visit(page.url)
    assert step_to(twin, 1) == step_to(page, 1)
    assert picture(twin, "heat") == picture(page, "heat")


def test_a_mistyped_address_is_named_and_the_rest_is_kept(playground):
    page = playground("data=xor&layers=99&rate=fast&<b>=1")
    expect(part(page, "advice")).to_contain_text("“layers”, “rate”, “<b>”")
    expect(page.get_by_role("radio", name="XOR")).to_be_checked()


@pytest.mark.parametrize(
    "edits", ["3,0,0,1", "0,4,0,1", "0,0,3,1", "0,0.5,0,1", "0,0,0,1e9", "0,0"]
)
def test_an_edit_to_no_weight_of_the_network_is_named(playground, edits):
    page = playground(f"layers=4,2&edits={edits}")
    expect(part(page, "advice")).to_contain_text("“edits”")
    expect(part(page, "edits")).to_be_hidden()


def test_edited_weights_last_until_they_are_undone_or_the_shape_changes(playground, visit):
    page = playground()
    plain = part(page, "train").inner_text()
    edit_weight(page, "Layer 2, neuron 2", "from 3", -4.125)
    page.wait_for_url(re.compile("edits=1,1,3,-4.125"))
    edited = step_to(page, 1)
    part(page, "reset").click()
    at_epoch(page, 0)
    assert step_to(page, 1) == edited
    twin = visit(page.url)
    twin.get_by_role("button", name="Layer 2, neuron 2").click()
    expect(twin.get_by_label("from 3")).to_have_value("-4.13")
    twin.get_by_role("button", name="Remove a hidden layer").click()
    expect(part(twin, "edits")).to_be_hidden()
    part(page, "undo").click()
    expect(part(page, "train")).to_have_text(plain)


@pytest.mark.parametrize(
    "wander",
    [
        lambda page: page.locator('main a[href="#the-playground"]').first.click(),
        lambda page: page.locator('[data-step] a[href^="#"]').first.click(),
        lambda page: page.locator("[data-figure=lift] [type=range]").press("ArrowLeft"),
    ],
    ids=["link", "step", "figure"],
)
def test_a_reload_keeps_the_set_up_wherever_the_address_has_gone(visit, url, wander):
    page = visit(url)
    page.get_by_role("radio", name="Spirals").check()
    edit_weight(page, "Output neuron", "bias", 2)
    page.wait_for_url(re.compile("edits="))
    loss = step_to(page, 1)
    wander(page)
    page.wait_for_url(re.compile(r"#(?!playground)"))
    page.reload()
    expect(page.get_by_role("radio", name="Spirals")).to_be_checked()
    expect(part(page, "edits")).to_be_visible()
    assert step_to(page, 1) == loss


def test_a_figure_and_the_playground_share_the_address(visit, url):
    page = visit(f"{url}?from=feed")
    slider = "[data-figure=lift] [type=range]"
    page.locator(slider).press("ArrowLeft")
    page.wait_for_url(re.compile(r"t=0\.95"))
    page.get_by_role("radio", name="Spirals").check()
    page.wait_for_url(re.compile(r"\?from=feed&pg\.data=spirals"))
    for last_used, shown in [(None, "#playground"), (slider, "[data-figure=lift]")]:
        if last_used:
            page.locator(last_used).press("ArrowLeft")
            page.wait_for_url(re.compile(r"t=0\.9(?!5)"))
        shared = visit(page.url)
        expect(shared.locator(slider)).to_have_value(page.locator(slider).input_value())
        expect(shared.get_by_role("radio", name="Spirals")).to_be_checked()
        expect(shared.locator(shown)).to_be_in_viewport(ratio=0.5)


def test_a_set_up_in_the_fragment_opens_and_can_be_shared_again(playground, visit):
    page = playground("data=xor&rate=0.1&layers=3&points=1,2,-1;0.5,0,1", in_article=True)
    for opened in (page, visit(page.url)):
        expect(part(opened, "map")).to_be_in_viewport()
        expect(control(opened, "rate")).to_have_value("0.1")
        assert opened.url.endswith("&pg.layers=3&pg.points=1,2,-1;0.5,0,1#playground")
    page.evaluate("location.hash = 'playground?data=bumps'")
    expect(control(page, "rate")).to_have_value("0.03")
    page.go_back()
    expect(control(page, "rate")).to_have_value("0.1")


def test_back_from_a_link_finds_the_run_where_it_was(playground):
    page = playground("data=xor", in_article=True)
    step_to(page, 5)
    control(page, "rate").select_option("0.1")
    page.locator('main a[href="#the-playground"]').first.click()
    page.go_back()
    hint_becomes(page, "changed")
    step_to(page, 6)
    expect(control(page, "rate")).to_have_value("0.1")
    hint_becomes(page, "changed")


def test_it_works_where_the_address_may_not_change(visit, url):
    refuse = "history.pushState = history.replaceState = () => { throw new Error(); }"
    page = visit(url, before=refuse)
    page.locator("[data-setup=xor_product]").click()
    hint_becomes(page, "good")


def test_every_step_loads_its_set_up_and_leads_back(visit, url):
    page = visit(url)
    setups = page.evaluate("PG.recorded.setups")
    buttons = page.locator("[data-step] [data-setup]")
    assert buttons.evaluate_all("(all) => all.map((b) => b.dataset.setup)") == list(setups)
    for name, setup in setups.items():
        button = page.locator(f"[data-setup={name}]")
        button.click()
        page.wait_for_function(
            """(setup) => Object.entries(setup).every(([key, value]) =>
                 (new URLSearchParams(location.search).get(`pg.${key}`) ?? `${PG.DEFAULTS[key]}`)
                   === `${value}`)""",
            arg=setup,
        )
        expect(part(page, "play")).to_have_accessible_name("Pause")
        expect(part(page, "map")).to_be_in_viewport()
        part(page, "back").click()
        expect(button).to_be_in_viewport()


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_back_leads_to_the_step_and_forward_to_its_run(visit, url, viewport):
    page = visit(url, viewport, reduced_motion="reduce")
    for name, data in [("xor_hidden", "XOR"), ("spirals_polar", "Spirals")]:
        step = page.locator(f"[data-step]:has([data-setup={name}])")
        step.evaluate("(step) => step.scrollIntoView()")
        step.locator("[data-setup]").click()
        expect(part(page, "epoch")).not_to_have_text("0", **PATIENCE)
        control(page, "batch").select_option("5")
        page.wait_for_url(re.compile("batch=5[&#]"))
        page.go_back()
        expect(part(page, "play")).to_have_accessible_name("Play")
        expect(step).to_have_attribute("aria-current", "step")
        expect(step.locator("[data-setup]")).to_be_in_viewport()
        expect(step.locator("[data-setup]")).to_be_focused()
        page.go_forward()
        expect(part(page, "map")).to_be_in_viewport()
        expect(page.get_by_role("radio", name=data)).to_be_checked()
        expect(control(page, "batch")).to_have_value("5")
        expect(part(page, "epoch")).not_to_have_text("0")


@pytest.mark.parametrize("engine", ["firefox", "webkit"], indirect=True, scope="module")
def test_other_browsers_keep_the_set_up_of_a_page_on_disk(engine, url, tmp_path):
    hint = "document.querySelector('[data-part=hint]').dataset.kind"
    engine.go(f"{url}#playground?data=xor&rate=10")
    engine.click("[data-part=play]")
    engine.wait_for(f"{hint} == 'fast'")
    (tmp_path / "screenshot.png").write_bytes(engine.screenshot())
    engine.run("document.querySelector('[data-setup=circles_squares]').click()")
    engine.wait_for(f"{hint} == 'good'")
    engine.run("history.back()")
    engine.wait_for("document.activeElement.dataset.setup == 'circles_squares'")
    engine.run("(window.left = true, location.reload())")
    engine.wait_for("!window.left && document.querySelector('[data-key=x1x1][aria-pressed=true]')")
