"""Every file of a site, by url. Each is made only when it is asked for."""

import json
import zlib
from functools import partial

from ddcore.model import Article, CompiledFigure, Config, Files, Recipe
from ddcore.site.pages import Pages, Site
from ddcore.site.search import index_files
from ddcore.site.slots import figure_url
lazy from ddcore.site import feeds


def site_files(site: Site, assets: Files) -> Files:
    articles, theme = site.articles, site.theme
    files: Files = {**Pages(site).all(), **index_files(articles, site.version)}
    if site.config.url:
        files |= _for_the_web(site.config, articles)
    scripts = theme.lazy_scripts()
    worker = scripts.pop("service-worker.js")
    files |= theme.assets() | {f"_assets/{name}": text.encode for name, text in scripts.items()}
    files |= {"_assets/site.css": theme.css.encode, "_assets/shim.js": theme.shim.encode}
    if site.runtimes:
        files["_assets/runtime.js"] = partial(_runtime, site)
    shown = (s.figure for article in articles for group in article.states.values() for s in group)
    files |= {figure_url(figure): partial(_figure_script, figure) for figure in shown}
    return _with_service_worker(files | assets, worker)


def _for_the_web(config: Config, articles: list[Article]) -> Files:
    return {
        "sitemap.xml": lambda: feeds.sitemap(config, [article.page for article in articles]),
        "feed.xml": lambda: feeds.atom(config, [(a.page, a.document) for a in articles]),
    }


def _runtime(site: Site) -> bytes:
    """For each kind of figure in the site: its library, then the theme's scripts for it."""
    return b"".join(
        runtime.script() + "".join(site.theme.lazy_scripts(kind).values()).encode()
        for kind, runtime in site.runtimes.items()
    )


def _figure_script(figure: CompiledFigure) -> bytes:
    """A classic script, since `fetch` and modules do not work from `file://`."""
    payload = figure.prepared.payload.replace("<", "\\u003c")
    return f'dd.charts["{figure_url(figure)}"]={payload};\n'.encode()


def _with_service_worker(files: Files, worker: str) -> Files:
    """The worker lists every file's checksum, so any deploy changes it and renews a saved copy."""
    checksums = {url: make.key[:8] for url, make in files.items() if isinstance(make, Recipe)}
    others = {url: make for url, make in files.items() if url not in checksums}

    def noting(url: str) -> bytes:
        data = others[url]()
        checksums[url] = f"{zlib.crc32(data):08x}"
        return data

    def service_worker() -> bytes:
        for url in others.keys() - checksums.keys():
            noting(url)
        return f"const FILES={json.dumps(checksums, sort_keys=True)};\n{worker}".encode()

    return files | {url: partial(noting, url) for url in others} | {"sw.js": service_worker}
