"""How a site's articles stand to each other: reading order, tags and backlinks."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from ddcore.addresses import tag_address
from ddcore.model import Article, Config


class PageGroup(Struct, frozen=True):
    """A series, or the other articles of one folder."""

    title: str
    description: str
    articles: list[Article]
    is_series: bool = False


class Navigation:
    def __init__(self, config: Config, articles: Sequence[Article]) -> None:
        self.home = next((article for article in articles if not article.page.address), None)
        self.groups = _groups(config, [a for a in articles if a.page.address])
        self.group = {a.page.path: group for group in self.groups for a in group.articles}
        # One series leads into the next; other pages lead to their folder's.
        in_series = [a for group in self.groups if group.is_series for a in group.articles]
        chains = [in_series, *(group.articles for group in self.groups if not group.is_series)]
        pairs = [pair for chain in chains for pair in pairwise(chain)]
        self.next = {before.page.path: after for before, after in pairs}
        self.previous = {after.page.path: before for before, after in pairs}
        self.backlinks: dict[str, list[Article]] = {}
        self.tags: dict[str, PageGroup] = {}  # by address
        for article in articles:
            document = article.document
            for path in {link.target.path for link in document.links} - {article.page.path}:
                self.backlinks.setdefault(path, []).append(article)
            for address, tag in {tag_address(tag): tag for tag in document.tags}.items():
                self.tags.setdefault(address, PageGroup(f"#{tag}", "", [])).articles.append(article)

    def around(self, article: Article) -> dict[str, object]:
        """Under the names that templates know."""
        path = article.page.path
        return {
            "shelf": self.group.get(path),
            "previous": self.previous.get(path),
            "next": self.next.get(path),
            "backlinks": self.backlinks.get(path, ()),
        }


def _groups(config: Config, articles: list[Article]) -> list[PageGroup]:
    rest = {article.page.path: article for article in articles}
    groups = [
        PageGroup(
            series.title, series.description, [rest.pop(p) for p in series.paths if p in rest], True
        )
        for series in config.series
    ]
    folders: dict[str, list[Article]] = {}
    for article in rest.values():
        folders.setdefault(_folder(article), []).append(article)
    for folder, members in sorted(folders.items()):
        title = folder.replace("/", " / ") or ("More" if config.series else "Articles")
        # Newest first; the sort is stable, so undated pages keep the order of their names.
        groups.append(
            PageGroup(title, "", sorted(members, key=lambda a: a.page.date, reverse=True))
        )
    return [group for group in groups if group.articles]


def _folder(article: Article) -> str:
    """The folder that lists a page. A folder's own index is listed one level up."""
    depth = article.page.address.count("/") - 1
    return "/".join(article.page.folder.split("/")[:depth])
