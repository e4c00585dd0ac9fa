"""Where a link leads. Each one that resolves is recorded, since only then is its file published."""

import re
from urllib.parse import quote, unquote

from ddcore.addresses import href, page_url, slug
from ddcore.markup.context import SourceFile
from ddcore.model import Link, Target
lazy from ddcore.pictures import svg

EXTERNAL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:|//")
STATE = re.compile(r"(.*?)(\?[\w.-]+=.*)?", re.S)  # "#figure?K=3" also sets a figure's controls
LOCAL_OR_SCRIPT = re.compile(r"(?:file|javascript|vbscript|attachment):", re.I)
LIQUID_TAG = r"\{[{%][^{}\n]{0,300}+\}\}?"
LIQUID_ROOT = r"(?:\{\{-? *site\.(?:github\.)?(?:url|baseurl|base_url) *-?\}\}/*)+"
LIQUID_FILTERED = r"""\{\{-? *["']/?([^"']*)["'] *\|[^{}]*(?:_url|site\.\w*url) *-?\}\}"""
LIQUID_LINK = r"/?\{%-? *(post_url|link) +/?(\S+?) *-?%\}"


def resolve(file: SourceFile, address: str, line: int, what: str = "link") -> str | None:
    """The href for an address as the author wrote it, or None after a warning."""
    address = _without_liquid(address) if "{" in address else address
    if file.attachment and address.startswith(("attachment:", "data:image/")):
        return file.attachment(address, line)
    if address.startswith("data:image/"):
        return svg.clean_data_url(address)
    if address in ("", "#") or (EXTERNAL.match(address) and not LOCAL_OR_SCRIPT.match(address)):
        return address
    rest, _, fragment = address.partition("#")
    path, mark, query = rest.partition("?")
    target = file.context.library.follow(unquote(path), file.path) if path else itself(file)
    if target is None:
        missing(file, unquote(path), line, what)
        return None
    return link_to(file, target, unquote(fragment), line, mark + query)


def missing(file: SourceFile, name: str, line: int, what: str) -> None:
    file.warn(
        line,
        f'the {what} "{name}" leads to no published page or file',
        "check the name; drafts and files outside the content folder are never published",
    )


def itself(file: SourceFile) -> Target:
    return Target("page", file.path, page_url(file.page.address))


def link_to(file: SourceFile, target: Target, fragment: str, line: int, query: str = "") -> str:
    context, is_page = file.context, target.kind == "page"
    if fragment and is_page:
        name, state = STATE.fullmatch(fragment).groups("")  # type: ignore[union-attr]
        name = name.removeprefix("user-content-")  # as GitHub's own ids start
        fragment = (name and _anchor(file, target, name)) + state
    checked = is_page and fragment != "top"  # which browsers know without an anchor
    context.links.append(Link(target, fragment if checked else "", file.path, line))
    suffix = f"#{quote(fragment, safe='?=&,:')}" if fragment else ""
    if fragment and target.path == context.page.path:
        return suffix
    return href(target.url, context.page.address) + query + suffix


def _anchor(file: SourceFile, target: Target, fragment: str) -> str:
    """A fragment names a heading in any spelling, unless the author gave a place that very id."""
    if (plain := anchor_of(fragment)) == fragment:
        return plain
    page = file.page if target.path == file.path else file.context.library.page(target.path)
    own = rf"""(?:\b(?:id|name) *= *["']?|\{{:? ?#){re.escape(fragment)}(?![\w-])"""
    return fragment if fragment in page.body and re.search(own, page.body) else plain


def anchor_of(fragment: str) -> str:
    last = fragment.rstrip("#").rpartition("#")[2]  # Obsidian's "Heading#Subheading"
    return f"block-{slug(last)}" if last.startswith("^") else slug(last) or "section"


def _without_liquid(address: str) -> str:
    """The path that a Jekyll site's address stands for, from the top of the folder."""
    address = re.sub(LIQUID_FILTERED, r"/\1", re.sub(LIQUID_ROOT, "/", address))
    return re.sub(
        LIQUID_LINK, lambda tag: f"/{tag[2]}" if tag[1] == "link" else f"{tag[2]}.md", address
    )
