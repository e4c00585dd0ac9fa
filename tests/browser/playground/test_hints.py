"""Every hint, tested by doing what its words say."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playground.playing import (
    PATIENCE,
    STEP,
    add_points,
    at_epoch,
    control,
    edit_weight,
    hint_becomes,
    part,
    step_to,
)

OVERFITTED = "data=clusters&noise=1.5&share=10&layers=8,8&optimizer=adam&rate=0.01"


def verdict(page):
    """The hint's kind, once its trials are over."""
    expect(part(page, "hint")).to_have_attribute("aria-busy", "false", **PATIENCE)
    return part(page, "hint").get_attribute("data-kind")


def set_neurons(page, wanted):
    columns = page.locator(".pg-layer:has(.pg-stepper)")
    while more := len(wanted) - columns.count():
        page.get_by_role("button", name=f"{'Add' if more > 0 else 'Remove'} a hidden layer").click()
    for column, units in zip(columns.all(), wanted, strict=True):
        while more := units - column.locator(".pg-node").count():
            column.get_by_role("button", name="Add" if more > 0 else "Remove").click()


def obey(page, instruction):
    if found := re.fullmatch(r"[Ss]et Hidden neurons to (.+)", instruction):
        set_neurons(page, [int(units) for units in re.findall(r"\d", found[1])])
    elif found := re.fullmatch(r"[Ss]et (.+) to (.+)", instruction):
        page.get_by_role("combobox", name=found[1], exact=True).select_option(label=found[2])
    elif found := re.fullmatch(r"[Ss]witch on (.+)", instruction):
        page.get_by_role("button", name=f"(input {found[1]})").click()
    else:
        page.get_by_role("button", name=re.fullmatch(r"[Pp]ress (.+)", instruction)[1]).click()


def promise(page):
    """Which loss a copy reached, what it was, and when."""
    advice = part(page, "advice").inner_text()
    loss, value, epoch = re.search(
        r"a (train|test)\w* loss of (.+) by epoch (\d+)", advice
    ).groups()
    return loss, value, int(epoch)


def follow(page):
    """Do as the hint says, and see its promise kept. Gives the hint that comes next."""
    loss, promised, epoch = promise(page)
    before = part(page, loss).inner_text()
    sentence = re.search(
        r"(?:Set|Switch on|Press) .*?(?=\. A copy)", part(page, "advice").inner_text()
    )
    for instruction in sentence[0].split(", then "):
        obey(page, instruction)
    at_epoch(page, 0)
    step_to(page, epoch)
    assert part(page, loss).inner_text() == promised
    if before not in ("–", "> 999"):
        assert float(promised.removeprefix("< ")) < float(before)
    return verdict(page)


@pytest.mark.parametrize(
    ("settings", "epoch", "kinds"),
    [
        ("data=xor&rate=3", 70, ["fast", "good"]),
        ("data=xor&rate=10", 70, ["fast", "good"]),
        ("data=circles&rate=10", 70, ["fast", "good"]),
        ("data=circles&activation=relu&optimizer=adam&rate=1", 70, ["fast", "good"]),
        ("data=plane&layers=&inputs=x1,x2,x1x1", 8, ["fast", "good"]),
        ("data=xor&layers=&rate=10", 70, ["fast", "small", "good"]),
        ("rate=0.00001", 70, ["slow", "good"]),
        ("batch=1000", 70, ["batch", "good"]),
        ("penalty=l1&strength=0.3", 70, ["penalized", "good"]),
        ("activation=linear", 70, ["activation", "good"]),
        ("layers=2,2,2,2,2,2", 70, ["deep", "small", "good"]),
        ("data=spirals&inputs=x1&layers=", 70, ["features", "good"]),
        ("edits=2,0,0,50", 70, ["stuck", "good"]),
        (OVERFITTED, 300, ["overfit", "level"]),
    ],
)
def test_following_the_advice_cures_the_run(playground, settings, epoch, kinds):
    page = playground(settings)
    step_to(page, epoch)
    assert [verdict(page), *(follow(page) for _ in kinds[1:])] == kinds


def test_a_lucky_copy_does_not_excuse_a_reckless_rate(playground):
    page = playground("data=xor&rate=3&seed=4")
    step_to(page, 70)
    assert verdict(page) == "fast"


