"""What a reader does and sees."""

import gzip
from pathlib import Path

from playwright.sync_api import expect

SHIFTS = """
window.shifted = 0;
new PerformanceObserver((list) => list.getEntries().forEach((e) => (shifted += e.value)))
  .observe({ type: "layout-shift", buffered: true });
"""


def scroll_to(page, selector, block="start"):
    page.locator(selector).evaluate("(e, block) => e.scrollIntoView({ block })", block)


def expect_label(page, host, words):
    """The visible figure of `host` is live, and its chart says `words`."""
    figure = page.locator(f"#{host}[data-live], #{host} .showing[data-live]")
    expect(figure.locator(".live:not(.fading) text", has_text=words)).to_be_visible(timeout=20_000)


def requests_of(page, url):
    """Go to `url`. The set that this returns goes on collecting the files that the page loads."""
    files = set()
    page.on(
        "request",
        lambda r: r.url.startswith("file:") and files.add(Path.from_uri(r.url).as_posix()),
    )
    page.goto(url, wait_until="networkidle")
    return files


def gzipped(files):
    return sum(len(gzip.compress(Path(file).read_bytes())) for file in files)
