"""Vega and Vega-Lite themselves, run by vl-convert. Only long-lived workers import this."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

lazy import font_source_sans_pro
lazy import font_source_serif_pro
lazy import vl_convert

from ddcore.figures.vega.spec import text_of
from ddcore.model import Json
from ddcore.problems import BuildError, Problem, warning
lazy from ddcore.live.script import source

_NO_ROWS = "Infinite extent"
_NO_BROWSER = "Can not resolve event source"


class ChartError(BuildError):
    """Vega refused a spec, or failed while drawing it."""


class _Log(logging.Handler):
    """Vega only logs its warnings, and an expression that fails at run time."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.failures = 0
        self.warnings: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == "vl_convert" and record.levelno >= logging.ERROR:
            self.failures += 1
        elif record.name == "vl_convert":
            self.warnings.append(re.sub(r"^\(\d+x\) ", "", record.getMessage()))


_log = _Log()


@contextmanager
def listening() -> Iterator[list[str]]:
    """The warnings that Vega gives meanwhile."""
    _log.warnings = []
    yield _log.warnings


def as_problems(warnings: Iterable[str], may_be_empty: bool) -> tuple[Problem, ...]:
    expected = (_NO_BROWSER, _NO_ROWS) if may_be_empty else _NO_BROWSER
    kept = (text for text in warnings if not text.startswith(expected))
    return tuple(warning("", 0, f"makes Vega warn: {text}") for text in dict.fromkeys(kept))


@cache
def start() -> Any:
    os.environ["TZ"] = "UTC"  # The drawing must not depend on where it was built.
    logging.getLogger().addHandler(_log)
    vl_convert.configure(allowed_base_urls=[], base_url=False)
    for package in (font_source_sans_pro, font_source_serif_pro):
        vl_convert.register_font_directory(str(files(package) / "files"))
    return vl_convert


@cache
def add_evaluator() -> None:
    """Only for a figure that needs it, since the engine has to start again."""
    functions = """
        const all = { ...FUNCTIONS, liveText: JSON.stringify };
        for (const name in all) vega.expressionFunction(name, all[name]);
    """
    start().configure(vega_plugins=[f"{source()}\nexport default (vega) => {{ {functions} }};"])


def warm_up() -> None:
    to_svg(text_of(to_vega({"data": {"values": [{}]}, "mark": "point"})))


def to_vega(spec: Json) -> Json:
    return _call("vegalite_to_vega", text_of(spec))


def to_svg(vega: str) -> str:
    before = _log.failures
    svg: str = _call("vega_to_svg", vega)
    if _log.failures > before:
        raise ChartError("an expression failed on the data, as when it reads a part of nothing")
    return svg


def to_png(svg: str) -> bytes:
    png: bytes = start().svg_to_png(svg)
    return png


def script() -> bytes:
    """Vega for the browser, the same version that drew the pictures. It leaks no other global."""
    bundle = start().javascript_bundle("window.vega = vega;")
    return f"(()=>{{{bundle}\n}})();\n".encode()


def _call(function: str, spec: str) -> Any:
    try:
        return getattr(start(), function)(spec)
    except (ValueError, RuntimeError) as cause:
        # The lines below the message are a JavaScript stack.
        message = re.sub(r"\n\s+at .*", "", str(cause)).strip().splitlines()[-1]
        raise ChartError(re.sub(r"^.*?Error: ", "", message)) from None
