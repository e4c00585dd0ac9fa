"""The pages that Hugo withholds because of the date, or of another page's front matter."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import PurePosixPath

from ddcore.problems import Problem, notice, warning
from ddcore.sources.drafts import WITHHELD
from ddcore.sources.pages import PageFile

_KEEP = 'write "draft: false" in its front matter to publish it, or "draft: true" to keep it back'


def withheld(sources: Mapping[str, PageFile], problems: list[Problem]) -> set[str]:
    """Decided anew in each build, since the answer changes with the time."""
    now = datetime.now().astimezone()
    off = {p: why for p, source in sources.items() if (why := _out_of_season(source, now))}
    problems += [notice(p, f"{why}, {WITHHELD}") for p, why in off.items() if not sources[p].draft]
    private = {*off, *(path for path, source in sources.items() if source.draft)}
    heads = {p for p in private if p.endswith("/index.md")}
    if not heads and not any(source.cascade for source in sources.values()):
        return private
    is_hugo = any(PurePosixPath(path).name == "_index.md" for path in sources)
    for path in sources.keys() - private:
        own = sources[path].keys
        for above, section in _indexes(path, "_index.md", sources):
            if marks := [sure for key, sure in section.cascade.items() if key not in own]:
                private.add(path)
                if not any(marks):
                    message = f'the cascade of "{above}" may make this a draft, {WITHHELD}'
                    problems.append(warning(path, 0, message, _KEEP))
        # Elsewhere than in Hugo, a folder with an index.md of its own is an article of its own.
        bundles = [above for above, _ in _indexes(path, "index.md", sources)]
        head = next((p for p in (bundles if is_hugo else bundles[:1]) if p in heads), None)
        if head and path not in private and own.isdisjoint(("draft", "publish", "dg-publish")):
            private.add(path)
            message = f'"{head}" is private and this may be a part of it, {WITHHELD}'
            problems.append(
                notice(path, message, _KEEP) if is_hugo else warning(path, 0, message, _KEEP)
            )
    return private


def _indexes(
    path: str, name: str, sources: Mapping[str, PageFile]
) -> Iterator[tuple[str, PageFile]]:
    """Those of the folders around a page, from the nearest outwards."""
    for folder in PurePosixPath(path).parents:
        if (index := str(folder / name)) in sources:
            yield index, sources[index]


def _out_of_season(source: PageFile, now: datetime) -> str:
    if (start := source.season.get("start")) and now < start:
        return "its publishDate has not come"
    if (end := source.season.get("end")) and end <= now:
        return "its expiryDate has passed"
    return ""
