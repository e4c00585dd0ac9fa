"""Firefox and WebKit as a distribution ships them, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox, for which Debian has no
geckodriver, over its own Marionette socket.
"""

import base64
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import takewhile

PATIENCE = 90  # seconds
RIGHT = "\ue014"
_FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
_WEBKIT = shutil.which("xvfb-run") and shutil.which("WebKitWebDriver")
# Left to itself, Firefox would ask Mozilla for settings and updates.
_STAY_HOME = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Refused(Exception):
    """The browser answered a command with an error."""


class Browser:
    def __init__(self, send):
        self._send = send

    def go(self, url):
        self.run("window.left = true")
        self._send("Navigate", url=url)
        self.wait_for("!window.left && document.readyState == 'complete'")

    def resize(self, width, height):
        self._send("SetWindowRect", width=width, height=height)

    def run(self, expression):
        """The value of a JavaScript expression, or of the promise that it gives."""
        return self._send("ExecuteScript", script=f"return ({expression})", args=[])

    def wait_for(self, expression):
        def attempt():
            with suppress(Refused):  # The page may be on its way out.
                return self.run(expression)

        return eventually(attempt, expression)

    def click(self, selector):
        self._send("ElementClick", id=self._find(selector))

    def type(self, selector, keys):
        self._send("ElementSendKeys", id=self._find(selector), text=keys)

    def screenshot(self):
        """The window, as a PNG."""
        return base64.b64decode(self._send("TakeScreenshot", full=False))

    def _find(self, selector):
        [element] = self.wait_for(f"document.querySelector({json.dumps(selector)})").values()
        return element


@contextmanager
def firefox(folder):
    port = _free_port()
    preferences = _STAY_HOME | {"marionette.port": port}
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = [
        _FIREFOX,
        "--headless",
        "--offline",
        "--marionette",
        "--no-remote",
        "--profile",
        folder,
    ]
    running = _running(command, folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1")
    with running, _connect(port) as line, line.makefile("rb") as replies:

        def receive():
            length = b"".join(takewhile(bytes.isdigit, iter(lambda: replies.read(1), b"")))
            return json.loads(replies.read(int(length)))

        def send(name, **arguments):
            message = json.dumps([0, 0, f"WebDriver:{name}", arguments]).encode()
            line.sendall(b"%d:%b" % (len(message), message))
            *_, error, result = receive()
            if error:
                raise Refused(error)
            return result.get("value")

        receive()  # Its greeting.
        send("NewSession")
        yield Browser(send)


_ROUTES = {
    "Navigate": "POST /url",
    "SetWindowRect": "POST /window/rect",
    "ExecuteScript": "POST /execute/sync",
    "ElementClick": "POST /element/{id}/click",
    "ElementSendKeys": "POST /element/{id}/value",
    "TakeScreenshot": "GET /screenshot",
}


@contextmanager
def webkit(folder, *flags):
    port = _free_port()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1400x24"]

    def request(method, path, arguments):
        line = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        line.request(method, path, json.dumps(arguments) if method == "POST" else None)
        with line.getresponse() as reply:
            value = json.load(reply)["value"]
        line.close()
        if reply.status != 200:
            raise Refused(value)
        return value

    def send(name, **arguments):
        method, path = _ROUTES[name].format(**arguments).split()
        return request(method, f"/session/{session}{path}", arguments)

    with _running([*screen, _WEBKIT, f"--port={port}"], folder):
        _connect(port).close()
        options = {"webkitgtk:browserOptions": {"args": ["--automation", *flags]}}
        wanted = {"capabilities": {"alwaysMatch": options}}
        session = request("POST", "/session", wanted)["sessionId"]
        yield Browser(send)


BROWSERS = {"firefox": (firefox, _FIREFOX), "webkit": (webkit, _WEBKIT)}


@contextmanager
def _running(command, home, **variables):
    """A program and all that it starts, with a home of their own."""
    environment = os.environ | variables | {"HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _connect(port):
    def attempt():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), PATIENCE)

    return eventually(attempt, "the browser to start")


def eventually(attempt, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result
