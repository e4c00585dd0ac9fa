import gzip
from xml.etree import ElementTree

import pytest

from ddcore.model import Unreadable
from ddcore.pictures import svg
from ddcore.pictures.raster import data_url, read_data_url
from tests.photos import photo

INKSCAPE = 'xmlns:i="http://www.inkscape.org/namespaces/inkscape"'
SECRET, SHOWN = "<text>HIDDEN</text>", "<text>SHOWN</text>"


def cleaned(text):
    data = svg.publishable(text.encode() if isinstance(text, str) else text, lambda a: f"<{a}>")
    assert ElementTree.fromstring(data).tag == f"{{{svg.SVG}}}svg"
    return data.decode()


def drawing(inside):
    return f'<svg xmlns="{svg.SVG}" {INKSCAPE}>{inside}</svg>'


@pytest.mark.parametrize(
    "private",
    [
        "<!-- HIDDEN --><?plantuml-src HIDDEN?>",
        "<metadata>HIDDEN</metadata>",
        '<g i:label="HIDDEN" undeclared:name="HIDDEN"/><i:view>HIDDEN</i:view>',
        '<g content="&lt;mxfile&gt;HIDDEN"/>',
        '<a href="file:///home/HIDDEN/notes.txt"/><a xlink:href="C:\\HIDDEN"/>',
        "<style>/* HIDDEN */ g { fill: red }</style>",
        f'<g style="fill:red; DISPLAY : None">{SECRET}</g>',
        f'<g display="none">{SECRET}</g>',
        f'<g visibility="hidden">{SECRET}</g><g style="opacity:0">{SECRET}</g>',
        f'<style>.a,.st1{{display:none}} .b{{display:inline}}</style><g class="st1"><g class="b">{SECRET}</g></g>',
        f'<style><![CDATA[#n {{display:none}}]]></style><g id="n" display="inline">{SECRET}</g>',
        f'<script>mesh()</script><g i:groupmode="layer" style="display:none">{SECRET}</g>',
        f'<g display="none"><use href="#a"/><g id="a">{SECRET}</g></g>',
        f'<g display="none"><clipPath id="c"/>{SECRET}</g><g clip-path="url(#c)"/>',
    ],
)
def test_what_is_not_seen_goes(private):
    text = cleaned(drawing(private + SHOWN))
    assert "HIDDEN" not in text
    assert "inkscape" not in text
    assert SHOWN in text


@pytest.mark.parametrize(
    "inside",
    [
        f'<g display="none"><g id="a"><use href="#b"/></g><g id="b">{SHOWN}</g></g><use xlink:href="#a"/>',
        f'<g display="none"><pattern id="p">{SHOWN}</pattern></g><style>rect {{fill: url("#p")}}</style>',
        f'<g display="none"><symbol id="icon">{SHOWN}</symbol></g>',
        f'<g display="none"><set attributeName="display" to="inline" begin="1s"/>{SHOWN}</g>',
        f'<style>@keyframes in {{ to {{ opacity: 1 }} }}</style><g opacity="0">{SHOWN}</g>',
        f"<style>g {{display:none}} @media print {{ g {{display:inline}} }}</style><g>{SHOWN}</g>",
        f"<style>g {{display:none}} svg:hover g {{display:inline}}</style><g>{SHOWN}</g>",
        f'<style>.a {{display:none}} .b {{display:inline}}</style><g class="b a">{SHOWN}</g>',
        f'<g visibility="hidden"><g visibility="visible">{SHOWN}</g></g>',
        f'<script>reveal()</script><g display="none">{SHOWN}</g>',
        '<text>SH<tspan display="none">x</tspan>OW<i:note/>N</text>',
    ],
)
def test_what_may_be_seen_stays(inside):
    assert SHOWN in cleaned(drawing(inside))


@pytest.mark.parametrize(
    "text",
    [
        "<svg><text>é\xa0</text></svg>",
        '\n<?xml version="1.0"?><svg><text>&eacute;&nbsp;</text></svg>',
        f'<s:svg xmlns:s="{svg.SVG}"><s:text>é\xa0</s:text></s:svg>',
        f'<!DOCTYPE svg [<!ENTITY ns "{svg.SVG}">]><svg xmlns="&ns;"><text>é\xa0</text></svg>',
        "<svg><text>é\xa0</text></svg>".encode("utf-16"),
        "<svg><text>é\xa0</text></svg>".encode("utf-8-sig"),
        '<?xml version="1.0" encoding="latin1"?><svg><text>é\xa0</text></svg>'.encode("latin1"),
        gzip.compress("<svg><text>é\xa0</text></svg>".encode(), mtime=0),
    ],
)
def test_drawings_as_saved(text):
    assert cleaned(text) == f'<svg xmlns="{svg.SVG}"><text>é\xa0</text></svg>'


@pytest.mark.parametrize("declared", ["", f' xmlns="{svg.HTML}"'])
def test_labels_in_html_stay_html(declared):
    text = cleaned(f"<svg><foreignObject><div{declared}>a<br/>b</div></foreignObject><g/></svg>")
    tags = [element.tag for element in ElementTree.fromstring(text).iter()][2:]
    assert tags == [f"{{{svg.HTML}}}div", f"{{{svg.HTML}}}br", f"{{{svg.SVG}}}g"]


def test_embedded_pictures_are_cleaned_too():
    urls = data_url(photo("JPEG", 6), "a.jpg"), data_url(b"<svg><!--HIDDEN--></svg>", "a.svg")
    root = svg.parse(drawing("".join(f'<image href="{url}"/>' for url in urls)).encode())
    svg.clean(root, str)
    pictures = [read_data_url(image.get("href")) for image in root]
    assert [(data[:3], b"HIDDEN" in data) for data in pictures] == [
        (b"\xff\xd8\xff", False),
        (b"<sv", False),
    ]


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("\n<svg>\n<g></svg>", 3, "mismatched tag"),
        ("", 1, "not valid XML"),
        ("<html/>", 0, "not an SVG"),
        ("<svg>" + "<g>" * 5000, 0, "200 deep"),
    ],
    ids=["tags", "empty", "html", "deep"],
)
def test_what_is_no_drawing_is_refused(text, line, said):
    with pytest.raises(Unreadable, match=said) as refusal:
        cleaned(text)
    assert refusal.value.problem.line == line
