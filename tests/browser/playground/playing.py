"""What a reader does and sees in the playground."""

from playwright.sync_api import expect

PATIENCE = {"timeout": 120_000}
STEP = "(step, epochs) => { while (epochs--) step.click(); }"


def part(page, name):
    return page.locator(f'#playground [data-part="{name}"]')


def control(page, name):
    return page.locator(f"#playground [name={name}]")


def picture(page, name):
    return part(page, name).evaluate("(canvas) => canvas.toDataURL()")


def hint_becomes(page, kind):
    expect(part(page, "hint")).to_have_attribute("data-kind", kind, **PATIENCE)


def at_epoch(page, epoch):
    expect(part(page, "epoch")).to_have_text(str(epoch), **PATIENCE)


def step_to(page, epoch):
    """Train a paused run by single epochs, so that the clock has no say. Gives the training loss."""
    part(page, "step").evaluate(STEP, epoch - int(part(page, "epoch").inner_text()))
    at_epoch(page, epoch)
    return part(page, "train").inner_text()


def add_points(page, label, places):
    """Each place is a share of the map's width and of its height."""
    page.get_by_role("radio", name=label).check()
    size = part(page, "map").bounding_box()["width"]
    for x, y in places:
        part(page, "map").click(position={"x": x * size, "y": y * size})


def edit_weight(page, neuron, weight, value):
    page.get_by_role("button", name=neuron).click()
    page.get_by_label(weight, exact=True).fill(str(value))
    expect(part(page, "edits")).to_be_visible()
