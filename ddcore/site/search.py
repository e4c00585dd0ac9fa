"""The text that the browser searches, as classic scripts, since `file://` allows no fetch.

The browser builds the index: that costs a build next to nothing, and snippets need the text anyway.
A page's shard follows from its address, so an edit rewrites one shard.
"""

import json
import zlib
from collections.abc import Callable, Sequence
from functools import partial

from ddcore.addresses import href, page_url
from ddcore.cache.digests import key_of
from ddcore.model import Article, Document, Files, Recipe
from ddcore.site.edition import SEARCH

PAGES_PER_SHARD = 32  # at most, on average
# Joining and escaping is several times faster than JSON. theme/lazy/search-index.js splits again.
FIELD, PAGE = "\x1f", "\x1e"
ESCAPES = ((b"\\", b"\\\\"), (b'"', b'\\"'), (b"\n", b" "), (b"\r", b" "), (b"<", b"\\x3c"))


def index_files(
    articles: Sequence[Article], version: str, published: Callable[[str], str]
) -> Files:
    """By the url that `dd.load` is given. `published` says where such a file goes."""
    count = 1 << (max(len(articles) - 1, 0) // PAGES_PER_SHARD).bit_length()
    shards: list[list[Article]] = [[] for _ in range(count)]
    for article in sorted(articles, key=lambda article: article.page.address):
        shards[zlib.crc32(article.page.address.encode()) % count].append(article)
    files = {
        f"{SEARCH}{number}.js": Recipe(
            key_of(version, [a.key for a in shard]), partial(_script, shard)
        )
        for number, shard in enumerate(shards)
    }
    # The index is fetched anew on each page, and names each shard so that no older one will do.
    urls = {url: f"{published(url)}?sum={shard.key[:8]}" for url, shard in files.items()}
    index = f"dd.searchShards = {count};\nObject.assign(dd.urls, {json.dumps(urls)});\n"
    return {**files, f"{SEARCH}index.js": index.encode}


def _script(shard: list[Article]) -> bytes:
    text = PAGE.encode().join(_record(a.page.address, a.whole()) for a in shard)
    for plain, escaped in ESCAPES:
        text = text.replace(plain, escaped)
    return b'dd.searchIndex.add("%b");\n' % text


def _record(address: str, document: Document) -> bytes:
    """The link, the title and the tags, then each section's id, heading and text."""
    fields = [href(page_url(address), ""), document.title, " ".join(document.tags)]
    for section in document.sections:
        fields += section.id, section.title, section.text
    cleaned = (field.replace(FIELD, " ").replace(PAGE, " ") for field in fields)
    return FIELD.join(cleaned).encode(errors="replace")
