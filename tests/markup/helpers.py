"""Rendering without a folder, and reading what came out."""

import re
from html import unescape
from html.parser import HTMLParser

from ddcore.markup import render
from ddcore.model import Config, Page, Unreadable


class NoFiles:
    def follow(self, href, origin):
        return None

    look_up = follow

    def text(self, name, origin):
        raise Unreadable("there are no files")


def alone(text, computed=None, title=""):
    page = Page("page.md", "page/", text, title=title, name="page")
    return render(page, Config("Site"), computed, NoFiles(), figure_languages=["vega-lite"])


def html(text):
    return alone(text).html


def words(markup):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", markup)).replace("\xa0", " ").split())


def formulas(markup):
    return [words(found) for found in re.findall(r"<math.*?</math>", markup, re.S)]


def problems(document):
    return [(found.line, found.severity, found.message) for found in document.problems]


def only_problem(document, line, severity, fragment):
    [found] = document.problems
    assert (found.line, found.severity) == (line, severity)
    assert fragment in f"{found.message} {found.hint}"


class Structure(HTMLParser):
    """Tags and text, without the theme's wrappers, for comparing two renderers."""

    def __init__(self, markup):
        super().__init__()
        self.parts, self.in_code, self.in_anchor = [], False, False
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.in_code |= tag == "pre"
        self.in_anchor = attrs.get("class") == "anchor"
        if tag not in ("div", "span") and not self.in_anchor:
            kept = [f"{k}={attrs[k]}" for k in ("start", "href", "src", "title") if attrs.get(k)]
            self.parts.append(("open", self._name(tag), *kept))

    def handle_endtag(self, tag):
        self.in_code &= tag != "pre"
        if tag not in ("div", "span", "hr", "br", "img") and not self.in_anchor:
            self.parts.append(("close", self._name(tag)))
        self.in_anchor = False

    def handle_data(self, data):
        text = data if self.in_code else "".join(data.split())
        if text and self.parts and self.parts[-1][0] == "text":
            text = self.parts.pop()[1] + text
        if text:
            self.parts.append(("text", text))

    @staticmethod
    def _name(tag):
        return {"s": "del", "th": "td"}.get(tag, re.sub(r"h\d", "heading", tag))
