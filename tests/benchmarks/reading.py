"""The reader's side, in Chromium, at full speed and with the CPU slowed fourfold."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks import workloads
from tests.benchmarks.building import our_site
from tests.benchmarks.generators import ours
from tests.benchmarks.measuring import row, table
from tests.browser.reading import SHIFTS, gzipped, requests_of
from tests.chromium import DESKTOP, launch

# Milliseconds from an action to the end of the script, style and layout that it causes.
_TOOLS = """
window.frame = () => new Promise(requestAnimationFrame);
window.cost = async (action) => {
  await frame();
  const started = performance.now();
  action();
  for (let turn = 0; turn < 200; turn++) await null;  // Vega works through promises.
  document.body.getBoundingClientRect();
  return performance.now() - started;
};
"""
_GO_LIVE = """async (host) => {
  const started = performance.now();
  host.scrollIntoView();
  while (host.querySelector("[data-figure]:not([data-live])") || host.matches("figure:not([data-live])")) await frame();
  return performance.now() - started;
}"""
_STEP = """async (step) => {
  step.scrollIntoView();
  const times = [await frame()];
  while (times.at(-1) - times[0] < 600) times.push(await frame());
  return times.slice(1).map((time, i) => time - times[i]);
}"""
_SLIDE = """async (input) => {
  input.scrollIntoView({ block: "center" });
  await new Promise((rested) => setTimeout(rested, 800));
  const costs = [];
  for (let i = 0; i < 16; i++) costs.push(await cost(() => {
    input.value = +input.min + (input.max - input.min) * ((i * 0.618) % 1);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }));
  return costs;
}"""
_TRAIN = """async () => {
  const epoch = () => +document.querySelector("[data-part=epoch]").textContent.replace(",", "");
  const [first, started] = [epoch(), await frame()];
  let frames = 1;
  while ((await frame()) - started < 4000) frames++;
  return [(epoch() - first) / 4, frames / 4];
}"""
_TYPE = """async (input, words) => {
  const costs = [];
  for (let i = 1; i <= words.length; i++) costs.push(await cost(() => {
    input.value = words.slice(0, i);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }));
  return costs;
}"""


def open_page(browser, file, slowdown):
    page = browser.new_page(viewport=DESKTOP)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.add_init_script(SHIFTS + _TOOLS)
    return page, requests_of(page, file.as_uri())


def go_live(page):
    hosts = page.locator(".scrolly, figure.chart:visible").element_handles()
    return [host.evaluate(_GO_LIVE) for host in hosts]


def frames_of(step):
    return step.evaluate(_STEP)


def _read(browser, file, slowdown):
    page, files = open_page(browser, file, slowdown)
    paint = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    live, loading = go_live(page), page.evaluate("shifted")
    steps = [median(frames_of(step)) for step in page.locator("[data-step]").element_handles()]
    sliders = page.locator(".control [type=range]:visible").element_handles()
    moves = [median(slider.evaluate(_SLIDE)) for slider in sliders] or [0.0]
    shifts = loading, page.evaluate("shifted") - loading
    page.close()
    timings = paint, max(live), median(steps), max(steps), median(moves), max(moves)
    return gzipped(files) / 1000, timings, shifts


def _built(options):
    site = our_site(options.scratch)
    site.build()
    return site.folder / "site"


def article_pages(options):
    return sorted(_built(options).glob("[!_]*/index.html"))


def reader(options):
    pages = article_pages(options)
    timings = ("First paint", "Slowest going live", "Median step", "Slowest step")
    timings += ("Median slider", "Slowest slider")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        table("Article", "No JS, KB", "Live, KB", *timings, "Shift in loading", "Shift in use")
        for file in pages:
            plain = browser.new_page(java_script_enabled=False)
            still = gzipped(requests_of(plain, file.as_uri())) / 1000
            plain.close()
            (size, fast, shifts), (_, slow, more) = (_read(browser, file, n) for n in (1, 4))
            pairs = (f"{a:,.0f} / {b:,.0f}" for a, b in zip(fast, slow, strict=True))
            row(
                file.parent.name,
                still,
                size,
                *pairs,
                *(round(most, 4) for most in map(max, shifts, more, strict=True)),
            )


def playground(options):
    url = (_built(options) / "playground/index.html").as_uri()
    setup = "data=spirals&inputs=x1,x2,x1x1,x2x2,x1x2,sin1,sin2&layers=8,8"
    table("Playground, 7-8-8-1, speed set to", "Epochs a second", "Frames a second")
    with sync_playwright() as playwright:
        for speed in (600, 2000):
            page = launch(playwright).new_page(viewport=DESKTOP)
            page.add_init_script(_TOOLS)
            page.goto(f"{url}#playground?{setup}&speed={speed}", wait_until="networkidle")
            page.click("[data-part=play]")
            page.wait_for_timeout(1500)
            row(speed, *map(float, page.evaluate(_TRAIN)))
            page.close()


def search(options):
    site = ours(options.scratch / "ours", workloads.prose_site(1000, options.seed))
    site.build()
    writer = workloads.Writer(options.seed)
    queries = [writer.words(count) for count in (1, 1, 2, 2, 3, 3)]
    table("Search of 1,000 pages", "Median keystroke, ms", "Slowest, ms")
    with sync_playwright() as playwright:
        for slowdown in (1, 4):
            page, _ = open_page(
                launch(playwright), site.folder / "site/part0/page1/index.html", slowdown
            )
            box = page.get_by_role("search").locator("input")
            box.fill(queries[0])
            page.get_by_role("option").first.wait_for()
            page.wait_for_timeout(2000 * slowdown)
            costs = [cost for query in queries for cost in box.evaluate(_TYPE, query)]
            row(f"CPU slowed {slowdown}x", median(costs), max(costs))
            page.close()
