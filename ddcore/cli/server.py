"""The preview's server: the last good build from memory, and a stream of news about the next."""

import errno
import html
import json
import socket
import sys
import threading
import time
import zlib
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from urllib.parse import quote, unquote, urlsplit
from weakref import WeakSet

from ddcore.addresses import media_type
from ddcore.model import Files
from ddcore.problems import BuildError

_BLANK = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Preview</title><body><p>{}</body>'
)


class PreviewServer(ThreadingTCPServer):
    daemon_threads = True
    # Elsewhere this frees a port that has just been closed. On Windows it takes one that is in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int) -> None:
        self.connections: WeakSet[socket.socket] = WeakSet()
        # Windows and macOS would give us 127.0.0.1 in front of a server on all addresses.
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, self.allow_reuse_address)
            probe.bind(("", port))
        super().__init__(("127.0.0.1", port), _Handler)
        self.port = self.server_address[1]
        self.changed = threading.Condition()
        self.files: Files = {}
        self.news: dict[str, object] = {"version": "", "problems": [], "failed": False}

    @classmethod
    def on(cls, port: int | None) -> PreviewServer:
        for candidate in range(8000, 8100) if port is None else [port]:
            try:
                return cls(candidate)
            except OSError as cause:
                # Windows denies a port that is reserved, or that its owner will not share.
                if cause.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise
        raise BuildError(f"port {port or 8000} is in use or reserved; choose another with --port")

    def get_request(self) -> tuple[socket.socket, object]:
        connection, client = super().get_request()
        self.connections.add(connection)
        return connection, client

    def hang_up(self) -> None:
        """Open pages then connect again, to whichever server has the port next."""
        self.shutdown()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def show(self, files: Files, problems: list[str]) -> None:
        """With no files, the last good ones stay."""
        with self.changed:
            version = str(time.time_ns()) if files else self.news["version"]
            self.files = files or self.files
            self.news = {"version": version, "problems": problems, "failed": not files}
            self.changed.notify_all()


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path).lstrip("/")
        url = f"{path}index.html" if not path or path.endswith("/") else path
        with self.server.changed:
            files, version = self.server.files, self.server.news["version"]
        # A web page can point its own domain at this port, and must not read drafts that way.
        if self.headers.get("Host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self._reply(403, b"The preview answers only to 127.0.0.1 and localhost.", "text/plain")
        elif url == "_preview/news":
            self._stream_news()
        elif f"{url}/index.html" in files:
            self._reply(302, b"", "text/plain", Location=f"/{quote(url)}/")
        else:
            status, body, kind = _answer(url, files)
            if kind == "text/html":
                script = Path(__file__).with_name("preview.js").read_text(encoding="utf-8")
                tag = f'<script data-version="{version}">{script}</script></body>'
                body = tag.encode().join(body.rsplit(b"</body>", 1))
            self._reply(status, body, kind)

    do_HEAD = do_GET

    def _reply(self, status: int, body: bytes, kind: str, **headers: str) -> None:
        tag = f'"{zlib.crc32(body):x}-{len(body)}"'
        unchanged = status == 200 and self.headers.get("If-None-Match") == tag
        self.send_response(304 if unchanged else status)
        charset = "; charset=utf-8" * kind.startswith("text/")
        headers |= {"Content-Type": kind + charset, "Content-Length": str(len(body))}
        for name, value in (headers | {"ETag": tag, "Cache-Control": "no-cache"}).items():
            self.send_header(name, value)
        self.end_headers()
        if not unchanged and self.command == "GET":
            self.wfile.write(body)

    def _stream_news(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        told = None
        while True:
            with self.server.changed:
                if self.server.news is told:
                    self.server.changed.wait(timeout=15)  # Then a write finds a closed tab.
                told = self.server.news
            self.wfile.write(f"retry: 300\ndata: {json.dumps(told)}\n\n".encode())

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not news."""


def _answer(url: str, files: Files) -> tuple[int, bytes, str]:
    if not files:
        return 503, _BLANK.format("Waiting for a build without errors.").encode(), "text/html"
    if url not in files or url == "sw.js":  # A saved copy would outlive the preview.
        return 404, _BLANK.format('No such page. Go <a href="/">home</a>.').encode(), "text/html"
    try:
        return 200, files[url](), media_type(url)
    except Exception as cause:  # A file is made on request, and an author's template may fail.
        return 500, _BLANK.format(html.escape(str(cause))).encode(), "text/html"
