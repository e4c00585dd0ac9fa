"""One article as one file."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from ddcore.addresses import page_url, slug
from ddcore.model import Page
from ddcore.pipeline.builder import Built, Options, build_content, open_runner
from ddcore.problems import BuildError, suggest
from ddcore.site.single_file import SingleFile, check_destination, save
from ddcore.sources import Content, discover
from ddcore.workers import Progress


def export_page(
    name: str, options: Options, output: Path, on_progress: Callable[[Progress], None]
) -> Built:
    check_destination(output)
    content = discover(options.content, notebooks=options.notebooks)
    page = _named(name, content)

    def find() -> Content:
        now = discover(options.content, notebooks=options.notebooks)
        return _only(_named(page.path, now), now)

    with open_runner(options, on_progress) as runner:
        built = build_content(find, replace(options, alone=True), runner)
        if not built.failed:
            url = page_url(page.address)
            single = SingleFile(url, built.files, options.url or content.config.url)
            save(single.fold(built.files[url]().decode()), output)
    return built


def _named(name: str, content: Content) -> Page:
    """By address, by path, or by the last part of its address if no other page shares that."""
    names = {page.address.strip("/") or "index": page for page in content.pages}
    bare = name.strip("/").removesuffix(".md").removesuffix(".ipynb")
    wanted = "/".join(map(slug, bare.split("/")))
    exact = [page for page in content.pages if name == page.path]
    exact = exact or [page for known, page in names.items() if known == wanted]
    found = exact or [page for known, page in names.items() if known.endswith(f"/{wanted}")]
    if len(found) != 1:
        hint = suggest(name, names, "name it by its address, such as my-article")
        raise BuildError(
            f'"{name}" names {"several pages" if found else "no published page"}; {hint}'
        )
    return found[0]


def _only(page: Page, content: Content) -> Content:
    # An embedded note may bring figures from any folder.
    folders = [f for f in content.python_folders if f == page.folder or "![[" in page.body]
    problems = [problem for problem in content.problems if problem.path in (page.path, "site.toml")]
    return replace(content, pages=(page,), python_folders=tuple(folders), problems=tuple(problems))
