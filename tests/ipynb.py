"""Notebooks, as Jupyter saves them."""

import base64
import io
import json

from PIL import Image, PngImagePlugin

SWITCHED_ON = {"site.toml": "notebooks = true\n"}


def notebook(*cells, **metadata):
    whole = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def _cell(kind, source, metadata, **more):
    return {"cell_type": kind, "metadata": metadata, "source": source.splitlines(True), **more}


def text(source, attachments=None, **metadata):
    return _cell("markdown", source, metadata) | (
        {"attachments": attachments} if attachments else {}
    )


def raw(source, **metadata):
    return _cell("raw", source, metadata)


def code(source, *outputs, **metadata):
    return _cell("code", source, metadata, execution_count=1, outputs=outputs)


def printed(words, name="stdout"):
    return {"output_type": "stream", "name": name, "text": words.splitlines(True)}


def shown(data, plain=None, **metadata):
    data = data | ({"text/plain": plain} if plain else {})
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def raised(*traceback):
    return {"output_type": "error", "ename": "Error", "evalue": "", "traceback": traceback}


def png(size=(40, 20), colour="teal", note=""):
    """In base 64."""
    saved, info = io.BytesIO(), PngImagePlugin.PngInfo()
    info.add_text("Comment", note)
    Image.new("RGB", size, colour).save(saved, "PNG", pnginfo=info)
    return base64.b64encode(saved.getvalue()).decode()


def styled_table():
    """What pandas' Styler writes."""
    return """<style type="text/css">
#T_9f_row0_col1 { background-color: yellow; }
</style>
<table id="T_9f">
  <thead><tr><th>name</th><th>score</th></tr></thead>
  <tbody><tr><td id="T_9f_row0_col0">$x$</td><td id="T_9f_row0_col1">0.9</td></tr></tbody>
</table>"""


def chart(**more):
    """A Vega-Lite spec with a column that it never uses."""
    rows = [{"x": x, "owner": "SECRET"} for x in (1, 2, 3)]
    encoding = {"x": {"field": "x", "type": "quantitative"}}
    return {"data": {"values": rows}, "mark": "point", "encoding": encoding} | more


def altair_html(spec):
    """The shape of what Altair's default renderer stores."""
    return (
        '<div id="altair-viz-1"></div><script>(function(spec, embedOpt){'
        'load("https://cdn.example.org/vega-embed.js"); vegaEmbed(outputDiv, spec, embedOpt)'
        f'}})({json.dumps(spec)}, {{"mode": "vega-lite"}});</script>'
    )
