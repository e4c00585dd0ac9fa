"""Finding a browser, and serving a site to it the way GitHub Pages does."""

import shutil
import threading
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SUB_PATH = "/some/path/"
DESKTOP, PHONE = {"width": 1280, "height": 760}, {"width": 360, "height": 720}


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
    off_path = (
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "C:/Program Files/Google/Chrome/Application/chrome.exe",
    )
    return next(filter(None, map(shutil.which, names + off_path)), None)


def launch(playwright):
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


class Host(ThreadingHTTPServer):
    """A sub-path, ten minutes of caching, and a build's old files gone at once.

    `trouble` maps a pattern for paths to a status, to "hang", to "stall" (halfway through the
    file) or to "drop". A request that hangs or stalls goes on once `recover` is called.
    """

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), partial(_Pages, directory=site))
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.trouble, self.asked, self.changed = {}, [], threading.Condition()

    def trouble_with(self, path):
        return next((kind for glob, kind in self.trouble.items() if fnmatch(path, glob)), None)

    def recover(self):
        with self.changed:
            self.trouble = {}
            self.changed.notify_all()

    def wait_for_recovery(self):
        with self.changed:
            self.changed.wait_for(lambda: not self.trouble)


class _Pages(SimpleHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path("/" + path.removeprefix(SUB_PATH) if inside else "/nothing")

    def send_response(self, code, message=None):
        super().send_response(code, message)
        if code < 400:
            self.send_header("Cache-Control", "max-age=600")

    def send_head(self):
        path = urlsplit(self.path).path.removeprefix(SUB_PATH)
        self.server.asked.append(path)
        self.trouble = self.server.trouble_with(path)
        if self.trouble == "hang":
            self.server.wait_for_recovery()
        elif self.trouble == "drop":
            return None
        elif isinstance(self.trouble, int):
            return super().send_error(self.trouble)
        del self.headers["If-Modified-Since"]  # It cannot tell two builds in one second apart.
        return super().send_head()

    def copyfile(self, source, outputfile):
        if self.trouble == "stall":
            outputfile.write(source.read(10))
            self.server.wait_for_recovery()
        super().copyfile(source, outputfile)

    def send_error(self, code, message=None, explain=None):
        page = Path(self.directory, "404.html")
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if self.command == "GET" and page.exists():
            self.wfile.write(page.read_bytes())

    def log_message(self, *_):
        pass


@contextmanager
def hosting(site):
    """A `Host` for `site`, on the loopback address."""
    with Host(site) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.recover()
            host.shutdown()


@contextmanager
def hosted(site):
    """The address of `site` on a `Host`."""
    with hosting(site) as host:
        yield host.address
