"""Drawings typed into one page leave each other, and the page, alone."""

import io

from PIL import Image

from tests.chromium import PHONE

DRAWING = """
<svg width="700" height="100" class="COLOR">
<style><![CDATA[
  :root { --own: COLOR } .shape, g > #box { fill: var(--own) } a, p::before { font-size: 3px }
  @keyframes paint { to { fill: COLOR } } .moving { animation: paint 0s forwards }
]]></style>

<defs><linearGradient id="shade"><stop stop-color="COLOR"/></linearGradient>
    <g id="glyph"><rect class="shape" width="140" height="100"/></g></defs>

<g><rect id="box" width="140" height="100"/></g>
<rect x="140" width="140" height="100" fill="url('#shade')"/>
<use href="#glyph" x="280"/>
<rect class="moving" x="420" width="140" height="100"/>
<script>{
  const made = document.createElementNS("http://www.w3.org/2000/svg", "path");
  made.setAttribute("d", "M560 0h140v100h-140z");
  made.classList.add("shape");
  document.querySelector("svg.COLOR").append(made);
}</script>
</svg>
"""


def test_twins(project, visit):
    red, blue = (DRAWING.replace("COLOR", color) for color in ("red", "blue"))
    project.write({"a.md": f"A [link](#box).\n{red}\n![[b]]\n\n## Box", "b.md": blue})
    project.build("--strict")
    page = visit(project.url("a"), PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for color, expected in [("red", (255, 0, 0)), ("blue", (0, 0, 255))]:
        image = Image.open(io.BytesIO(page.locator(f"svg.{color}").screenshot())).convert("RGB")
        assert image.height < 50
        assert [image.getpixel((x, 20)) for x in range(30, 328, 66)] == [expected] * 5
    assert page.locator("#box").evaluate("e => e.tagName") == "H2"
    assert page.get_by_text("link").evaluate("e => parseFloat(getComputedStyle(e).fontSize)") > 12