def test_a_promise_is_better_than_what_the_reader_has(playground):
    # The first remedy does well on average, but ends on a spike.
    page = playground("data=spirals&optimizer=adam")
    step_to(page, 320)
    verdict(page)
    assert float(promise(page)[1]) < 0.8 * float(part(page, "train").inner_text())


def test_a_run_that_overflows_stops_and_the_advice_cures_it(playground):
    page = playground("data=plane&activation=linear&rate=10")
    part(page, "play").click()
    hint_becomes(page, "fast")
    expect(part(page, "play")).to_have_accessible_name("Play")
    assert follow(page) == "good"


def test_a_lower_rate_without_a_reset_gets_new_advice(playground):
    page = playground("data=circles&rate=10")
    step_to(page, 70)
    control(page, "rate").select_option("0.03")
    hint_becomes(page, "changed")
    step_to(page, 140)
    assert verdict(page) == "stuck"
    assert follow(page) == "good"


def test_one_button_takes_the_advice(playground):
    page = playground("data=xor&layers=&edits=0,0,1,0.1")
    step_to(page, 70)
    assert verdict(page) == "small"
    _, promised, epoch = promise(page)
    # In one task, so that the clock adds no epochs between the two.
    part(page, "step").evaluate(
        f"(step, n) => {{ document.querySelector('[data-part=remedy]').click(); ({STEP})(step, n); }}",
        epoch,
    )
    at_epoch(page, epoch)
    expect(part(page, "train")).to_have_text(promised)
    expect(part(page, "remedy")).to_be_hidden()
    expect(part(page, "play")).to_be_focused()


def test_a_plateau_ends_as_promised(playground):
    page = playground("data=circles&rate=0.01")
    step_to(page, 60)
    assert verdict(page) == "plateau"
    before, (_, promised, epoch) = part(page, "train").inner_text(), promise(page)
    assert step_to(page, epoch) == promised
    assert float(promised) < 0.7 * float(before)


def test_nothing_is_advised_against_noise(playground):
    page = playground("data=spirals&inputs=spiral&layers=&noise=0.4")
    step_to(page, 70)
    assert verdict(page) == "level"
    expect(part(page, "advice")).to_contain_text("With noise")
    expect(part(page, "remedy")).to_be_hidden()


def test_from_no_inputs_and_no_points_to_a_good_fit(playground):
    page = playground("inputs=&alone=true&layers=")
    hint_becomes(page, "inputless")
    page.get_by_role("button", name="(input x1)").click()
    hint_becomes(page, "empty")
    add_points(page, "Class +1", [(0.8, 0.5)])
    add_points(page, "Class −1", [(0.2, 0.5)])
    hint_becomes(page, "ready")
    step_to(page, 1)
    assert verdict(page) == "learning"
    step_to(page, 100)
    assert verdict(page) == "good"


def add_wrong_points(page):
    add_points(page, "Class −1", [(0.5, 0.5), (0.54, 0.5), (0.46, 0.46), (0.5, 0.56)])
    add_points(page, "Class +1", [(0.85, 0.5), (0.15, 0.5), (0.5, 0.15), (0.5, 0.85)])


def add_penalty(page):
    control(page, "penalty").select_option("L1")
    control(page, "strength").select_option("0.1")


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        (add_wrong_points, "level"),
        (add_penalty, "penalized"),
        (lambda page: edit_weight(page, "Layer 1, neuron 1", "bias", 0), "good"),
        (lambda page: control(page, "rate").select_option("10"), "fast"),
    ],
    ids=["points", "penalty", "weight", "rate"],
)
def test_a_run_is_judged_from_its_last_change(playground, change, kind):
    page = playground("data=circles")
    step_to(page, 300)
    assert verdict(page) == "good"
    change(page)
    hint_becomes(page, "changed")
    step_to(page, 340)
    assert verdict(page) != "unstable"
    step_to(page, 500)
    assert verdict(page) == kind


def test_a_change_of_view_is_no_change_to_the_run(playground):
    page = playground("data=clusters")
    step_to(page, 40)
    control(page, "discrete").check()
    step_to(page, 41)
    assert verdict(page) == "good"


def test_idle_neurons_are_marked(playground):
    page = playground("layers=8&penalty=l1&strength=0.01")
    assert page.locator(".pg-idle").count() == 0
    step_to(page, 300)
    expect(part(page, "advice")).to_contain_text("idle neurons", **PATIENCE)
    assert page.locator(".pg-idle").count() >= 2
