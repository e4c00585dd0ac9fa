"""Vega and Vega-Lite themselves, run by vl-convert. Only long-lived workers import this."""

import logging
import os
import re
from functools import cache
from importlib.resources import files
from typing import Any

lazy import font_source_sans_pro
lazy import font_source_serif_pro
lazy import vl_convert

from ddcore.figures.vega.spec import text_of
from ddcore.model import Json
from ddcore.problems import BuildError


class ChartError(BuildError):
    """Vega refused a spec, or failed while drawing it."""


class _Failures(logging.Handler):
    """An expression that fails at run time is only logged, and the chart comes out empty."""

    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += record.levelno >= logging.ERROR and record.name == "vl_convert"


_failures = _Failures()


@cache
def start() -> Any:
    os.environ["TZ"] = "UTC"  # The drawing must not depend on where it was built.
    logging.getLogger().addHandler(_failures)
    vl_convert.configure(allowed_base_urls=[], base_url=False)
    for package in (font_source_sans_pro, font_source_serif_pro):
        vl_convert.register_font_directory(str(files(package) / "files"))
    return vl_convert


def warm_up() -> None:
    to_svg(text_of(to_vega({"data": {"values": [{}]}, "mark": "point"})))


def to_vega(spec: Json) -> Json:
    return _call("vegalite_to_vega", text_of(spec))


def to_svg(vega: str) -> str:
    before = _failures.count
    svg: str = _call("vega_to_svg", vega)
    if _failures.count > before:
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
